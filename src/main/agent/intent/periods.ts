import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import { differenceInCalendarDays } from 'date-fns/differenceInCalendarDays';
import { differenceInCalendarMonths } from 'date-fns/differenceInCalendarMonths';
import { formatISO } from 'date-fns/formatISO';
import { parseISO } from 'date-fns/parseISO';
import { startOfISOWeek } from 'date-fns/startOfISOWeek';
import { z } from 'zod';
import { numberValue } from '../../notes/text/numbers.ts';
import { without, type Span } from './longest-match.ts';

/** Both days are included. */
export const Period = z.object({ from: z.iso.date(), to: z.iso.date() });
export type Period = z.infer<typeof Period>;

export const isoDay = (date: Date): string => formatISO(date, { representation: 'date' });
export const dayAfter = (day: string, days: number): string => isoDay(addDays(parseISO(day), days));
export const daysIn = ({ from, to }: Period): number =>
  differenceInCalendarDays(parseISO(to), parseISO(from)) + 1;

const UNITS = {
  day: /day|天|日/,
  week: /week|周|星期|礼拜/,
  fortnight: /fortnight/,
  month: /month|月/,
  quarter: /quarter|季/,
  year: /year|年/,
};
type Unit = keyof typeof UNITS;
const unitOf = (word: string): Unit => (Object.keys(UNITS) as Unit[]).find((unit) => UNITS[unit].test(word))!;
const LENGTH = { day: 1, week: 7, fortnight: 14, month: 1, quarter: 3, year: 12 };
const isDays = (unit: Unit): boolean => ['day', 'week', 'fortnight'].includes(unit);

const shift = (day: Date, unit: Unit, count: number): Date =>
  (isDays(unit) ? addDays : addMonths)(day, count * LENGTH[unit]);

/** The calendar week, month, quarter or year of a day, `offset` of them later. */
function calendar(day: Date, unit: Unit, offset = 0): [Date, Date] {
  const month = day.getMonth() - (day.getMonth() % LENGTH[unit]);
  const start =
    unit === 'day' ? day : isDays(unit) ? startOfISOWeek(day) : new Date(day.getFullYear(), month);
  return [shift(start, unit, offset), addDays(shift(start, unit, offset + 1), -1)];
}

/** A month or quarter with no year is the latest one that has begun. */
function inYear(
  day: Date,
  year: string | undefined,
  month: number,
  unit: Unit,
  dayOfMonth = 1,
): [Date, Date] {
  const named = /\d/.test(year ?? '') ? Number(year) : day.getFullYear() - Number(/last|去/.test(year ?? ''));
  const start = new Date(named, month, dayOfMonth);
  return calendar(!year && start > day ? addMonths(start, -12) : start, unit);
}

function weekday(day: Date, index: number, weeks: number | undefined): [Date, Date] {
  const date = addDays(startOfISOWeek(day), index + 7 * (weeks ?? 0));
  return calendar(date, 'day', weeks === undefined && date > day ? -7 : 0);
}

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const MONTH = String.raw`(jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|(?<=(?:in|for|of|since|from|the|and|during|\d) )may|may(?= \d)|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`;
const COUNT = String.raw`\d+|[一二两三四五六七八九十]+`;
const YEAR_ZH = String.raw`(?:(20\d\d|去|今) ?年)? ?`;
const monthOf = (name: string): number => MONTHS.indexOf(name.slice(0, 3));
const offsetOf = (word = ''): number =>
  /^[上下]/.test(word)
    ? word.length * (word[0] === '上' ? -1 : 1)
    : Number(/next|明/.test(word)) - Number(/last|previous|去/.test(word));
const countOf = (word = ''): number =>
  /couple/.test(word) ? 2 : /few|几/.test(word) ? 3 : numberValue(word) || 1;

