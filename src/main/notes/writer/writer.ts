import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { Advisor } from '../model/advisor.ts';
import type { Candidate, Wording } from '../draft.ts';
import { anyHas, type Passage } from '../talk/passages.ts';
import { chat, languageOfTalk, promptsFor } from '../model/prompts.ts';
import { critique, isPresentable, UNCLEAR } from '../reviewer/critique.ts';
import { asInstruction, isTaskVerb } from '../rules/action.ts';
import { withoutDeadline } from '../rules/deadline.ts';
import { asSentence, ownWords, quotation } from '../rules/quotation.ts';
import { leansOnContext, PRONOUN, substanceOf } from '../rules/reference.ts';
import { hasHan, joinText, sizeOf } from '../text/patterns.ts';

const MOST_ATTEMPTS = 3;
const LONGEST_NOTE_TOKENS = 80;
const BACKGROUND_WORDS = 28;
const PLAIN_WORDS = 20;
/** The speakers, a pointing word or a particle. */
const SPOKEN_CHINESE = /[我你咱它他她啊吧呢嘛呗儿]|[这那][个些边块样么]|就是/;

/** What the writer reads besides the item's own words: what they refer to, and the talk just before. */
export function backgroundOf(candidate: Candidate): Passage[] {
  const { scene, grounds } = candidate;
  const said = ownWords(candidate);
  const leans = !scene.isRambling && leansOnContext(said);
  // The checker is looser on Chinese, and would let talk that the item does not need slip into it.
  const limit = leans ? BACKGROUND_WORDS * 3 : hasHan(said) ? 0 : BACKGROUND_WORDS;
  const everything = [...scene.before, scene.focus, ...scene.after];
  const chosen = new Set([...grounds.context, grounds.request]);
  let words = 0;
  for (const passage of everything.slice(0, everything.indexOf(grounds.wording[0]!)).toReversed()) {
    if (substanceOf(passage.text).length === 0 || anyHas([passage], 'whimsy', 'joke', 'commit')) continue;
    words += passage.size;
    if (words > limit) break;
    chosen.add(passage);
  }
  return everything.filter(
    (passage) => chosen.has(passage) && !grounds.wording.includes(passage) && !passage.cues.has('injection'),
  );
}

/** Words that already read as a note gain nothing from a model, and cannot be got wrong. */
function standsAlone(candidate: Candidate, text: string): boolean {
  if (candidate.claim) return true;
  const isOneSentence = !/[.?!。？！].|[(（]/.test(text);
  const isPlain =
    !SPOKEN_CHINESE.test(text) &&
    !/^(?:There|Do we)\b/.test(text) &&
    !PRONOUN.test(text) &&
    sizeOf(text) <= PLAIN_WORDS;
  const isInstruction = hasHan(text) ? !text.includes('，') : isTaskVerb(text);
  const isInForm = candidate.kind === 'todo' ? isInstruction : !candidate.scene.isRambling;
  return (
    isOneSentence &&
    isPlain &&
    isInForm &&
    critique(candidate, text) === null &&
    isPresentable(candidate, text)
  );
}

/** One sentence that stands alone. Without a model, or when its attempts are used up, the speakers' own words. */
export async function write(
  candidate: Candidate,
  complaints: string[],
  meetingLanguage: string,
  advisor: Advisor,
): Promise<Wording> {
  const { kind, grounds } = candidate;
  const language = languageOfTalk(grounds.statement.text, meetingLanguage);
  const quoted = quotation(candidate);
  if (!advisor.covers(language) || standsAlone(candidate, quoted)) return { text: quoted, origin: 'rules' };

  // A model that repeats itself will do so again, and a guess is not worth a second attempt.
  const isStuck = new Set(complaints).size < complaints.length;
  const attempts = candidate.confidence < DOUBTFUL_BELOW ? 1 : MOST_ATTEMPTS;
  if (complaints.length >= attempts || isStuck) return { text: quoted, origin: 'quotation' };

  const prompts = promptsFor(language);
  // A second attempt sees less, since the first is most often led astray by the talk around.
  const earlier =
    complaints.length === 0 || (complaints.at(-1) === UNCLEAR && grounds.context.length === 0)
      ? backgroundOf(candidate)
      : grounds.context;
  const input = [
    ...complaints.slice(-1).map((complaint) => prompts.retry(complaint)),
    prompts.ask(kind, joinText(earlier.map(({ text }) => text)) || '-', ownWords(candidate) || quoted),
  ];
  const note = await advisor.write(chat(prompts.writer, input.join('\n')), LONGEST_NOTE_TOKENS);
  if (note === null) return { text: quoted, origin: 'rules' };
  return {
    text: asSentence(
      kind === 'todo'
        ? asInstruction(
            withoutDeadline(note).replace(/^(?:(?:the team|we) (?:should|will|must|needs? to)|to) /i, ''),
          )
        : note,
    ),
    origin: 'model',
  };
}
