import { isCrowd } from '../talk/scene.ts';
import { SURNAME } from '../text/cues-zh.ts';
import { capitalize, hasHan } from '../text/patterns.ts';
import { isContent, termsOf } from '../text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../text/vocabulary.ts';

const TITLE_ZH = '(?:总|工|老师|经理|哥|姐|医生|大夫|主任|律师|师傅|店长|校长|院长|会计|教授|博士|导|队|叔)';
const NICKNAME = new RegExp(`[小老阿]${SURNAME}|${SURNAME}${TITLE_ZH}`);

export const isPlaceholder = (name: string): boolean =>
  /^(?:Speaker|说话人|发言人|Me$|我$)/i.test(name) || isCrowd(name);
const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** How well `text` names the person: in full, by given name, as 小王 or 王总, by a word of their role, or by initials. */
export function naming(text: string, person: string, people: string[]): number {
  if (hasHan(person)) {
    if (text.includes(person)) return 3;
    if (person.length >= 3 && text.includes(person.slice(-2))) return 2;
    const [surname, last] = [person[0]!, person.at(-1)!].map((character) => character.replace(/\P{L}/u, '-'));
    return Number(
      new RegExp(`[小老阿][${surname}${last}]|(?:${surname}|${last})${TITLE_ZH}|${last}${last}`).test(text),
    );
  }
  const said = new Set(wordsOf(text.replaceAll(/\p{Script=Han}/gu, ' ')));
  const others = new Set(people.filter((other) => other !== person).flatMap(wordsOf));
  const own = wordsOf(person).filter(
    (word) => said.has(word) && (word !== 'will' || /\bWill\b(?! you)/.test(text)),
  );
  const initials = (person.match(/\b\p{Lu}/gu) ?? []).join('');
  const byInitials =
    initials.length > 1 && new RegExp(`\\b${initials.slice(0, 2)}(?:${initials.slice(2, 3)})?\\b`).test(text);
  // "User" names the user researcher only where it stands alone or is written as a name.
  const isName =
    own.length > 1 ||
    termsOf(text).size <= 2 ||
    own.some((word) => new RegExp(`. ${capitalize(word)}\\b`).test(text));
  return isName && own.some((word) => !others.has(word)) ? own.length : Number(byInitials);
}

export function personIn(text: string, people: string[]): string | undefined {
  const ranked = people
    .filter((person) => !isPlaceholder(person))
    .map((person) => ({ person, score: naming(text, person, people) }))
    .sort((a, b) => b.score - a.score);
  return ranked[0] && ranked[0].score > (ranked[1]?.score ?? 0) ? ranked[0].person : undefined;
}

/** A name that belongs to no speaker: someone absent, or a voice that has only a number. */
export function strangerIn(address: string): string | undefined {
  const name =
    /(?:^|\b(?:and|so|then|for|ask|get|like|need|want|okay) )(\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)[,.?]?$/u.exec(
      address.replace(/^(?:And|So|Then|Okay|Also) /, ''),
    )?.[1];
  const isWord = (word: string): boolean =>
    !isContent(word) ||
    EVERYDAY_WORDS.has(word) ||
    TASK_VERBS.has(word) ||
    (/(?:ly|ing|ed)$/.test(word) && word.length > 6);
  return NICKNAME.exec(address)?.[0] ?? (name && !isWord(name.toLowerCase()) ? name : undefined);
}