/** Unlike a deadline, a period in a question looks back. Earlier forms win where two overlap. */
const FORMS: [RegExp, (groups: string[], day: Date) => [Date, Date]][] = [
  [/(20\d\d-\d\d-\d\d)/g, ([text]) => calendar(parseISO(text!), 'day')],
  [
    new RegExp(
      String.raw`\b(?:(\d\d?)(?:st|nd|rd|th)? (?:of )?)?${MONTH}(?: (\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (20\d\d|last year))?`,
      'g',
    ),
    ([before, month, after, year], day) =>
      inYear(day, year, monthOf(month!), (before ?? after) ? 'day' : 'month', Number(before ?? after ?? 1)),
  ],
  [
    new RegExp(`(?<![近去前这上下])${YEAR_ZH}(${COUNT}) ?月份?(?: ?(${COUNT}) ?[号日])?`, 'g'),
    ([year, month, nth], day) =>
      inYear(day, year, numberValue(month!) - 1, nth ? 'day' : 'month', countOf(nth)),
  ],
  [
    new RegExp(String.raw`${YEAR_ZH}(?:\bq([1-4])\b(?: (20\d\d))?|第?([一二三四1-4])季度)`, 'g'),
    ([year, nth, yearAfter, nthZh], day) =>
      inYear(day, year ?? yearAfter, 3 * numberValue((nth ?? nthZh)!) - 3, 'quarter'),
  ],
  [
    new RegExp(
      String.raw`\b(?:(last|this|next) )?(${WEEKDAYS.join('|')})(?!s)(?:'s)?(?: (last|this|next) week)?`,
      'g',
    ),
    ([before, name, after], day) =>
      before === 'last'
        ? weekday(addDays(day, -1), WEEKDAYS.indexOf(name!), undefined)
        : weekday(day, WEEKDAYS.indexOf(name!), (before ?? after) ? offsetOf(before ?? after) : undefined),
  ],
  [
    /(上上?|下|这|本)?个?(?:周|星期|礼拜)([一二三四五六日天])(?![共般直起])/g,
    ([which, name], day) =>
      weekday(day, Math.min(6, '一二三四五六日天'.indexOf(name!)), which ? offsetOf(which) : undefined),
  ],
  [
    new RegExp(String.raw`\b(\w+|a couple of) (day|week|month)s? ago|(${COUNT})个?(天|周|月)之?前`, 'g'),
    ([count, unit, countZh, unitZh], day) =>
      calendar(day, unitOf((unit ?? unitZh)!), -countOf(count ?? countZh)),
  ],
  [
    new RegExp(
      String.raw`\b(?:(?:last|past) (\w+|couple of) |past |last (?=fort))(day|week|fortnight|month|year)s?\b|(?:最近|过去|近|前|这)的? ?(${COUNT}|几) ?个?(天|周|星期|礼拜|月|年)`,
      'g',
    ),
    ([count, unit, countZh, unitZh], day) => [
      addDays(shift(day, unitOf((unit ?? unitZh)!), -countOf(count ?? countZh)), 1),
      day,
    ],
  ],
  [/半年|half.year/g, (_, day) => [addDays(addMonths(day, -6), 1), day]],
  [
    /\b(this|last|previous|next|my|end of(?: the)?) (week|month|quarter|year)\b(?:'s)?|(上上?|下|这|本)一?个?(周|星期|礼拜|月|季度)|([今去明])(年)|()(月)底/g,
    (groups, day) => {
      const [which, unit] = groups.filter((group) => group !== undefined);
      return calendar(day, unitOf(unit!), offsetOf(which));
    },
  ],
  [/day before yesterday|前天/g, (_, day) => calendar(day, 'day', -2)],
  [/yesterday(?:'s)?|last night|昨[天日晚]/g, (_, day) => calendar(day, 'day', -1)],
  [/tomorrow(?:'s)?|明天/g, (_, day) => calendar(day, 'day', 1)],
  [/today(?:'s)?|tonight|this (?:morning|afternoon|evening)(?:'s)?|今[天日早晚]/g, (_, day) => [day, day]],
  [/\bin (20\d\d)\b|(20\d\d) ?年/g, ([year, yearZh], day) => inYear(day, year ?? yearZh, 0, 'year')],
];

/** The periods that lower-case text names, in order. */
export function periodsIn(text: string, today: string): (Period & Span)[] {
  const found: (Period & Span)[] = [];
  for (const [form, resolve] of FORMS) {
    for (const match of without(text, found).matchAll(form)) {
      const [from, to] = resolve(match.slice(1), parseISO(today));
      const [start, end] = [match.index, match.index + match[0].length];
      const isOpen = /(?:since|自从) ?$/.test(text.slice(0, start)) || text.startsWith('以来', end);
      if (!Number.isNaN(+from))
        found.push({ from: isoDay(from), to: isOpen ? today : isoDay(to), start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** The period of the same length just before: for a calendar month, the month before. */
export function periodBefore({ from, to }: Period): Period {
  const [start, next] = [parseISO(from), addDays(parseISO(to), 1)];
  const isWholeMonths = start.getDate() === 1 && next.getDate() === 1;
  const earlier = isWholeMonths
    ? addMonths(start, differenceInCalendarMonths(start, next))
    : addDays(start, -daysIn({ from, to }));
  return { from: isoDay(earlier), to: dayAfter(from, -1) };
}
