import { expect, onTestFinished, test } from 'vitest';
import { Assistant } from '../../src/main/assistant.ts';
import { itemCommands } from '../../src/main/commands/items.ts';
import { scratchFolder } from '../support/folders.ts';

test('the user adds, changes, deletes and restores an item, in its own meeting only', async () => {
  const assistant = new Assistant({ home: scratchFolder() });
  onTestFinished(() => assistant.close());
  const { library } = assistant;
  const commands = itemCommands(assistant);
  const create = () =>
    library.meetings.create({ startedAt: '2027-03-10T09:00:00.000Z', date: '2027-03-10', state: 'ready' }).id;
  const [meetingId, otherId] = [create(), create()];
  const [line] = library.segments.add(meetingId, [
    { startMs: 0, endMs: 900, speaker: 'Ana', text: 'The password is hunter2.' },
  ]);
  const content = {
    kind: 'todo',
    text: 'Change it',
    owner: 'Ana',
    due: null,
    acceptanceCriteria: [],
    modules: [],
    done: false,
  };

  const { id: itemId } = await commands['items.add']({ meetingId, content, evidence: [line.id] });
  await commands['items.update']({ meetingId, itemId, change: { owner: ' ', due: '2027-03-12' } });
  const expected = [
    { origin: 'user', owner: null, due: '2027-03-12', quotes: [{ text: 'The password is ••••.' }] },
  ];
  expect(library.items.list(meetingId)).toMatchObject(expected);

  await expect(commands['items.delete']({ meetingId: otherId, itemId })).rejects.toMatchObject({
    code: 'no-item',
  });
  await expect(
    commands['items.add']({ meetingId: otherId, content, evidence: [line.id] }),
  ).rejects.toMatchObject({ code: 'no-segment' });
  await commands['items.delete']({ meetingId, itemId });
  expect(library.items.list(meetingId)).toEqual([]);
  await commands['items.restore']({ meetingId, itemId });
  expect(library.items.list(meetingId)).toMatchObject(expected);
});
