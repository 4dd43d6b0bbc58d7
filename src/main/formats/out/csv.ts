import { stringify } from 'csv-stringify/sync';
import { formatClock } from '../../../shared/clock.ts';
import { withSpeaker, type Meeting } from '../../../shared/meeting.ts';
import { oneLine } from './plain.ts';

/** Jira's importer knows the first five by name. */
const COLUMNS = [
  'Summary',
  'Assignee',
  'Due Date',
  'Status',
  'Description',
  'Meeting',
  'Meeting Date',
  'Time',
];

/** The todos of any number of meetings, as one table. */
export function writeCsv(meetings: Pick<Meeting, 'title' | 'date' | 'items'>[]): string {
  const rows = meetings.flatMap(({ title, date, items }) =>
    items
      .filter(({ kind }) => kind === 'todo')
      .map(({ text, owner, due, done, quotes: [quote] }) => {
        const said = quote ? withSpeaker(quote) : '';
        const time = typeof quote?.startMs === 'number' ? withHours(formatClock(quote.startMs)) : '';
        return [text, owner ?? '', due ?? '', done ? 'Done' : 'To Do', said, title, date, time].map(oneLine);
      }),
  );
  // Excel reads UTF-8 only behind a byte-order mark, and splits at semicolons in many countries unless they are quoted.
  return stringify([COLUMNS, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    escape_formulas: true,
    quoted_match: ';',
  });
}

/** A spreadsheet takes 04:07 for hours and minutes. */
const withHours = (clock: string): string => (clock.length > 5 ? clock : `0:${clock}`);
