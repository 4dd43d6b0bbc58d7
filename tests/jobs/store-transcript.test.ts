import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exportMeeting, exportTranscript } from '../../src/main/formats/export.ts';
import { readTranscript } from '../../src/main/formats/read-transcript.ts';
import { storeTranscript } from '../../src/main/jobs/store-transcript.ts';
import { ItemKind } from '../../src/shared/item.ts';
import { item, meeting, openLibrary, read, saved, segment, store } from '../formats/meetings.ts';

const WHEN = { startedAt: '2027-03-10T09:00:00.000Z', date: '2027-03-10', language: null };
const json = (content) => exportMeeting(content, { format: 'json' });

/** With each segment id replaced by its position, since a library gives ids of its own. */
function comparable({ segments, items, topics, ...header }) {
  const position = (id) => segments.findIndex((line) => line.id === id);
  const cited = (citing) => ({ ...citing, segmentId: position(citing.segmentId) });
  return {
    ...header,
    id: undefined,
    topics: topics.map(cited),
    segments: segments.map((line) => ({ ...line, id: undefined })),
    items: items.map((one) => ({
      ...one,
      id: undefined,
      evidence: one.evidence.map(position),
      quotes: one.quotes.map(cited),
    })),
  };
}

test('any meeting comes back whole from its JSON', async () => {
  const { library } = openLibrary();
  const text = fc.string({
    unit: fc.oneof(
      fc.constantFrom(...'"\\\n{}会 a'),
      fc.string({ unit: 'grapheme', minLength: 1, maxLength: 1 }),
    ),
    minLength: 1,
  });
  const texts = fc.array(text, { maxLength: 2 });
  const anyMeeting = fc.record({
    header: fc.record({
      title: text,
      summary: text,
      userNotes: text,
      tags: texts,
      private: fc.boolean(),
      template: text,
    }),
    isTimed: fc.boolean(),
    lines: fc.array(
      fc.record({
        speaker: fc.option(text),
        text,
        edited: fc.boolean(),
        channel: fc.constantFrom('mic', 'system', null),
      }),
      { minLength: 1 },
    ),
    items: fc.array(
      fc.record({
        kind: fc.constantFrom(...ItemKind.options),
        text,
        owner: fc.option(text.map((name) => `A${name}a`)),
        due: fc.constantFrom('2027-03-12', null),
        acceptanceCriteria: texts,
        modules: texts,
        done: fc.boolean(),
        edited: fc.boolean(),
        confidence: fc.double({ min: 0, max: 1, noNaN: true }),
        history: fc.array(fc.record({ text, owner: fc.option(text), due: fc.constant(null) }), {
          maxLength: 2,
        }),
      }),
      { maxLength: 4 },
    ),
  });
  const property = fc.asyncProperty(anyMeeting, async ({ header, isTimed, lines, items }) => {
    const segments = lines.map((line, index) => ({
      ...segment(index + 1, isTimed ? index * 1000 : null),
      ...line,
    }));
    const original = meeting({
      ...header,
      segments,
      items: items.map((one) => item('todo', '', segments.at(-1), one)),
    });
    const id = store(library, await read('a.json', await json(original)));
    expect(comparable(library.meeting(id))).toEqual(comparable(original));
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test('a file holds meetings a line, in an array or indented', async () => {
  const [first, second] = [meeting({ title: 'One' }), meeting({ title: 'Two' })];
  const titles = async (content) =>
    (await readTranscript(saved('a.json', content))).map(({ title }) => title);
  expect(await titles(`${await json(first)}\r\n${await json(second)}`)).toEqual(['One', 'Two']);
  expect(await titles(JSON.stringify([first, second]))).toEqual(['One', 'Two']);
  expect(await titles(JSON.stringify(first, null, 2))).toEqual(['One']);
});

test('items that give only segment ids get their quotes', async () => {
  const { library } = openLibrary();
  const content = {
    segments: [{ id: 7, text: 'I will test it.' }],
    items: [{ kind: 'todo', text: 'Test it', evidence: [7] }],
  };
  const { meetingId, hasNotes } = storeTranscript(
    library,
    await read('a.json', JSON.stringify(content)),
    WHEN,
  );
  expect(hasNotes).toBe(true);
  expect(library.meeting(meetingId)).toMatchObject({
    state: 'ready',
    items: [{ quotes: [{ text: 'I will test it.' }] }],
  });
});

test('a bare transcript awaits its notes, which keep the title that the file gave', async () => {
  const { library } = openLibrary();
  const { id, title, language, durationMs, segments } = meeting();
  const transcript = await read(
    'a.json',
    exportTranscript({ id, title, language, durationMs, segments }, 'json'),
  );
  const { meetingId, hasNotes } = storeTranscript(library, transcript, WHEN);
  expect(hasNotes).toBe(false);
  expect(library.meetings.update(meetingId, { title: 'Generated' })).toMatchObject({
    title,
    language,
    state: 'processing',
  });
});

test('a failure leaves nothing half-made', () => {
  const { library } = openLibrary();
  const broken = meeting({ segments: [...meeting().segments, segment(9, 0, 'Ana', null)] });
  expect(() => store(library, broken)).toThrow();
  expect(library.meetings.list()).toEqual([]);
});
