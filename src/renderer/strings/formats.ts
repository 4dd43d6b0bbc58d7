import { currentLanguage, strings } from './index.ts';

const DAY_MS = 24 * 60 * 60_000;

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

const localMidnight = (day: string): Date => new Date(`${day}T00:00`);

export function formatDate(day: string): string {
  const date = localMidnight(day);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return format(date, { weekday: year ? undefined : 'short', month: 'short', day: 'numeric', year });
}

export function formatDay(day: string): string {
  const daysAgo = Math.round((new Date().setHours(0, 0, 0, 0) - localMidnight(day).getTime()) / DAY_MS);
  const { today, yesterday } = strings().common;
  return [today, yesterday][daysAgo] ?? formatDate(day);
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
