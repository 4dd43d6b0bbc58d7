import { maskSecrets } from '../../../shared/secrets.ts';
import { sourcesOf, type Candidate, type Draft, type Setting, type Wording } from '../draft.ts';
import { languageOf } from '../language.ts';
import { textOf } from '../talk/passages.ts';
import { deadlineOf } from '../rules/deadline.ts';
import { ownerOf } from '../rules/owner.ts';
import { ownWords, quotation } from '../rules/quotation.ts';
import { leansOnContext, substanceOf } from '../rules/reference.ts';
import { criterionIn, modulesIn } from '../rules/requirement.ts';
import { hasCue } from '../text/cues.ts';
import { wordsOf } from '../text/grammar.ts';
import { numbersOf } from '../text/numbers.ts';
import { clausesOf, hasHan, sizeOf, wordSet } from '../text/patterns.ts';
import { isContent, stemOf, termsFoundIn, termsOf } from '../text/terms.ts';
import { TASK_VERBS } from '../text/vocabulary.ts';
import { backgroundOf } from '../writer/writer.ts';

export const NEGATION =
  /\b(?:not|no|never|nobody|nothing|none|without|cannot|avoid|forget|scrap|scratch|drop|skip|exclud|rule[ds]? out|instead|only|stop)|n't|[不没别无未勿]|禁止|取消|避免/i;
export const FLAT_DENIAL = /\b(?:not|never|cannot|no|discounting|against)\b|n't|不[能得许准做再要用会]|禁止/i;

const REPORTED_DONE = /已|(?:完成|完毕|了)[，。]/;

/** The words of writing that speech may lack. */
const LINKING = new Set(
  [
    ...TASK_VERBS,
    ...wordSet(
      'ensure provide require allow display launch hold held choose chosen place locate feature available due regarding cause risk fail lead result limit system',
    ),
  ].map(stemOf),
);

/** Why `text` claims more than `evidence` says, if it does. */
export function unsupported(text: string, evidence: string): string | null {
  const spoken = numbersOf(evidence);
  const number = [...numbersOf(text)].find((value) => !spoken.has(value));
  if (number !== undefined) return `nobody said ${number}`;

  const said = termsOf(evidence);
  const names = (text.match(/(?<=[\p{L},] )\p{Lu}[\p{L}]+/gu) ?? []).filter(isContent);
  const name = names.find((word) => !said.has(stemOf(word)));
  if (name) return `nobody said "${name}"`;

  // Writing may need one verb that speech did without, as in "must be shown".
  const verb = wordsOf(text).find(
    (word) =>
      word.tag === 'V' &&
      !hasHan(word.text) &&
      !said.has(stemOf(word.text)) &&
      !LINKING.has(stemOf(word.text)),
  );
  const terms = substanceOf(text).filter(
    (term) => !/\d/.test(term) && !LINKING.has(term) && term !== stemOf(verb?.text ?? ''),
  );
  const found = termsFoundIn(terms, evidence);
  // Only English has a stemmer and word lists here. In other languages, writing and speech share fewer words.
  const needed = languageOf(evidence) === 'en' ? 1 : 0.6;
  return found.length < terms.length * needed ? 'it uses words that nobody said' : null;
}

/** What follows a "not" in the speech may stand in the note only after a "not" of its own sentence. */
function assertsWhatWasDenied(statement: string, text: string): boolean {
  const asserted = text.split(/(?<=[.?!。？！])/).filter((sentence) => !NEGATION.test(sentence));
  return clausesOf(statement)
    .map((clause) => substanceOf(clause.split(FLAT_DENIAL)[1] ?? '').slice(0, 2))
    .some(
      (denied) =>
        denied.length > 0 &&
        asserted.some((sentence) => termsFoundIn(denied, sentence).length === denied.length),
    );
}

/** Why the evidence does not support a model's sentence, if it does not. */
export function check(candidate: Candidate, text: string): string | null {
  const { kind, grounds } = candidate;
  const complaint = unsupported(text, textOf([...backgroundOf(candidate), ...grounds.wording]));
  if (complaint) return complaint;

  const statement = ownWords(candidate);
  const subject = substanceOf(statement);
  // Most of a rambling sentence, or of a story about a risk, is padding.
  const keeps =
    candidate.scene.isRambling || kind === 'risk' || hasHan(text)
      ? 0.34
      : grounds.wording.length > 1
        ? 0.5
        : 0.7;
  if (termsFoundIn(subject, text).length < Math.min(subject.length * keeps, 5))
    return 'it leaves out what was said';
  const added = substanceOf(text).length - termsFoundIn(substanceOf(text), textOf(grounds.wording)).length;
  if (added > (leansOnContext(statement) || hasHan(text) ? 5 : 2)) return 'it adds to what was said';
  if (hasHan(statement) !== hasHan(text)) return 'it is in another language';
  if (kind === 'todo' && REPORTED_DONE.test(text) && !REPORTED_DONE.test(statement))
    return 'the task is not done yet';
  if (kind !== 'todo' && assertsWhatWasDenied(statement, text)) return 'it leaves out the "not"';
  if (kind === 'risk') {
    const isFeared = (words: string): boolean => hasCue(words, 'condition', 'possible', 'worry');
    return isFeared(statement) && !isFeared(text) ? 'it leaves out what could happen' : null;
  }
  const kept = numbersOf(text);
  if (subject.length < 2 && [...numbersOf(statement)].some((figure) => !kept.has(figure)))
    return 'it leaves out what was said';
  if (kind === 'question') return null;

  if (FLAT_DENIAL.test(text) && !NEGATION.test(textOf([...grounds.wording, ...grounds.context])))
    return 'nobody said "not"';
  if (FLAT_DENIAL.test(statement) && !NEGATION.test(text) && kind !== 'todo' && sizeOf(statement) < 12)
    return 'it leaves out the "not"';
  return null;
}

/** Owner, date, criteria and evidence come from the transcript by rule. No model has a say in them. */
export function complete(candidate: Candidate, { text, origin }: Wording, setting: Setting): Draft {
  const { scene, kind, grounds, confidence } = candidate;
  const deadline = kind === 'todo' ? deadlineOf(scene, grounds, setting.date) : null;
  const isRequirement = kind === 'requirement';
  const criterion =
    isRequirement && scene.focus.cues.has('criterion') ? criterionIn(scene.focus, scene.after[0]) : null;
  const drawnOn =
    origin === 'model'
      ? backgroundOf(candidate).filter((passage) => termsFoundIn(substanceOf(text), passage.text).length > 0)
      : [];
  const [statement, ...others] = sourcesOf(grounds);
  return {
    kind,
    text: maskSecrets(text),
    gist: quotation(candidate),
    origin,
    owner: kind === 'todo' ? ownerOf(scene, grounds, setting.people) : null,
    due: deadline?.due ?? null,
    acceptanceCriteria: criterion ? [criterion.text] : [],
    modules: isRequirement
      ? modulesIn(textOf([...grounds.wording, ...(scene.isRambling ? [] : scene.rest)]))
      : [],
    confidence: Math.round(confidence * 100) / 100,
    sources: [
      ...new Set([statement!, ...others, ...(deadline ? [deadline.from] : []), ...drawnOn.slice(-2)]),
    ],
  };
}
