import type { Transcript } from '../transcript.ts';

/** The lines above the first words: a title, a date, the attendees. */

const TITLE = /^(?:title|subject|topic|meeting(?: title| name)?|(?:会议)?(?:主题|标题|名称))\s*[:：]\s*/i;
const FIELD =
  /^(?:date|time|when|duration|location|attendees|participants|present|keywords|summary keywords|source|(?:exported|generated|created|recorded)(?: on| by| at)?|(?:会议|录制|开始)?(?:日期|时间|时长|地点)|参会人员?|与会者|关键词|关键字)\s*(?:[:：]|$)/i;
const DIVIDER = /^(?:(?:transcript|文字记录|转写内容|会议记录)\s*[:：]?|[-=_*]{3,})$/i;
/** Only spellings that name one day: 01/02/2027 does not. */
const DAY =
  /\d{4} ?[-/.年] ?\d{1,2} ?[-/.月] ?\d{1,2} ?日?|(?:\d{1,2}(?:st|nd|rd|th)? )?\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?(?: \d{1,2}(?:st|nd|rd|th)?)?,? \d{4}/i;

/** Feishu's `1小时 2分钟 3秒` and Teams' `1h 2m 3s`, at the end of a line. */
const DURATION = /(?:^|\|) ?(?:(\d{1,2}) ?(?:h|小时) ?)?(\d{1,3}) ?(?:m|分钟?)(?: ?(\d{1,2}) ?[s秒])?$/;

/** A line that describes the meeting, however much it looks like `Name: text` or `Name 10:30`. */
export const describesMeeting = (line: string, beforeColon: string): boolean =>
  TITLE.test(line) || FIELD.test(line) || DIVIDER.test(line) || DAY.test(beforeColon);

/** What is neither title nor date stays with the meeting, as its notes. */
export async function readPreface(lines: string[]): Promise<Omit<Transcript, 'segments'>> {
  const kept = lines.filter((line) => !DIVIDER.test(line));
  const [first = ''] = kept;
  const isTitle = first.length <= 200 && !FIELD.test(first) && !/^(?:\p{L}+, )?$/u.test(first.split(DAY)[0]!);
  const titleLine = kept.find((line) => TITLE.test(line)) ?? (isTitle ? first : undefined);
  const title = titleLine?.replace(TITLE, '').replace(/^#+ | [-–] Transcript$/gi, '');
  const userNotes = kept.filter((line) => line !== titleLine).join('\n');
  const [, hours = 0, minutes, seconds = 0] = kept.map((line) => DURATION.exec(line)).find(Boolean) ?? [];
  const dateLine = kept.find((line) => DAY.test(line));
  return {
    ...(title && { title }),
    ...(minutes && { durationMs: (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) * 1000 }),
    ...(userNotes && { userNotes }),
    ...(dateLine && (await readDate(dateLine))),
  };
}

async function readDate(line: string): Promise<Pick<Transcript, 'date' | 'startedAt'>> {
  const chrono = await import('chrono-node');
  const { 0: day, index } = DAY.exec(line)!;
  // Respelled so that the English parser reads the Chinese forms too.
  const spelled = /^\d{4}/.test(day) ? day.match(/\d+/g)!.join('/') : day;
  const rest = line.slice(index + day.length, index + day.length + 40);
  const time = rest.replace(
    /^\s*(上午|下午|晚上)\s*([\d:]+)/,
    (_, half, clock) => ` ${clock} ${half === '上午' ? 'AM' : 'PM'}`,
  );
  const start = chrono.strict.parse(`${spelled} ${time}`)[0]?.start;
  if (!start?.isCertain('day')) return {};
  const part = (unit: 'month' | 'day'): string => String(start.get(unit)).padStart(2, '0');
  const date = `${start.get('year')}-${part('month')}-${part('day')}`;
  return start.isCertain('hour') ? { date, startedAt: start.date().toISOString() } : { date };
}
