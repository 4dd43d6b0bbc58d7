const ONES =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const ORDINALS =
  `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
  fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`.split(/\s+/);
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const VALUES = new Map<string, number>([
  ...[ONES, ORDINALS, [...'零一二三四五六七八九']].flatMap((words) =>
    words.map((word, value) => [word, value] as const),
  ),
  ...TENS.map((word, index) => [word, 20 + index * 10] as const),
  ...Object.entries({ thirtieth: 30, 两: 2, 十: 10, hundred: 100, 百: 100, 千: 1e3 }),
  ...Object.entries({ thousand: 1e3, k: 1e3, 万: 1e4, million: 1e6, 亿: 1e8, billion: 1e9 }),
]);

const WORD = `(?:${[...VALUES.keys()].filter((word) => /^[a-z]{2}/.test(word)).join('|')})\\b`;
const SCALE = '(?:hundred|thousand|million|billion)\\b';
const BELOW_100 = `(?:(?:${TENS.join('|')})[ -](?:${[...ONES.slice(1, 10), ...ORDINALS.slice(1, 10)].join('|')})\\b|${WORD})`;
export const NUMBER = new RegExp(
  `\\d+(?:,\\d{3})*(?:\\.\\d+)?(?: ?${SCALE}|k\\b| ?[万亿])?|\\b${BELOW_100}(?: ${SCALE}(?:(?: and)? (?!${SCALE})${BELOW_100})?)*|[零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*`,
  'gi',
);

/** The value of "1,200", "twenty-first" or "三十万". */
export function numberValue(words: string): number {
  let [total, group, digit] = [0, 0, 0];
  for (const part of words.toLowerCase().match(/[\d,.]+|[a-z]+|\p{Script=Han}/gu) ?? []) {
    const value = VALUES.get(part);
    if (value === undefined) digit += Number(part.replaceAll(',', '')) || 0;
    else if ('十百千'.includes(part) || part === 'hundred')
      [group, digit] = [group + (digit || 1) * value, 0];
    else if (value >= 1000) [total, group, digit] = [total + (group + digit || 1) * value, 0, 0];
    else digit += value;
  }
  return total + group + digit;
}

/** The quantities in a text, however they are spelled. "One", "first" and "second" are mostly not quantities. */
export function numbersOf(text: string): Set<number> {
  const spelled = (text.match(NUMBER) ?? []).filter((words) => !/^(?:one|first|second|一)$/i.test(words));
  return new Set(spelled.map(numberValue));
}

/** Figures above ten as they are written: "twenty five" as 25, and "fifty million" as 50 million. */
export const inDigits = (text: string): string =>
  text.replaceAll(NUMBER, (words, at: number) => {
    const [, count = '', scale = ''] = /^(.*?)( [mb]illion)?$/.exec(words)!;
    // "Twelve fifty" and "twelve point five" are not two figures.
    const isPart =
      new RegExp(`^ (?:point|${WORD})`).test(text.slice(at + words.length)) ||
      new RegExp(`(?:point|${WORD}) $`).test(text.slice(0, at));
    return !isPart && /^[a-z].*(?<!th|st|nd|rd)$/i.test(count) && numberValue(count) > 10
      ? numberValue(count) + scale
      : words;
  });

/** Source of a pattern for a day of the month said as a word. */
export const ORDINAL = `(?:(?:twenty|thirty)[ -])?(?:${ORDINALS.slice(1).join('|')}|thirtieth)`;
