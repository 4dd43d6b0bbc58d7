import type { Handlers } from '../../shared/contract.ts';
import { JiyaoError } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import type { Library } from '../memory/library.ts';

type Names =
  `segments.${'edit' | 'attribute'}` | `speakers.${'rename' | 'split'}` | `voices.${'list' | 'forget'}`;

export const knownVoiceNames = ({ voices }: Library): string[] => [
  ...new Set(voices.known().map(({ name }) => name)),
];

export function transcriptCommands(assistant: Assistant): Handlers<Names> {
  const { library, settings, queue } = assistant;

  async function refreshNotes(meetingId: string, segmentId: number): Promise<void> {
    const { refreshAfterCorrection } = await import('../jobs/process-meeting.ts');
    queue.watch(refreshAfterCorrection(assistant, meetingId, segmentId, assistant.signal));
  }

  return {
    'segments.edit': async ({ meetingId, segmentId, text }) => {
      const before = library.segments.get(meetingId, segmentId);
      library.segments.edit(meetingId, segmentId, text);
      await refreshNotes(meetingId, segmentId);

      const { glossarySuggestions } = await import('../speech/glossary.ts');
      const known = new Set(settings.get().glossary.map(({ term }) => term));
      return {
        glossarySuggestions: glossarySuggestions(before.text, text).filter((term) => !known.has(term)),
      };
    },
    'segments.attribute': ({ meetingId, segmentId, speaker }) => {
      // While a transcript grows, its voices are still being told apart.
      if (library.meetings.get(meetingId).state !== 'ready')
        throw new JiyaoError('busy', 'Speakers of single lines can be changed once the meeting is finished.');
      library.atomically(() => {
        // Marked as the user's, so that a new transcription keeps it.
        library.segments.edit(meetingId, segmentId, library.segments.get(meetingId, segmentId).text);
        library.segments.setSpeaker(meetingId, [segmentId], speaker);
      });
      return refreshNotes(meetingId, segmentId);
    },
    'speakers.split': ({ meetingId, name, ...owned }) => library.speakers.assign(meetingId, owned, name),
    'speakers.rename': ({ meetingId, from, to }) => library.speakers.identify(meetingId, from, to),
    'voices.list': () => knownVoiceNames(library),
    'voices.forget': ({ name }) => library.voices.forget(name),
  };
}
