import type { Candidate } from '../draft.ts';
import type { Passage } from '../passages.ts';
import { capitalize, clausesOf, hasHan, joinText, sizeOf } from '../text/patterns.ts';
import { actionOf, asInstruction, preambleOf } from './action.ts';
import { leansOnContext, pointsBack, PRONOUN, subjectOf, substanceOf } from './reference.ts';
import { trimmed } from './trim.ts';

const REFERENCE_WORDS = 14;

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

/** The built-in writer: the speakers' own words, cleaned, with what they refer to put in or added in brackets. */
export function quotation({ kind, grounds }: Candidate): string {
  const { statement, wording, context } = grounds;
  const action = kind === 'todo' ? actionOf(statement.text) : null;
  const main = action ? asSentence(action) : sentences(wording);
  const preamble = action && leansOnContext(action) ? preambleOf(statement.text) : '';
  const reference = opening(leansOnContext(preamble) ? sentences(context) : preamble);
  const finished = (text: string): string => asSentence(kind === 'todo' ? asInstruction(text) : text);
  if (!reference) return finished(main);

  const subject = subjectOf(reference);
  const pronoun = PRONOUN.exec(main)?.[0] ?? '';
  if (subject && pointsBack(main) && /^(?:it|that|this|them|those|they)$/i.test(pronoun))
    return finished(main.replace(PRONOUN, () => subject));
  if (!action && substanceOf(main).length === 0 && sizeOf(main) < 4 && !statement.cues.has('day'))
    return asSentence(reference);
  const [, body, end] = /^(.*?)([.?!。？！]*)$/su.exec(main)!;
  return hasHan(main) ? `${body}（${reference}）${end}` : `${body} (“${capitalize(reference)}”)${end}`;
}
