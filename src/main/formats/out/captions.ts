import { JiyaoError } from '../../../shared/errors.ts';
import { withSpeaker, type Spoken } from '../../../shared/meeting.ts';
import type { TranscribedMeeting } from '../transcript.ts';
import { oneLine } from './plain.ts';

const READING_MS_PER_CHARACTER = 70;

interface Cue {
  startMs: number;
  endMs: number;
  lines: Spoken[];
}

/** Lines with no time of their own share the cue before them, and a cue with no end stays until the next. */
function toCues({ title, segments, durationMs }: TranscribedMeeting): Cue[] {
  const spoken = segments.filter(({ text }) => oneLine(text));
  if (spoken.length > 0 && spoken.every(({ startMs }) => startMs === null)) {
    const name = oneLine(title) || 'This transcript';
    throw new JiyaoError('untimed', `${name} has no timestamps, which captions need. Choose another format.`);
  }
  const groups: Spoken[][] = [];
  for (const line of spoken) {
    if (line.startMs === null && groups.length > 0) groups.at(-1)!.push(line);
    else groups.push([line]);
  }
  return groups.map((lines, index) => {
    const startMs = lines[0]!.startMs ?? 0;
    const readMs = lines.reduce((total, { text }) => total + text.length * READING_MS_PER_CHARACTER, 1000);
    const ends = [lines[0]!.endMs, groups[index + 1]?.[0]!.startMs, durationMs];
    return { startMs, endMs: ends.find((end) => (end ?? 0) > startMs) ?? startMs + readMs, lines };
  });
}

function timing({ startMs, endMs }: Cue, decimal: string): string {
  const pad = (value: number, length = 2): string => String(Math.floor(value)).padStart(length, '0');
  const clock = (ms: number): string =>
    `${pad(ms / 3_600_000)}:${pad((ms / 60_000) % 60)}:${pad((ms / 1000) % 60)}${decimal}${pad(ms % 1000, 3)}`;
  return `${clock(startMs)} --> ${clock(endMs)}`;
}

export function writeVtt(meeting: TranscribedMeeting): string {
  const escape = (text: string): string =>
    oneLine(text)
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;')
      .replaceAll('{\\', '&#123;\\');
  const line = ({ speaker, text }: Spoken): string =>
    speaker ? `<v ${escape(speaker)}>${escape(text)}</v>` : escape(text);
  const cues = toCues(meeting).map((cue) => [timing(cue, '.'), ...cue.lines.map(line)].join('\n'));
  return `${['WEBVTT', ...cues].join('\n\n')}\n`;
}

export function writeSrt(meeting: TranscribedMeeting): string {
  // SRT has no escapes. An invisible word joiner keeps a player from seeing a tag, an entity or a timing.
  const defuse = (text: string): string =>
    text.replaceAll(/<(?=\S)|\{(?=\\|\w:)|&(?=#?\w+;)|-(?= ?>)/g, '$&\u2060');
  const line = (spoken: Spoken): string => defuse(oneLine(withSpeaker(spoken)));
  return toCues(meeting)
    .map((cue, index) => `${[index + 1, timing(cue, ','), ...cue.lines.map(line)].join('\n')}\n\n`)
    .join('');
}
