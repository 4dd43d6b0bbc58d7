import type { Grounds } from '../draft.ts';
import { anyHas, type Passage } from '../passages.ts';
import { type Scene } from '../scene.ts';
import { hasCue } from '../text/cues.ts';
import { datesIn } from '../text/dates.ts';
import { clausesOf, hasHan } from '../text/patterns.ts';
import { termsOf } from '../text/terms.ts';

const BY =
  /(?:\b(?:by|before|until|till|no later than|due|on|for|say|first thing|early|end of|the end of day|close of business) )*$|(?:最[晚迟]|争取|赶?在|截止到?)*$/i;
const BY_AFTER =
  /^(?: (?:morning|afternoon|evening|night|lunchtime|at the latest|latest))*(?:[上中下]午|[早晚]上|一早|下班)?(?:[之以]?前|[之以]?内)?/i;

/** A day on which it cannot be done, or on which something else happened. */
const RULED_OUT =
  /\b(?:not|no|can't|won't|cannot|isn't|off|away|out|leave|holiday|tight|busy|full|booked|instead of|was|were|said|did)\b(?! later| problem| to | by | on )|不[来及了行在完上派定]|没[空法时]|请假|出差|够呛|太[紧赶]|被占|原[定来]|本来/i;

/** The text without its deadline, which the item holds as a date. A time of day stays, with its day. */
export function withoutDeadline(text: string): string {
  // Any day serves: only the positions are used.
  return datesIn(text, '2000-01-01')
    .reduceRight((result, { start, end }) => {
      const [head, tail] = [result.slice(0, start), result.slice(end)];
      const isDeadline = !/\b(?:the|from|of|to|for|about) $/i.test(head) || /\bend of $/i.test(head);
      if (!isDeadline || /^(?:'s|的| at \d| at noon|.{0,2}[\d一二三四五六七八九十两]+点)/.test(tail))
        return result;
      const by = head.match(new RegExp(BY, 'gi'))?.find(Boolean) ?? '';
      return (head.slice(0, head.length - by.length) + tail.replace(BY_AFTER, '')).replaceAll(
        / (?= |[,.?]|$)|，(?=[，。])/g,
        '',
      );
    }, text)
    .trim();
}

/** The day that a sentence gives for the work: the one after "by", or else the last that it does not rule out. */
export function deadlineIn(text: string, meetingDay: string): string | null {
  const days = clausesOf(text)
    .flatMap((clause) => clause.split(/ (?=but |so )/))
    .flatMap((clause) =>
      datesIn(clause, meetingDay)
        .filter(({ date, end }) => date && !clause.startsWith("'s ", end))
        .map(({ date, start, end }) => ({
          date,
          firm:
            /\b(?:by|before|than|due|until) (?:\w+ ){0,3}$/i.test(clause.slice(0, start)) ||
            /^.{0,2}之?前/.test(clause.slice(end)),
          ruledOut:
            RULED_OUT.test(clause.replace(/(.)不\1|来得及不/, '')) &&
            !(hasCue(clause, 'commit', 'request') && !/n't|not\b|不[来及了行在完]/.test(clause)),
        })),
    )
    .filter(({ ruledOut }) => !ruledOut);
  return (days.findLast(({ firm }) => firm) ?? days.at(-1))?.date ?? null;
}

/** The last word on the day wins, until the talk moves on. */
export function deadlineOf(
  scene: Scene,
  { request, acceptance }: Grounds,
  meetingDay: string,
): { due: string; from: Passage } | null {
  const everything = [...scene.before, scene.focus, ...scene.after];
  const parts = [request, acceptance].filter((passage) => passage !== undefined);
  const last = everything.indexOf(parts.at(-1)!);
  const talk = everything.slice(everything.indexOf(parts[0]!), last + 1);
  // In rambling talk, a day in another sentence is seldom this task's.
  const reach = scene.isRambling ? 2 : 6;
  const isUnowned = request?.cues.has('unowned') && !acceptance;
  for (const passage of everything.slice(last + 1, last + reach)) {
    const previous = talk.at(-1)!;
    const answersWhen =
      /\bwhen\b|how (?:long|soon)|deadline|时候|多久|哪天/i.test(previous.text) &&
      previous.cues.has('question');
    const others = termsOf(withoutDeadline(passage.text)).size;
    const sameBreath = talk.every(
      (earlier) => earlier.speaker === passage.speaker || everything.indexOf(earlier) < last,
    );
    const isOwnTask =
      anyHas([passage], 'commit', 'request', 'assign') &&
      others > (passage.cues.has('task') || hasHan(passage.text) ? 0 : 1) &&
      !/\b(?:it|that|them)\b/i.test(passage.text);
    const goesOn = answersWhen || (!isOwnTask && others <= (sameBreath ? 5 : 1));

    const isSettled = talk.some(({ text }) => deadlineIn(text, meetingDay)) && !sameBreath && !answersWhen;
    const objects =
      anyHas([previous, passage], 'reverse', 'object', 'refuse', 'question') ||
      RULED_OUT.test(previous.text + passage.text);
    if (
      !goesOn ||
      (isSettled && !objects) ||
      anyHas([passage], 'chatter', 'finished', 'answer') ||
      (isUnowned && (!sameBreath || passage.cues.has('unowned')))
    )
      break;
    talk.push(passage);
  }
  const found = talk
    .map((from) => ({ due: deadlineIn(from.text, meetingDay), from }))
    .findLast(({ due }) => due);
  return found?.due ? { due: found.due, from: found.from } : null;
}
