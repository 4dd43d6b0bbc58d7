import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';

export function transcriptCommands(
  assistant: Assistant,
): Handlers<'segments.edit' | 'speakers.rename' | 'voices.list' | 'voices.forget'> {
  const { library, settings, queue } = assistant;
  return {
    'segments.edit': async ({ meetingId, segmentId, text }) => {
      const before = library.segments.get(meetingId, segmentId);
      library.segments.edit(meetingId, segmentId, text);
      const { refreshAfterCorrection } = await import('../jobs/process-meeting.ts');
      queue.watch(refreshAfterCorrection(assistant, meetingId, segmentId, assistant.signal));

      const { glossarySuggestions } = await import('../speech/glossary.ts');
      const known = new Set(settings.get().glossary.map(({ term }) => term));
      return {
        glossarySuggestions: glossarySuggestions(before.text, text).filter((term) => !known.has(term)),
      };
    },
    'speakers.rename': ({ meetingId, from, to }) => library.speakers.identify(meetingId, from, to),
    'voices.list': () => [...new Set(library.voices.known().map(({ name }) => name))],
    'voices.forget': ({ name }) => library.voices.forget(name),
  };
}
