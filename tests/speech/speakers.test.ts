import { beforeAll, describe, expect, test } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import {
  importAudio,
  loadWhisper,
  recordAudio,
  scratchPlaces,
  startAssistant,
} from '../support/assistant.ts';
import { fromSample, join16, quiet } from '../support/audio.ts';
import { noEvaluationData } from '../support/folders.ts';

beforeAll(loadWhisper);

const turnsOf = ({ segments }) =>
  segments.map(({ speaker }) => speaker).filter((name, at, all) => name !== all[at - 1]);

test('without a speaker model, a call has Me and Others, and a room has no names', async () => {
  const assistant = startAssistant();
  const [near, far] = [fromSample(0, 7), fromSample(7, 13.5)];
  const call = await recordAudio(assistant, join16(near, quiet(6.5)), { system: join16(quiet(7), far) });
  expect(turnsOf(call)).toEqual(['Me', 'Others']);
  expect(turnsOf(await recordAudio(assistant, near, { system: quiet(7) }))).toEqual([null]);
});

describe.skipIf(noEvaluationData)('with the speaker model', () => {
  const start = (settings) => startAssistant({ settings, places: scratchPlaces({ speakers: true }) });

  test('voices on one microphone are told apart, and a name reaches owners, exports and a new transcript', async () => {
    const assistant = start();
    const meeting = await recordAudio(assistant, join16(fromSample(0, 17.5), fromSample(57, 66.2)));
    expect(turnsOf(meeting)).toEqual(['Speaker 1', 'Speaker 2', 'Speaker 1', 'Speaker 3']);

    await createCommands(assistant)['speakers.rename']({
      meetingId: meeting.id,
      from: 'Speaker 2',
      to: 'Dávid',
    });
    const { content } = await assistant.exportMeeting(meeting.id, { format: 'md', transcript: false });
    expect(content).toMatch(/test plan.*Dávid/);

    await assistant.queue.idle();
    await assistant.redo(meeting.id, 'transcript');
    expect(turnsOf(assistant.library.meeting(meeting.id))).toEqual([
      'Speaker 1',
      'Dávid',
      'Speaker 1',
      'Speaker 3',
    ]);
  });

  test.each([true, false])(
    'a named voice is known later only if the user opted in (%s), and until forgotten',
    async (rememberVoices) => {
      const assistant = start({ rememberVoices });
      const commands = createCommands(assistant);
      const first = await importAudio(assistant, fromSample(7, 13.5));
      await commands['speakers.rename']({ meetingId: first.id, from: 'Speaker 1', to: 'David' });
      expect(await commands['voices.list']({})).toEqual(rememberVoices ? ['David'] : []);

      const later = fromSample(42, 57);
      expect(turnsOf(await importAudio(assistant, later))).toEqual([
        'Speaker 1',
        rememberVoices ? 'David' : 'Speaker 2',
      ]);
      await commands['voices.forget']({ name: 'David' });
      expect(turnsOf(await importAudio(assistant, later))).toEqual(['Speaker 1', 'Speaker 2']);
    },
  );
});
