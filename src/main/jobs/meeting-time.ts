import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parseISO } from 'date-fns/parseISO';
import { set } from 'date-fns/set';
import type { MeetingHeader } from '../../shared/meeting.ts';

interface Clues {
  date?: string | undefined;
  startedAt?: string | undefined;
  fileName?: string;
  modified: Date;
}

/** Zoom, Teams and phones put the day in the name, year first; a download loses the file's own date. */
function dayInName(fileName: string): string | undefined {
  const match = /(?<!\d)(20\d\d)([-_.]?)(\d\d)\2(\d\d)(?:(?!\d)|(?=\d{6}(?!\d)))/.exec(fileName);
  const day = match && `${match[1]}-${match[3]}-${match[4]}`;
  return day && isValid(parseISO(day)) ? day : undefined;
}

/** When a meeting took place, from the best clue: a stated day, a stated time, the file's name, the file's date. */
export function meetingTime({
  date,
  startedAt,
  fileName = '',
  modified,
}: Clues): Pick<MeetingHeader, 'date' | 'startedAt'> {
  const moment = startedAt ? new Date(startedAt) : modified;
  const ownDay = format(moment, 'yyyy-MM-dd');
  const day = date ?? (startedAt ? undefined : dayInName(fileName)) ?? ownDay;
  const onThatDay = set(parseISO(day), { hours: moment.getHours(), minutes: moment.getMinutes() });
  // A stated time and day may differ by the time zone in which the meeting was held.
  const agrees =
    day === ownDay || (startedAt && Math.abs(onThatDay.getTime() - moment.getTime()) < 25 * 3_600_000);
  return { date: day, startedAt: (agrees ? moment : onThatDay).toISOString() };
}
