import type { ItemKind } from '../../../shared/item.ts';
import type { Candidate, Draft } from '../draft.ts';
import type { Passage } from '../talk/passages.ts';
import { hasCue } from '../text/cues.ts';
import { capitalize, clausesOf, hasHan, joinText, sizeOf } from '../text/patterns.ts';
import { actionOf, asInstruction, preambleOf, undoneIn } from './action.ts';
import { withoutDeadline } from './deadline.ts';
import { explicitPart } from './explicit.ts';
import {
  isStandIn,
  leansOnContext,
  onlyThingIn,
  pointsBack,
  PRONOUN,
  subjectOf,
  substanceOf,
} from './reference.ts';
import { trimmed } from './trim.ts';

const REFERENCE_WORDS = 14;
const LONG_WORDS = 20;

export function asSentence(text: string): string {
  const bare = capitalize(text.trim());
  return /[.?!。？！]$/.test(bare) ? bare : bare + (hasHan(bare) ? '。' : '.');
}

const sentences = (passages: Passage[]): string =>
  joinText(
    passages
      .map(({ text }) => trimmed(text))
      .filter(Boolean)
      .map(asSentence),
  );

/** A long sentence's opening clauses. */
function opening(text: string): string {
  const kept: string[] = [];
  for (const clause of clausesOf(text)) {
    if (substanceOf(joinText(kept)).length >= 2 && sizeOf(joinText([...kept, clause])) > REFERENCE_WORDS)
      break;
    kept.push(clause);
  }
  return joinText(kept).replace(/[,;.。，]$/, '');
}

/** "Scratch Leeds, we open in York" as "we open in York". What it replaced is in the item's history. */
function withoutRetraction(sentence: string): string {
  const kept = joinText(
    clausesOf(sentence).filter((clause) => !hasCue(clause, 'retract') || sizeOf(clause) > 6),
  );
  return substanceOf(kept).length >= 2 && !pointsBack(kept) ? kept : sentence;
}

/** A statement from where it comes to the point, up to its reasons. */
function heartOf(sentence: string, kind: ItemKind, isRambled: boolean): string {
  const text =
    kind === 'decision'
      ? trimmed(withoutRetraction(sentence)).replace(/^(?:maybe|perhaps) we (?:should|could) /i, 'we will ')
      : trimmed(sentence);
  const explicit =
    isRambled || sizeOf(text) > LONG_WORDS || pointsBack(text) ? explicitPart(text, kind) : null;
  if (!explicit || hasHan(text) || kind === 'risk' || (!isRambled && leansOnContext(explicit))) return text;
  const reasons = [
    ...explicit.matchAll(
      /,? (?:so|because|which|and then|I mean|you know|like,|but (?:I|we|you|it))\b|, (?=(?:I|we|you|it|that)\b)/g,
    ),
  ];
  const cut = reasons.find(
    ({ index }) => substanceOf(explicit.slice(0, index)).length > 0 && sizeOf(explicit.slice(0, index)) > 4,
  );
  return (
    trimmed(explicit.slice(0, cut?.index)) + (cut && kind === 'question' && text.endsWith('?') ? '?' : '')
  );
}

/** The item as it was said, cleaned. */
export function ownWords({ scene, kind, claim, grounds: { statement, wording } }: Candidate): string {
  if (claim) return claim;
  const isOneRule =
    wording.length === 1 && (kind === 'decision' || kind === 'requirement' || scene.isRambling);
  const words =
    kind === 'todo' ? actionOf(statement.text) : isOneRule && heartOf(statement.text, kind, scene.isRambling);
  if (words) return asSentence(words);
  return kind === 'todo'
    ? withoutDeadline(sentences(wording))
    : kind === 'decision'
      ? asSentence(withoutRetraction(sentences(wording)))
      : sentences(wording);
}

/** The built-in writer: the speakers' own words, with what they refer to put in or added in brackets. */
export function quotation(candidate: Candidate): string {
  const { kind, grounds, claim } = candidate;
  if (claim) return claim;
  const { statement, wording, context } = grounds;
  const action = kind === 'todo' ? actionOf(statement.text) : null;
  const main = ownWords(candidate);
  const undone = action && isStandIn(action) && undoneIn(sentences(context));
  if (undone) return asSentence(undone);
  const preamble = action && leansOnContext(action) ? preambleOf(statement.text) : '';
  const reference = opening(leansOnContext(preamble) ? sentences(context) : preamble);
  const finished = (text: string): string => asSentence(kind === 'todo' ? asInstruction(text) : text);
  // The part that leaned on other words may have been cut away.
  const standsAlone = !leansOnContext(main) && substanceOf(main).length >= 2 && wording.length === 1;
  if (!reference || standsAlone) return finished(main);

  const subject = subjectOf(reference) ?? (isStandIn(main) ? onlyThingIn(reference) : null);
  const pronoun = PRONOUN.exec(main)?.[0] ?? '';
  // In "the scouts have got those tents", "them" may be either.
  const isPlural = (words: string): boolean => /[^s]s$|^th(?:em|ey|ose)$/i.test(words);
  const hasRival = [...reference.matchAll(/ (?:the|those|these) (\w+)(?=[,.]|$)/g)].some(
    ([, noun]) => !subject?.endsWith(noun!) && isPlural(noun!) === isPlural(pronoun),
  );
  if (subject && !hasRival && pointsBack(main) && /^(?:it|that|this|them|those|they)$/i.test(pronoun))
    return finished(main.replace(PRONOUN, () => subject));
  const thing = /\bones?$/.test(pronoun) && !/^th/i.test(pronoun) ? onlyThingIn(reference) : null;
  if (thing)
    return finished(
      main.replace(PRONOUN, () =>
        pronoun === 'one' ? thing : pronoun.replace(/ones?$/, thing.replace(/^\w+ /, '')),
      ),
    );
  if (!action && substanceOf(main).length === 0 && sizeOf(main) < 4 && !statement.cues.has('day'))
    return asSentence(reference);
  const [, body, end] = /^(.*?)([.?!。？！]*)$/su.exec(main)!;
  return hasHan(main) ? `${body}（${reference}）${end}` : `${body} (“${capitalize(reference)}”)${end}`;
}

/** "Make it Thursday" means nothing without the decision that it replaces. */
export function replacing({ text, gist }: Pick<Draft, 'text' | 'gist'>, earlier: string): string {
  const bare = (sentence: string): string => sentence.replace(/(?: ?[(（].*[)）])?[.。]?$/su, '');
  if (text !== gist || substanceOf(bare(text)).length >= 2 || leansOnContext(bare(earlier))) return text;
  return hasHan(text)
    ? `${bare(text)}（原为：${bare(earlier)}）。`
    : `${bare(text)} (instead of “${bare(earlier)}”).`;
}
