import { addDays, differenceInCalendarDays, lightFormat, parseISO } from 'date-fns';
import { currentLanguage, strings } from './index.ts';

/** Within this many days, a date is clear without its year, even across New Year. */
const NEAR_DAYS = 60;

/** The system's region decides the order of dates and the clock, where it speaks the interface's language. */
const locale = (): string =>
  currentLanguage() === 'en' && navigator.language.startsWith('en') ? navigator.language : currentLanguage();

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using one, and the library's list uses one for every row. */
function format(date: Date, options: Intl.DateTimeFormatOptions): string {
  const key = JSON.stringify([locale(), options]);
  if (!dateFormats.has(key)) dateFormats.set(key, new Intl.DateTimeFormat(locale(), options));
  return dateFormats.get(key)!.format(date);
}

/** The local day, as YYYY-MM-DD. */
export const dayIn = (days: number): string => lightFormat(addDays(new Date(), days), 'yyyy-MM-dd');

const daysAgo = (day: string): number => differenceInCalendarDays(new Date(), parseISO(day));

export function formatDate(day: string): string {
  const date = parseISO(day);
  const isNear = date.getFullYear() === new Date().getFullYear() || Math.abs(daysAgo(day)) <= NEAR_DAYS;
  return format(date, {
    month: 'short',
    day: 'numeric',
    ...(isNear ? { weekday: 'short' } : { year: 'numeric' }),
  });
}

export function formatDay(day: string): string {
  const { today, yesterday } = strings().common;
  return [today, yesterday][daysAgo(day)] ?? formatDate(day);
}

export const formatTime = (instant: string): string => format(new Date(instant), { timeStyle: 'short' });

export function formatDuration(ms: number): string {
  const { seconds, minutes, hours } = strings().common;
  if (ms < 59_500) return seconds(Math.round(ms / 1000));
  const whole = Math.round(ms / 60_000);
  return whole < 60 ? minutes(whole) : `${hours(Math.floor(whole / 60))} ${minutes(whole % 60)}`;
}

export const formatPercent = (share: number): string => `${Math.round(share * 100)}%`;

export const languageName = (code: string): string =>
  new Intl.DisplayNames(currentLanguage(), { type: 'language' }).of(code) ?? code;

export function formatBytes(bytes: number): string {
  const [unit, size, maximumFractionDigits] = bytes < 1e9 ? ['megabyte', 1e6, 0] : ['gigabyte', 1e9, 1];
  return (bytes / size).toLocaleString(locale(), { style: 'unit', unit, maximumFractionDigits });
}
