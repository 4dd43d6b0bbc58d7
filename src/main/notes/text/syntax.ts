import { wordsOf } from './grammar.ts';
import { inDigits, numberValue } from './numbers.ts';

// Parts of patterns, which search an English sentence that is written as "we/O 'll/X use/V steel/N ".
export const word = (alternatives: string): string => `(?:(?:${alternatives})/. )`;
export const tag = (tags: string): string => `(?:[^ ]+/[${tags}] )`;
export const words = (phrases: string): string =>
  `(?:${phrases
    .trim()
    .split(/\s*[|\n]\s*/)
    .map((phrase) => phrase.split(' ').map(word).join(''))
    .join('|')})`;

export const ADVERBS = `(?:${tag('R')}|${words("not | n't | all | like")})*`;
export const MODIFIER = `(?:${tag('JNM')}|[^ ]+(?:ed|ing)/V |-/U |[$£€]/. |${words('very | really | quite | more | less | fairly')})`;
export const THING = `(?:(?:${tag('D')}|${words('our | its | their | no')}){0,2}${MODIFIER}{0,6}${tag('NM')}(?:%/. )?)`;
const QUALITY = `(?:${tag('R')}?${tag('J')}(?:${word('to')}${tag('V')})?)`;
const LINK = `(?:(?:,/U )?${word('and|or')}|${words('instead of | rather than | than | of | with | for | on | in | at | to | without')})`;
/** What follows a verb, for as long as it is things and their qualities. */
export const COMPLEMENT = `${tag('P')}{0,2}(?:${THING}|${QUALITY})(?:${LINK}(?!${word('some|kind|sort|stuff|things?')})(?:${THING}|${QUALITY}|${tag('V')}${tag('N')})(?!${tag('XV')}))?`;
export const OBJECT = `${word('in')}?${THING}`;

const PADDING =
  /\b(?:(?<!(?:what|this|that|some|any) )(?:sort|kind) of|like|just|really|also|actually|definitely|basically|obviously|probably|maybe|then|all|now|still|even|so) /gi;
const WRITTEN: [RegExp, string][] = [
  [/^let 's not\b/i, 'we will not'],
  [/^let 's\b/i, 'we will'],
  [/ (?:'re|are|'s|is) not going to\b| wo n't\b/, ' will not'],
  [/ (?:'re|are|'s|is) going to\b| 'll\b/, ' will'],
  [/ 's got to\b| 've got to\b/, ' must'],
  [/ (?:ca n't|can not)\b/, ' cannot'],
  [/^we (?:will be selling|(?:'re|are) planning to sell)/i, 'we will sell'],
  [/^we will be (using|keeping|targeting)/i, 'we are $1'],
  // "Twelve fifty euros", "twelve and a half euros".
  [
    /\b(?<!twenty |thirty |forty |fifty |hundred )(\w+) (?:fifty|and a half|point five)(?= (?:euro|dollar|pound))/i,
    '$1.50',
  ],
  [/^no need/i, 'there is no need'],
  [/^we (?:'ve got|have got|(?:are|'re) having)/i, 'we have'],
  [/\b(?:an?|the|our|one) (?=(?:an?|the|our|one) )/g, ''],
  [/ n't\b/, ' not'],
  [/ 're\b/, ' are'],
  [/ 've\b/, ' have'],
  [/ 's\b/, ' is'],
  [/^whether (?:we (?:(?:want to|need to|should|will) )?|to )/i, 'should we '],
  [/^(?:(?:we|you) (?:could|can(?! not)|might)|(?:could|can) we) /i, 'should we '],
  [/^(?:what|how) about /i, 'should we have '],
  [/ (?=[,%])| (?=-)|(?<=[-$£€]) /g, ''],
];

export const taggedLine = (text: string): string =>
  wordsOf(text)
    .map(({ text: spelling, tag: part }) => `${spelling}/${part} `)
    .join('');
export const untagged = (line: string): string => line.replaceAll(/\/. /g, ' ');

/** A part of a tagged line as it would be written. */
export function written(line: string): string {
  const plain = untagged(line).replaceAll(PADDING, (padding, at: number, whole: string) =>
    /(?:looks?|shaped|something|for|to) $/.test(whole.slice(0, at)) ? padding : '',
  );
  return inDigits(WRITTEN.reduce((text, [spoken, form]) => text.replace(spoken, form), plain).trim()).replace(
    /\b[a-z]+(?=\.50)/,
    (count) => String(numberValue(count) || count),
  );
}
