import * as chrono from 'chrono-node/en';
import { addDays } from 'date-fns/addDays';
import { addMonths } from 'date-fns/addMonths';
import { endOfMonth } from 'date-fns/endOfMonth';
import { endOfQuarter } from 'date-fns/endOfQuarter';
import { endOfYear } from 'date-fns/endOfYear';
import { formatISO } from 'date-fns/formatISO';
import { parseISO } from 'date-fns/parseISO';
import { startOfISOWeek } from 'date-fns/startOfISOWeek';
import { numberValue, ORDINAL } from './numbers.ts';

const WEEKDAYS = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
const WEEKDAY = `(?:${WEEKDAYS.join('|')})`;
const MONTH = '(?:january|february|march|april|may|june|july|august|september|october|november|december)';
const NTH = String.raw`(?:${ORDINAL}|\d{1,2}(?:st|nd|rd|th))`;
const COUNT_ZH = String.raw`[\d一二两三四五六七八九十]{1,3}`;

const DAYS = String.raw`(a couple of|a|the|\w+) days?`;

/** `anchor` is the day that was last spoken of, from which "the day before" counts. */
type Resolve = (groups: (string | undefined)[], day: Date, anchor: Date | undefined) => Date | null;

const countOf = (words: string): number =>
  words.includes('couple') ? 2 : /^(?:an?|the)$/.test(words) ? 1 : numberValue(words);
const shifted = (anchor: Date | undefined, days: number): Date | null =>
  anchor && Number.isFinite(days) ? addDays(anchor, days) : null;

const inWeek = (day: Date, weeks: number, weekday: number): Date =>
  addDays(startOfISOWeek(day), weeks * 7 + weekday);

/** A bare weekday is the next such day. */
function comingWeekday(day: Date, weekday: number, todayCounts: boolean): Date {
  const date = inWeek(day, 0, weekday);
  return date > day || (todayCounts && +date === +day) ? date : addDays(date, 7);
}

/** The first such day of a month that is not past. */
function comingDay(day: Date, dayOfMonth: number, monthsAhead = 0): Date | null {
  const dates = [0, 1, 2].map(
    (ahead) => new Date(day.getFullYear(), day.getMonth() + monthsAhead + ahead, dayOfMonth, 0),
  );
  return dates.find((date) => date.getDate() === dayOfMonth && date >= day) ?? null;
}

/** A date with no year that passed long ago is next year's; one that passed lately is no deadline. */
function calendarDate(text: string, day: Date): Date | null {
  const date = chrono.parseDate(text, addDays(day, -60), { forwardDate: true });
  return date && new Date(date.toDateString());
}

