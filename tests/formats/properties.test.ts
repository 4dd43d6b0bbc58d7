import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportMeeting, exportTranscript } from '../../src/main/formats/export.ts';
import { readLayout } from '../../src/main/formats/in/layouts.ts';
import { readTranscript } from '../../src/main/formats/read-transcript.ts';
import { templateFor } from '../../src/main/notes/templates.ts';
import { formatClock } from '../../src/shared/clock.ts';
import { Spoken } from '../../src/shared/meeting.ts';
import { scratchFolder } from '../support/folders.ts';
import { meeting } from './meetings.ts';

const holds = (property, numRuns) => fc.assert(property, { seed: 9, numRuns });
const rows = (segments) => segments.map(({ startMs, speaker, text }) => [startMs, speaker, text]);

const WORDS = [
  'we',
  'ship',
  'Friday',
  'R&D',
  '<5%',
  'a<b',
  '3',
  '10:30',
  'café',
  '上线',
  '好的',
  '👍',
  '"so"',
  '(ok)',
];
const sentence = fc
  .array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 12 })
  .map((words) => `Then ${words.join(' ')} too.`);
const turns = fc
  .array(
    fc.record({
      speaker: fc.constantFrom(
        'Ana',
        'Bo Li',
        'Zoë van Dijk',
        '张三',
        'Speaker 2',
        '说话人 1',
        'O’Neil, Pat',
      ),
      text: sentence,
      seconds: fc.integer({ min: 1, max: 2000 }),
    }),
    { minLength: 2, maxLength: 12 },
  )
  .map((list) => {
    let at = 0;
    return list.map(({ seconds, ...said }, id) => ({
      ...said,
      id,
      startMs: at,
      endMs: (at += seconds * 1000),
    }));
  });

const full = (ms) => new Date(ms).toISOString().slice(11, 19);
const each = (line) => (segments) => segments.map(line).join('\n');
const LAYOUTS = {
  WebVTT: (segments) => exportTranscript({ title: '', segments }, 'vtt'),
  SRT: (segments) => exportTranscript({ title: '', segments }, 'srt'),
  'Google Meet': each(({ startMs, speaker, text }) => `${full(startMs)}\n\n${speaker}: ${text}`),
  Otter: each(({ startMs, speaker, text }) => `${speaker}  ${formatClock(startMs)}\n${text}\n`),
  Feishu: each(({ startMs, speaker, text }) => `${speaker} ${formatClock(startMs)}\n${text}\n`),
  'Tencent Meeting': each(({ startMs, speaker, text }) => `${speaker}(${full(startMs)}): ${text}`),
  'timed lines': each(({ startMs, speaker, text }) => `[${full(startMs)}] ${speaker}：${text}`),
};

test.each(Object.entries(LAYOUTS))('any conversation written as %s is read as it was said', (_, write) =>
  holds(
    fc.asyncProperty(turns, fc.constantFrom('\n', '\r\n'), async (segments, lineEnd) => {
      const transcript = await readLayout(write(segments).replaceAll('\n', lineEnd));
      expect(rows(transcript.segments)).toEqual(rows(segments));
    }),
    100,
  ),
);

test('a transcript without times gets none', () =>
  holds(
    fc.asyncProperty(turns, async (segments) => {
      const transcript = await readLayout(each(({ speaker, text }) => `${speaker}: ${text}`)(segments));
      expect(rows(transcript.segments)).toEqual(rows(segments.map((line) => ({ ...line, startMs: null }))));
    }),
    100,
  ));

const edits = fc.array(
  fc.record({
    at: fc.nat(),
    remove: fc.oneof(fc.nat(3), fc.nat(300)),
    insert: fc.oneof(
      fc.uint8Array({ maxLength: 4 }),
      fc
        .constantFrom('\n', ':', '-->', '<v ', '</v>', '&#', '99', '"', '{', 'null', '（')
        .map((text) => Buffer.from(text)),
    ),
  }),
  { minLength: 1, maxLength: 4 },
);

test.each(['vtt', 'srt', 'json', 'docx'])(
  'a damaged %s file is read, or refused in one line',
  async (format) => {
    const path = join(scratchFolder(), `damaged.${format}`);
    const template = templateFor(scratchFolder(), 'general');
    const whole = Buffer.from(await exportMeeting(meeting(), { format, template, transcript: true }));
    const apply = (bytes, { at, remove, insert }) => {
      const start = at % (bytes.length + 1);
      return Buffer.concat([bytes.subarray(0, start), insert, bytes.subarray(start + remove)]);
    };
    await holds(
      fc.asyncProperty(edits, async (list) => {
        writeFileSync(path, list.reduce(apply, whole));
        await readTranscript(path).then(
          ([{ segments }]) => Spoken.array().parse(segments),
          (error) =>
            expect(error).toMatchObject({ code: 'bad-transcript', message: expect.stringMatching(/^.+$/) }),
        );
      }),
      format === 'docx' ? 40 : 150,
    );
  },
);
