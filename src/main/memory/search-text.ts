import type { SearchHit } from '../../shared/meeting.ts';
import type { GlossaryEntry } from '../../shared/settings.ts';

/** Text on its way into the index, queries, and snippets on their way out. */

type Snippet = SearchHit['matches'][number]['snippet'];

const GAP = '\x1F';
export const [MARK_START, MARK_END] = ['\x02', '\x03'];

const UNSPACED_SCRIPTS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const UNSPACED = new RegExp(`[${UNSPACED_SCRIPTS}，。、；！？]+`, 'gu');
const WORD_LETTER = new RegExp(String.raw`(?![${UNSPACED_SCRIPTS}])[\p{L}\p{N}]`, 'u');

/** Makes each Chinese character a word, so that a query of any length is a phrase. The triggers call this. */
export function searchable(text: string): string {
  return text.replaceAll(/\p{Cc}/gu, ' ').replaceAll(UNSPACED, (run) => GAP + [...run].join(GAP) + GAP);
}

/** Whatever is typed is words: inside quotes, FTS5 has no operators. */
export const phrase = (text: string): string => `"${searchable(text).replaceAll('"', ' ')}"`;

/** The spellings of one thing that is asked for. */
export type Term = string[];

export const anyOf = (term: Term): string => `(${term.map(phrase).join(' OR ')})`;

export function parseQuery(query: string, glossary: GlossaryEntry[]): Term[] {
  let rest = query.toLowerCase().replaceAll(/\s+/g, ' ');
  const terms: Term[] = [];
  const names = glossary
    .filter(({ aliases }) => aliases.length > 0)
    .map(({ term, aliases }) => [term, ...aliases])
    .flatMap((term) => term.map((name) => ({ term, name: name.toLowerCase() })))
    .filter(({ name }) => rest.includes(name))
    .sort((a, b) => b.name.length - a.name.length);
  for (const { term, name } of names) {
    const start = rest.indexOf(name);
    const end = start + name.length;
    const splitsWord = (at: number): boolean =>
      WORD_LETTER.test(rest.charAt(at - 1)) && WORD_LETTER.test(rest.charAt(at));
    if (start < 0 || splitsWord(start) || splitsWord(end)) continue;
    terms.push(term);
    rest = `${rest.slice(0, start)} ${rest.slice(end)}`;
  }
  // A Chinese keyboard may type Latin letters at full width.
  for (const word of new Set(rest.split(/[ ，。、；！？：]/)))
    terms.push([...new Set([word, word.normalize('NFKC')])]);
  return terms
    .map((term) => term.filter((name) => /[\p{L}\p{N}]/u.test(name)))
    .filter((term) => term.length > 0);
}

const [CONTEXT_BEFORE, SNIPPET_LENGTH] = [30, 140];

/** The words around the first match in a text that FTS5 has marked. */
export function toSnippet(marked: string): Snippet {
  const text = marked
    .replaceAll(GAP, '')
    .replaceAll(MARK_END + MARK_START, '')
    .replace(/^ · /, '');
  const wordEdge = (at: number, step: number): number => {
    const isInside = (edge: number): boolean =>
      /\p{Cs}/u.test(text.charAt(edge)) ||
      (WORD_LETTER.test(text.charAt(edge - 1)) && WORD_LETTER.test(text.charAt(edge)));
    let edge = at;
    while (isInside(edge) && Math.abs(edge - at) < 20) edge += step;
    return edge;
  };
  const start =
    text.length <= SNIPPET_LENGTH ? 0 : wordEdge(Math.max(0, text.indexOf(MARK_START) - CONTEXT_BEFORE), -1);
  const end = wordEdge(start + SNIPPET_LENGTH, 1);
  return `${start > 0 ? '…' : ''}${text.slice(start, end).toWellFormed()}${end < text.length ? '…' : ''}`
    .split(new RegExp(`[${MARK_START}${MARK_END}]`))
    .map((piece, index) => ({ text: piece, highlighted: index % 2 === 1 }))
    .filter((piece) => piece.text !== '');
}
