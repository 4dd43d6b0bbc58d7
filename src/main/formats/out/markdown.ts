import { formatClock } from '../../../shared/clock.ts';
import type { Meeting } from '../../../shared/meeting.ts';
import type { TranscribedMeeting } from '../transcript.ts';
import { escapeInline, escapeLineStart, hasLink } from './markdown-text.ts';
import {
  notesOutline,
  participants,
  transcriptOutline,
  type Block,
  type Entry,
  type Outline,
  type OutlineOptions,
  type Run,
} from './outline.ts';
import { oneLine } from './plain.ts';

const MARKS = { name: '**', doubt: '*', time: '`' };

export function writeMarkdown(meeting: Meeting, options: OutlineOptions): string {
  const outline = notesOutline(meeting, options);
  return `${frontMatter(meeting, outline.title)}\n\n${body(outline)}`;
}

export const writeTranscriptMarkdown = (meeting: TranscribedMeeting): string =>
  body(transcriptOutline(meeting));

const body = ({ blocks }: Outline): string => `${blocks.map(block).join('\n\n')}\n`;

/** Obsidian and GitHub make links of properties, where nothing can be escaped: such a value appears only below. */
function frontMatter({ id, date, durationMs, segments, tags }: Meeting, title: string): string {
  // A JSON string is also a YAML string, and never turns into a number, a date or a list.
  const quoted = (values: string[]): string[] =>
    values.filter((value) => !hasLink(value)).map((value) => JSON.stringify(oneLine(value)));
  const scalar = (key: string, value: string): string[] => quoted([value]).map((text) => `${key}: ${text}`);
  const sequence = (key: string, values: string[]): string[] =>
    quoted(values).length > 0 ? [`${key}: [${quoted(values).join(', ')}]`] : [];
  return [
    '---',
    ...scalar('title', title),
    `date: ${date}`,
    ...(durationMs ? scalar('duration', formatClock(durationMs)) : []),
    ...sequence('participants', participants(segments)),
    // Obsidian's tags hold no spaces.
    ...sequence(
      'tags',
      tags.map((tag) => oneLine(tag).replaceAll(' ', '-')),
    ),
    ...scalar('jiyao', id),
    '---',
  ].join('\n');
}

function block(content: Block): string {
  switch (content.type) {
    case 'title':
      return `# ${inline(content.runs)}`;
    case 'heading':
      return `## ${inline(content.runs)}`;
    case 'paragraph':
      return line(content.runs);
    case 'aside':
      return `*${inline(content.runs)}*`;
    case 'list':
      return content.entries.map(entry).join('\n');
    case 'typed':
      return fenced(content.lines.join('\n'));
  }
}

function entry({ done, runs, quote, details }: Entry): string {
  const box = done === undefined ? '' : `[${done ? 'x' : ' '}] `;
  return [
    `- ${box}${line(runs)}`,
    ...details.map((detail) => `  - ${line(detail)}`),
    ...(quote ? [`  > ${line(quote)}`] : []),
  ].join('\n');
}

const line = (runs: Run[]): string => escapeLineStart(inline(runs));

function inline(runs: Run[]): string {
  const paragraph = runs.map(({ text }) => text).join('');
  // Neighbours are escaped as one text, because markup can span them.
  const merged: Run[] = [];
  for (const run of runs) {
    const last = merged.at(-1);
    if (last && !last.style && !run.style) last.text += run.text;
    else merged.push({ ...run });
  }
  return merged
    .map(({ text, style }) => {
      const mark = style ? MARKS[style] : '';
      return mark + escapeInline(text, paragraph) + mark;
    })
    .join('');
}

/** The one construct that shows every character and line break as it was typed. */
function fenced(text: string): string {
  const fence = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length < longest.length ? longest : `${run}\``),
    '```',
  );
  return `${fence}text\n${text}\n${fence}`;
}
