import escapeRegExp from 'escape-string-regexp';
import { hasHan } from '../../notes/text/patterns.ts';
import { isContent } from '../../notes/text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../../notes/text/vocabulary.ts';
import { keywordsIn, without, type Span } from './longest-match.ts';

/** The person slot's value for the user. */
export const ME = 'me';
/** What a recording calls the microphone's voice while the user has given no name. */
export const OWN_LABELS = ['Me', '我'];

/** A speaker who is labelled with a job: "user" does not mean the User Interface Designer. */
const ROLE = / (?:manager|designer|expert|engineer|developer|director|officer|lead|owner|team|room)$/;

/** What a person may be called, in lower case. */
function aliasesOf(name: string): string[] {
  const full = name.toLowerCase();
  if (/\d/.test(full)) return [full, full.replaceAll(' ', '')];
  if (ROLE.test(full)) return [full];
  if (!hasHan(full)) return [full, ...full.split(/[\s,()]+/).filter((part) => part.length > 1)];
  if (full.length < 2) return [];
  const surname = /^[小老]./.test(full) ? full[1] : full[0];
  const familiar = [...'小老'].map((prefix) => prefix + surname);
  return [
    full,
    full.slice(-2),
    ...familiar,
    ...[...'总哥姐工', '老师', '经理'].map((title) => surname + title),
  ];
}

/** The people whom `person` may mean: 小王 is anyone named 王, unless someone is called just that. */
export function namesFor(person: string, people: string[]): string[] {
  const called = person.toLowerCase();
  const exact = people.filter((name) => name.toLowerCase() === called);
  const fuller = people.filter((name) => !exact.includes(name) && aliasesOf(name).includes(called));
  return exact.length > 0 && hasHan(called) ? exact : [...exact, ...fuller];
}

const isWord = (word: string): boolean =>
  !isContent(word) || TASK_VERBS.has(word) || EVERYDAY_WORDS.has(word) || keywordsIn(word).length > 0;

/** Someone who is in no meeting, named where only a person fits. */
const STRANGER =
  /(?<=\b(?:did|does|has|[Oo]nly|[Aa]ssign(?:ed)? .*\bto|(?:give|hand) .*\bto) )\p{Lu}\p{Ll}+\b|\b\p{Lu}\p{Ll}+(?='s (?:open |overdue )?(?:todos?|tasks?|action|items|list|plate))|[小老][王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许邓韩冯曹秦]/gu;

/** The people named in `text`, in order. `typed` is the question with its capitals. */
export function peopleIn(text: string, typed: string, people: string[]): (Span & { person: string })[] {
  const strangers = (typed.match(STRANGER) ?? []).filter(
    (name) => hasHan(name) || !isWord(name.toLowerCase()),
  );
  const aliases = [...new Set([...people.flatMap(aliasesOf), ...strangers.map((name) => name.toLowerCase())])]
    .filter((alias) => text.includes(alias))
    .sort((a, b) => b.length - a.length);
  const found: (Span & { person: string })[] = [];
  for (const alias of aliases) {
    const escaped = escapeRegExp(alias);
    const match = new RegExp(hasHan(alias) ? escaped : `(?<![a-z])${escaped}(?![a-z\\d])(?:'s)?`, 'u').exec(
      without(text, found),
    );
    const written = new RegExp(escaped, 'giu');
    // "Mark" and "Will" are names only with a capital, and not at the start.
    const asName = [...typed.matchAll(written)].find(({ 0: word, index }) => index > 0 && word !== alias);
    if (!match || (!hasHan(alias) && !alias.includes(' ') && isWord(alias) && !asName)) continue;
    const names = namesFor(alias, people);
    const person = names.length === 1 ? names[0]! : (typed.match(written)?.[0] ?? alias);
    found.push({ person, start: match.index, end: match.index + match[0].length });
  }
  return found.sort((a, b) => a.start - b.start);
}
