import type { Candidate } from '../draft.ts';
import type { Passage } from '../passages.ts';
import { capitalize, hasHan, joinText } from '../text/patterns.ts';
import { actionOf } from './action.ts';
import { substanceOf } from './reference.ts';
import { trimmed } from './trim.ts';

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

/** The built-in writer: the speakers' own words, cleaned, with the sentence that they refer to in brackets. */
export function quotation({ kind, grounds }: Candidate): string {
  const { statement, wording, context } = grounds;
  const action = kind === 'todo' ? actionOf(statement.text) : null;
  const main = action ? asSentence(action) : sentences(wording);
  const reference = sentences(context).replace(/[.。]$/, '');
  if (!reference) return main;
  if (!action && substanceOf(main).length === 0) return asSentence(reference);
  const [, body, end] = /^(.*?)([.?!。？！]*)$/su.exec(main)!;
  return hasHan(main) ? `${body}（${reference}）${end}` : `${body} (“${reference}”)${end}`;
}
