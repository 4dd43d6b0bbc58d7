import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { readTranscript } from '../../src/main/formats/read-transcript.ts';
import { fakeModel, meetingWith } from './support.ts';

const SCENARIOS = join(import.meta.dirname, '../../bench/scenarios');
const TASK = "Ana: I'll send the contract by Friday.";
const VAGUE = [
  'Ana: Our van keeps breaking down and was towed twice.',
  "Ben: I'll get prices for that by Friday.",
];
const never = () => new Promise(() => {});
const outline = ({ items }) =>
  items
    .filter(({ confidence }) => confidence >= 0.9)
    .map(({ kind, text, owner, due }) => ({ kind, text, owner, due }));

describe('live notes', () => {
  test('show a task, a title and a summary during the silence after it', async () => {
    const meeting = meetingWith(TASK);
    const notes = meeting.start({ urgency: 'live' });
    notes.update();
    await sleep(100);
    expect(meeting.get().items).toEqual([]);
    meeting.wait(15_000);
    notes.update();
    await vi.waitFor(() =>
      expect(meeting.get()).toMatchObject({
        items: [{ owner: 'Ana' }],
        title: 'Contract',
        summary: expect.stringContaining('1 task'),
      }),
    );
    await notes.finish();
    expect(meeting.get().items).toHaveLength(1);
  });

  test.each(readdirSync(SCENARIOS).filter((name) => /^(en-payroll|zh-nianhui)\.vtt/.test(name)))(
    'hold the same sure items as an import: %s',
    async (name) => {
      const [{ segments }] = await readTranscript(join(SCENARIOS, name));
      const [live, imported] = [meetingWith(), meetingWith()];
      const notes = live.start({ urgency: 'live' });
      for (const segment of segments) {
        live.library.segments.add(live.id, [segment]);
        notes.update();
        await sleep(5);
      }
      await notes.finish();
      imported.library.segments.add(imported.id, segments);
      const sure = outline(await imported.note());
      expect(sure.length).toBeGreaterThan(2);
      expect(live.get().items).toEqual(
        expect.arrayContaining(sure.map((item) => expect.objectContaining(item))),
      );
      expect(live.get().items.length).toBeLessThanOrEqual(imported.get().items.length + 1);
    },
  );

  test('take a line that arrives after a later one, and follow a rename', async () => {
    const meeting = meetingWith();
    const notes = meeting.start({ urgency: 'live' });
    const add = (startMs, speaker, text) =>
      meeting.library.segments.add(meeting.id, [{ startMs, endMs: startMs + 2000, speaker, text }]);
    add(3000, 'Speaker 2', 'Sure, by Friday.');
    notes.update();
    await sleep(50);
    add(0, 'Speaker 1', 'Could you renew the lease?');
    meeting.library.speakers.rename(meeting.id, 'Speaker 2', 'Ben');
    await notes.finish();
    expect(meeting.get().items).toMatchObject([
      { text: 'Renew the lease.', owner: 'Ben', due: '2027-03-12' },
    ]);
  });

  test('do not wait for a model that is still downloading', async () => {
    const notes = await meetingWith(TASK).note({ urgency: 'live', model: never });
    expect(notes).toMatchObject({
      items: [{ owner: 'Ana' }],
      notesAuthor: { by: 'built-in', reason: 'no-model' },
    });
  });

  test('are finished by the built-in writer when the model hangs', async () => {
    const notes = await meetingWith(VAGUE).note({ urgency: 'live', model: fakeModel(never).model });
    expect(notes).toMatchObject({
      items: [{ owner: 'Ben', origin: 'rules' }],
      notesAuthor: { by: 'built-in', reason: 'model-failed' },
    });
  });
});

describe('an interrupted run', () => {
  test.each([true, false])('rejects, and the next goes on with no duplicates (timed: %s)', async (timed) => {
    const meeting = meetingWith();
    meeting.say([TASK, "Ben: I'll book the venue tomorrow.", "Cy: I'll order the badges by Monday."], {
      timed,
    });
    const stop = new AbortController();
    meeting.events.on('item.changed', ({ item }) => item.owner === 'Ben' && stop.abort());
    await expect(meeting.note({ signal: stop.signal })).rejects.toMatchObject({ name: 'AbortError' });
    expect(meeting.get().items).toHaveLength(2);
    await meeting.note();
    expect((await meeting.note()).items.map(({ owner }) => owner)).toEqual(['Ana', 'Ben', 'Cy']);
  });

  test('rejects when the library cannot be written', async () => {
    const meeting = meetingWith(TASK);
    meeting.library.db.pragma('query_only = ON');
    await expect(meeting.note()).rejects.toThrow(/readonly/);
  });
});
