import { FLAT_DENIAL, NEGATION } from './checker.ts';
import { hasRules } from '../language.ts';
import { numbersOf, numberValue } from '../text/numbers.ts';
import { hanCount, hasHan, sizeOf } from '../text/patterns.ts';
import { coverage } from '../text/terms.ts';

const WEEKDAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
const CALENDAR = new RegExp(
  `(?<!^(?=May ))\\b(${[...WEEKDAYS, ...MONTHS].join('|')})s?\\b|(?<![一二两三四五六七八九十\\d每])(?:周|星期|礼拜)([一二三四五六日天])|(\\d{1,2}|十[一二]?|[一二三四五六七八九]) ?月`,
  'g',
);
/** Up to here, a number in words may become "both", "a dozen" or part of a name. */
const LOOSE_UP_TO = 12;

/** Says no without one of the words that speech uses for it. */
const WRITTEN_NEGATION =
  /\b(?:un(?:able|available|less|til|clear|known)|fail|lack|miss|prohibit|forbid|ban|cancel|prevent|discontinu|abandon|refus|reject|neither|offline)|[非否免仅只拒]|放弃|停止|反对/i;
/** 能不能 asks, and denies nothing. */
const EITHER_WAY = /(\p{Script=Han})不\1|\bor not\b/gu;

/** Days and months under their English names, and quantities as values. */
function factsOf(text: string): Set<string | number> {
  const days = [...text.matchAll(CALENDAR)].map(
    ([, name, day, month]) =>
      name ?? (day ? WEEKDAYS.at(numberValue(day) - 1)! : (MONTHS[numberValue(month!) - 1] ?? month!)),
  );
  const quantities = [...numbersOf(text.replaceAll(CALENDAR, ' '))].filter((value) => value !== 1);
  return new Set([...days, ...quantities]);
}

/** Much of the world writes 1,500.5 as 1.500,5. */
const withPlainDigits = (text: string): string =>
  text.replaceAll(/(?<=\d)[.,\s](?=\d{3}\b)/g, '').replaceAll(/(?<=\d),(?=\d)/g, '.');

function keepsFacts(translation: string, original: string, from: string): boolean {
  const written = factsOf(translation);
  // Of another language, only the digits can be read.
  if (!hasRules(from))
    return (withPlainDigits(original).match(/\d+(?:\.\d+)?(?![\d.]*\s?(?:[月월万만]|mill?i?[oóa]))/g) ?? [])
      .map(Number)
      .every((value) => value === 1 || written.has(value));
  const said = factsOf(original);
  const lost = [...said].filter((fact) => !written.has(fact));
  const gained = [...written].filter((fact) => !said.has(fact));
  const isLoose = (fact: string | number): boolean =>
    typeof fact === 'number' && fact <= LOOSE_UP_TO && !`${original} ${translation}`.includes(`${fact}`);
  return (lost.length === 0 || gained.length === 0) && [...lost, ...gained].every(isLoose);
}

function isIn(to: string, translation: string, original: string): boolean {
  // Chinese at work keeps English terms, and English may keep a Chinese name.
  if (to === 'zh')
    return hanCount(translation) >= sizeOf(translation) / 3 && !/\p{sc=Hira}/u.test(translation);
  return hasHan(original)
    ? hanCount(translation) <= hanCount(original) / 4
    : !hasHan(translation) && coverage(translation, original) < 0.8;
}

/** Whether a translation is in the wanted language, and keeps the figures, the days, a "not" and a question. */
export function isFaithful(translation: string, original: string, from: string, to: string): boolean {
  const asks = (text: string): boolean => /[?？]$/.test(text);
  const losesDenial =
    hasRules(from) &&
    !asks(original) &&
    FLAT_DENIAL.test(original.replaceAll(EITHER_WAY, '')) &&
    !NEGATION.test(translation) &&
    !WRITTEN_NEGATION.test(translation);
  const [size, originalSize] = [sizeOf(translation), sizeOf(original)];
  return (
    isIn(to, translation, original) &&
    keepsFacts(translation, original, from) &&
    !losesDenial &&
    (asks(translation) || !asks(original)) &&
    size >= originalSize / 3 &&
    // Thai, which has no spaces, would count as one word.
    size <= Math.max(originalSize * 3, original.length / 3) + 3
  );
}
