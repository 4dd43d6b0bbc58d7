import type { Grounds } from '../draft.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { type Scene } from '../talk/scene.ts';
import { hasCue } from '../text/cues.ts';
import { datesIn } from '../text/dates.ts';
import { clausesOf, hasHan } from '../text/patterns.ts';
import { stemOf, termsFoundIn, termsOf } from '../text/terms.ts';

const BY =
  /(?:\b(?:by|before|until|till|no later than|due|on|for|say|first thing|early|end of|the end of day|close of business) )*$|(?:最[晚迟]|争取|赶?在|截止到?)*$/i;
const BY_AFTER =
  /^(?: (?:morning|afternoon|evening|night|lunchtime|at the latest|latest))*(?:[上中下]午|[早晚]上|一早|下班)?(?:[之以]?前|[之以]?内)?/i;

/** A day on which it cannot be done, or on which something else happened. */
const RULED_OUT =
  /\b(?:not|no|can't|won't|cannot|isn't|off|away|out|leave|holiday|tight|busy|full|(?<!'s |'ve |has |have )booked|instead of|was|were|said|did)\b(?! later| problem| to | by | on )|\b(?:I'm|I am|we're|you're|s?he's) (?:away|off|out)\b|不[来及了行在完上派定]|没[空法时]|请假|出差|够呛|太[紧赶]|被占|原[定来]|本来/i;

/** The text without its deadline, which the item holds as a date. A time of day stays, with its day. */
export function withoutDeadline(text: string): string {
  // Any day serves: only the positions are used.
  return datesIn(text, '2000-01-01')
    .reduceRight((result, { start, end }) => {
      const [head, tail] = [result.slice(0, start), result.slice(end)];
      const isDeadline =
        !/\b(?:the|from|of|to|for|about|(?:ends|expires|starts|opens|closes)(?: on)?) $/i.test(head) ||
        /\bend of $/i.test(head);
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

/** The last day that these passages name. "The day before" in the next one counts from it. */
export const lastDayIn = (passages: Passage[], meetingDay: string): string | null =>
  passages
    .filter(({ cues }) => cues.has('day'))
    .reduce<string | null>((day, { text }) => datesIn(text, meetingDay, day).at(-1)?.date ?? day, null);

/** The day that a sentence gives for the work: the one after "by", or else the last that it does not rule out. */
export function deadlineIn(
  text: string,
  meetingDay: string,
  lastSpoken: string | null = null,
): string | null {
  let anchor = lastSpoken;
  const days = clausesOf(text)
    .flatMap((clause) => clause.split(/ (?=but |so )/))
    .flatMap((clause) => {
      const spoken = datesIn(clause, meetingDay, anchor);
      anchor = spoken.at(-1)?.date ?? anchor;
      const isPromised = hasCue(clause, 'commit', 'request') && !/n't|not\b|不[来及了行在完]/.test(clause);
      if (RULED_OUT.test(clause.replace(/(.)不\1|来得及不/, '')) && !isPromised) return [];
      return spoken
        .filter(({ date, end }) => date && !clause.startsWith("'s ", end))
        .map(({ date, start, end }) => ({
          date,
          firm:
            /\b(?:by|before|than|due|until) (?:\w+ ){0,3}$/i.test(clause.slice(0, start)) ||
            /^.{0,2}之?前/.test(clause.slice(end)),
        }));
    });
  return (days.findLast(({ firm }) => firm) ?? days.at(-1))?.date ?? null;
}

export const asksWhen = ({ text, cues }: Passage): boolean =>
  cues.has('question') && /\bwhen\b|how (?:long|soon)|deadline|时候|多久|哪天/i.test(text);

/** "The move is on the sixth", "she's back on Tuesday", "Wednesday for the quotes": the day belongs to what it names. */
function datesSomethingElse({ text }: Passage, task: string): boolean {
  const rest = withoutDeadline(text);
  const things = [
    ...rest.matchAll(/(?:^|\b(?:and|for|but) )(?:the|our) (?!deadline|latest|due|day|date)(\w+)/gi),
  ];
  return (
    /^(?:s?he)\b/i.test(rest) || things.some(([, thing]) => termsFoundIn([stemOf(thing!)], task).length === 0)
  );
}

/** "When can she start?", "when is the report coming?". */
function asksAboutSomethingElse({ text, phrases }: Passage, task: string): boolean {
  const things = phrases
    .filter(({ weight, key }) => weight > 0.6 && !key.includes('deadlin'))
    .map(({ key }) => key.split(' ').at(-1)!);
  return /\bs?he\b|[他她]/.test(text) || (things.length > 0 && termsFoundIn(things, task).length === 0);
}

/** How many passages after a task may still give its day. In rambling talk, a day in another sentence is seldom the task's. */
const REACH = { brisk: 8, rambling: 1 };
/** Remarks with no day in them after which the talk has moved on. */
const MOST_ASIDES = 2;

/** The last word on the day wins, until the talk moves on. */
export function deadlineOf(
  scene: Scene,
  { request, acceptance }: Grounds,
  meetingDay: string,
): { due: string; from: Passage } | null {
  const everything = [...scene.before, scene.focus, ...scene.after];
  const dayOf = (passage: Passage): string | null =>
    deadlineIn(
      passage.text,
      meetingDay,
      lastDayIn(everything.slice(0, everything.indexOf(passage)), meetingDay),
    );
  const parts = [request, acceptance].filter((passage) => passage !== undefined);
  const last = everything.indexOf(parts.at(-1)!);
  const talk = everything.slice(everything.indexOf(parts[0]!), last + 1);
  const isUnowned = request?.cues.has('unowned') && !acceptance;
  let [asides, sameBreath] = [0, true];
  for (
    let at = last + 1;
    at <= last + REACH[scene.isRambling ? 'rambling' : 'brisk'] && everything[at];
    at++
  ) {
    const [previous, passage] = [everything[at - 1]!, everything[at]!];
    sameBreath &&= passage.speaker === previous.speaker;
    const others = termsOf(withoutDeadline(passage.text)).size;
    const refersBack = /\b(?:it|that|them)\b/i.test(passage.text);
    if (asksWhen(passage) && asksAboutSomethingElse(passage, textOf(talk))) break;
    const isAsked = everything.slice(Math.max(at - 3, last + 1), at).some(asksWhen);
    const isOwnTask =
      anyHas([passage], 'commit', 'request', 'assign') &&
      others > (passage.cues.has('task') || hasHan(passage.text) ? 0 : 1) &&
      !refersBack &&
      !asksWhen(passage);
    if (
      (isOwnTask && !asksWhen(previous)) ||
      anyHas([passage], 'chatter', 'finished', 'answer') ||
      (isUnowned && (!sameBreath || passage.cues.has('unowned')))
    )
      break;
    if (!passage.cues.has('day')) {
      const isAside = others > 1 && !asksWhen(passage) && !isAsked;
      if (isAside && (passage.cues.has('question') || ++asides > MOST_ASIDES)) break;
      continue;
    }
    const isDoers = passage.speaker === acceptance?.speaker;
    const isAboutTask = others <= (sameBreath ? 5 : 1) || (isDoers && refersBack && others <= 2);
    const isPromised = sameBreath && /\bwill be\b|'ll be\b/.test(passage.text);
    if (!isAsked && (!isAboutTask || (!isPromised && datesSomethingElse(passage, textOf(talk))))) break;
    const isSettled =
      talk.some((said) => dayOf(said) && (said === request || !said.cues.has('question'))) &&
      !sameBreath &&
      !isAsked;
    const objects =
      anyHas([previous, passage], 'reverse', 'object', 'refuse', 'question') ||
      RULED_OUT.test(previous.text + passage.text);
    if (isSettled && (!objects || asides > 0)) break;
    talk.push(passage);
  }
  const from = talk.findLast(dayOf);
  return from ? { due: dayOf(from)!, from } : null;
}
