import type { GlossaryEntry } from '../../../shared/settings.ts';
import { parseQuery, type Term } from '../../memory/search-text.ts';
import { hasHan } from '../../notes/text/patterns.ts';
import { isContent } from '../../notes/text/terms.ts';
import { finderOf, wordsOf } from '../text/topic.ts';
import { synonymsOf } from './thesaurus.ts';

/** What a match counts for, when it is not the word itself. */
export const SYNONYM = 0.7;
/** Speech shortens Chinese words: 保留 to 留, 扩容 to 扩. */
const ONE_CHARACTER = 0.45;

/** One thing that a question asks about. */
export interface Word {
  /** As it was typed, and its aliases in the glossary. */
  term: Term;
  synonyms: string[];
  translations: string[];
}

/** A way in which a word may have been said. */
export interface Form {
  worth: number;
  findIn(text: string): string | undefined;
}

function wordOf(term: Term): Word {
  const others = synonymsOf(term[0]!);
  const synonyms = others.filter((other) => hasHan(other) === hasHan(term[0]!));
  return { term, synonyms, translations: others.filter((other) => !synonyms.includes(other)) };
}

export const queryOf = (topic: string, glossary: GlossaryEntry[]): Word[] =>
  parseQuery(wordsOf(topic).join(' '), glossary).map(wordOf);

/** The closest first. */
export function formsOf(term: Term, others: string[]): Form[] {
  const characters = hasHan(term[0]!) && term[0]!.length > 1 ? [...term[0]!].filter(isContent) : [];
  const forms = (names: string[], worth: number): Form[] =>
    names.map((name) => ({ worth, findIn: finderOf(name.toLowerCase()) }));
  return [...forms(term, 1), ...forms(others, SYNONYM), ...forms(characters, ONE_CHARACTER)];
}
