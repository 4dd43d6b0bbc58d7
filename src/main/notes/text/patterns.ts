/** Alternatives written as `one | two`, over any number of lines, as the source of one group. */
export function anyOf(strings: TemplateStringsArray, ...values: string[]): string {
  return `(?:${String.raw(strings, ...values)
    .trim()
    .replaceAll(/\s*\n\s*/g, '|')
    .replaceAll(/ \| /g, '|')})`;
}

export const wordSet = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

export const hasHan = (text: string): boolean => /\p{Script=Han}/u.test(text);

export const hanCount = (text: string): number => text.match(/\p{Script=Han}/gu)?.length ?? 0;

/** Length in words; Chinese words average a little under two characters. */
export function sizeOf(text: string): number {
  return hanCount(text) * 0.6 + (text.match(/(?:[^\P{L}\p{Script=Han}]|[\p{N}'])+/gu)?.length ?? 0);
}

/** Clauses, each with the mark that ends it. */
export const clausesOf = (text: string): string[] =>
  text
    .split(
      /(?<=[,;])\s+|(?<=[.?!]["”]?)(?<!\b(?:Mrs?|Ms|Dr|St|vs|e\.g|i\.e|[ap]\.m)\.)\s+|(?<=[，。！？；])|(?<=\p{Script=Han}[,?!])/u,
    )
    .map((clause) => clause.trim())
    .filter(Boolean);

/** Joins with spaces, except next to Chinese. */
export const joinText = (parts: string[]): string =>
  parts.reduce(
    (text, part) =>
      !text ||
      !part ||
      /[，。！？；：）]”?$/u.test(text) ||
      (/\p{Script=Han}$/u.test(text) && hasHan(part[0]!))
        ? text + part
        : `${text} ${part}`,
    '',
  );

export const capitalize = (text: string): string =>
  text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