/** Earlier forms win where two overlap. */
const FORMS: [string, Resolve][] = [
  [
    String.raw`(?:${WEEKDAY},? )?(?:(?:the )?(${NTH}|\d{1,2}) (?:of )?(${MONTH})|(${MONTH}) (?:the )?(${NTH}|\d{1,2}))\b(?:,? (20\d\d))?`,
    ([nth, month, month2, nth2, year = ''], day) =>
      calendarDate(`${numberValue((nth ?? nth2)!)} ${month ?? month2} ${year}`, day),
  ],
  [String.raw`(20\d\d-\d\d-\d\d)`, ([text], day) => calendarDate(text!, day)],
  [
    String.raw`(?:${WEEKDAY},? the|(?<=(?:by|on|before|until|till|for|say|is|it's|due|'s|fine,|okay,) )the|^the) (${NTH})(?= ?$|[,.?!]| (?:at|then|if|or|and|so|works|is|please|latest|of (?:this|next)))( of next month)?`,
    ([nth, next], day) => comingDay(day, numberValue(nth!), next ? 1 : 0),
  ],
  [
    `the (?:(${WEEKDAY}) after(?: that)?(?=[,.?]|$)|following (${WEEKDAY}))`,
    ([name, name2], day, anchor) => comingWeekday(anchor ?? day, WEEKDAYS.indexOf((name ?? name2)!), false),
  ],
  [
    `(?:(next week(?:,| on)?|next|this coming|this|a week (?:on|from)) )?(?<!(?:last|since|every|each) )(${WEEKDAY})(?!s)(?:(,? (?:of )?next week)|( week)\\b)?`,
    ([before = '', name, after, aWeekOn], day) => {
      const weekday = WEEKDAYS.indexOf(name!);
      if (before.startsWith('a week') || aWeekOn) return addDays(comingWeekday(day, weekday, true), 7);
      return before.startsWith('next') || after
        ? inWeek(day, 1, weekday)
        : comingWeekday(day, weekday, before === 'this');
    },
  ],
  ['(?:the )?day after tomorrow', (_, day) => addDays(day, 2)],
  [
    String.raw`(a|two) weeks? (?:from )?(today|tomorrow|now)`,
    ([count, from], day) => addDays(day, countOf(count!) * 7 + Number(from === 'tomorrow')),
  ],
  ['tomorrow|明天|明早|明晚|明儿|明日', (_, day) => addDays(day, 1)],
  ['(大)?后天', ([further], day) => addDays(day, further ? 3 : 2)],
  [
    '(?:the )?end of (?:the |this )?(next )?(week|month|quarter|year)|(?:the )?(month)[ -]end',
    ([next, unit = 'month'], day) => {
      const ahead = next ? 1 : 0;
      if (unit === 'week') return inWeek(day, ahead, 4);
      if (unit === 'month') return endOfMonth(addMonths(day, ahead));
      return unit === 'year'
        ? endOfYear(addMonths(day, ahead * 12))
        : endOfQuarter(addMonths(day, ahead * 3));
    },
  ],
  [`(?:the )?end of (${MONTH})`, ([month], day) => endOfMonth(calendarDate(`28 ${month}`, day)!)],
  [
    String.raw`(?:in|within) (a couple of|an?|\w+) (day|week|fortnight)s?(?:'? time)?`,
    ([count, unit], day) => {
      const times = countOf(count!);
      return times ? addDays(day, times * { day: 1, week: 7, fortnight: 14 }[unit as 'day']) : null;
    },
  ],
  [
    String.raw`(?:today|tonight|this (?:afternoon|evening)|(?:the )?end of (?:the day|day|play)|close of (?:business|play)|eod|(?:right|straight) after (?:this|the)(?: call| meeting)?|after (?:this call|this meeting)|before (?:i leave|i go home))\b|今天|今晚|今儿|今日|会后|散会后?|开完会`,
    (_, day) => day,
  ],
  [
    `(${COUNT_ZH}) ?月 ?(?:(${COUNT_ZH}) ?[号日]|底)`,
    ([month, nth], day) => {
      const date = calendarDate(`${numberValue(month!)}/${nth ? numberValue(nth) : 28}`, day);
      return date && (nth ? date : endOfMonth(date));
    },
  ],
  [
    '(?<![上每]个?)(下下|下|这|本)?个?(?:周|星期|礼拜)([一二三四五六日天])(?![下起直定])|(?<![上每]个?)(下下|下|这|本)?个?(?:周|星期|礼拜)([一二三四五六日天])(?=下[班午]|之?前)',
    ([which1, name1, which2, name2], day) => {
      const which = which1 ?? which2;
      const weekday = Math.min('一二三四五六日天'.indexOf((name1 ?? name2)!), 6);
      return which?.startsWith('下')
        ? inWeek(day, which.length, weekday)
        : comingWeekday(day, weekday, !!which);
    },
  ],
  [
    `(下个?月|这个?月|本月)?(?<![第上])(${COUNT_ZH}) ?号(?=[之以]?前|[，。？！,.?]|$|[给交发出上下吧能行就我你打开到把])`,
    ([month, nth], day) => comingDay(day, numberValue(nth!), month?.startsWith('下') ? 1 : 0),
  ],
  [
    '(?<!上个?)(下个?|这个?|本)?月[底末]',
    ([which], day) => endOfMonth(addMonths(day, which?.startsWith('下') ? 1 : 0)),
  ],
  ['(?<!去)年底', (_, day) => endOfYear(day)],
  [
    `(${COUNT_ZH}) ?个?(天|周|星期|礼拜)(?:[之以]?内|[之以]?后)`,
    ([count, unit], day) => addDays(day, numberValue(count!) * (unit === '天' ? 1 : 7)),
  ],
  [String.raw`(?:这|本)个?(?:周|星期|礼拜)之?内|this week\b`, (_, day) => inWeek(day, 0, 4)],
  [String.raw`(?:the )?same day(?=[,.?]|$| as)|同一天|的当天`, (_, __, anchor) => shifted(anchor, 0)],
  [
    String.raw`\b(?:${DAYS}|^day) (?:(before|earlier|sooner)|after|later|from (?:there|then|that))(?: that)?(?=[,.?]|$| (?:and|they|we|you|s?he|it|i)\b)`,
    ([count = 'a', isEarlier], _, anchor) => shifted(anchor, countOf(count) * (isEarlier ? -1 : 1)),
  ],
  [
    `(?:(往前|提前|早)|往后|推迟|顺延|晚)[挪推]?(${COUNT_ZH})天`,
    ([isEarlier, count], _, anchor) => shifted(anchor, numberValue(count!) * (isEarlier ? -1 : 1)),
  ],
  ['(头一天|前一天)|的第二天', ([isEarlier], _, anchor) => shifted(anchor, isEarlier ? -1 : 1)],
];

const PATTERNS = FORMS.map(([source, resolve]) => [new RegExp(source, 'g'), resolve] as const);

export interface SpokenDate {
  start: number;
  end: number;
  /** Null when it is past, or no real day. */
  date: string | null;
}

/** The days that a text names, in order, resolved against the meeting's day and the day last spoken of. */
export function datesIn(text: string, meetingDay: string, lastSpoken?: string | null): SpokenDate[] {
  const day = parseISO(meetingDay);
  const found: { start: number; end: number; on: (anchor: Date | undefined) => Date | null }[] = [];
  for (const [pattern, resolve] of PATTERNS) {
    for (const match of text.toLowerCase().matchAll(pattern)) {
      const [start, end] = [match.index, match.index + match[0].length];
      if (found.some((other) => start < other.end && other.start < end)) continue;
      found.push({ start, end, on: (anchor) => resolve(match.slice(1), day, anchor) });
    }
  }
  let anchor = lastSpoken ? parseISO(lastSpoken) : undefined;
  return found
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, on }) => {
      const date = on(anchor);
      anchor = date ?? anchor;
      return { start, end, date: date && date >= day ? formatISO(date, { representation: 'date' }) : null };
    });
}

export const namesDay = (text: string): boolean =>
  PATTERNS.some(([pattern]) => text.toLowerCase().search(pattern) >= 0);
