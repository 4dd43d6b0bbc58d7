import { createCommands } from '../../src/main/commands/index.ts';

/** Edits a meeting while it is being made, as its user would. `onSaved` hears of each edit that was confirmed. */
export function typist(assistant, meetingId, onSaved) {
  const core = createCommands(assistant);
  let [typing, userNotes, batches, hasTicked] = [Promise.resolve(), '', 0, false];
  const edit = (command, input, saved) => {
    typing = typing.then(async () => {
      await core[command]({ meetingId, ...input });
      onSaved(saved);
    });
  };
  const type = () => {
    userNotes += `Reminder ${userNotes.length}\n`;
    edit('meetings.update', { change: { userNotes } }, { userNotes });
  };
  const correct = ({ id, text }) => {
    const segment = { id, text: `${text} Indeed.` };
    edit('segments.edit', { segmentId: id, text: segment.text }, { segment });
  };

  assistant.events.on('segments.changed', ({ segments: [first] }) => {
    if (first.edited || batches++ % 3 > 0) return;
    type();
    correct(first);
  });
  assistant.events.on('item.changed', ({ item: { id } }) => {
    if (hasTicked) return;
    hasTicked = true;
    edit('items.update', { itemId: id, change: { owner: 'Ingrid' } }, { item: { id, owner: 'Ingrid' } });
  });
  return {
    type,
    correct,
    rename: (title) => edit('meetings.update', { change: { title } }, { title }),
    finished: () => typing,
  };
}
