import { onTestFinished } from 'vitest';
import { Events } from '../../src/main/events.ts';
import { Library } from '../../src/main/memory/library.ts';
import { refreshNotes, startNotes } from '../../src/main/notes/note-taker.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { scratchFolder } from '../support/folders.ts';

export const LINE_MS = 5000;

/** A meeting on Wednesday 10 March 2027. Lines are "Speaker: words", five seconds each. */
export function meetingWith(script = '', header = {}) {
  const events = new Events();
  const library = new Library(scratchFolder(), events);
  onTestFinished(() => library.close());
  const { id } = library.meetings.create({
    startedAt: '2027-03-10T09:00:00.000Z',
    date: '2027-03-10',
    state: 'processing',
    ...header,
  });
  let clock = 0;
  const options = (more) => ({
    library,
    meetingId: id,
    settings: DEFAULT_SETTINGS,
    model: async () => null,
    urgency: 'import',
    signal: new AbortController().signal,
    ...more,
  });
  const meeting = {
    id,
    library,
    events,
    say(lines, { timed = true } = {}) {
      const spoken = (Array.isArray(lines) ? lines : lines.split('\n'))
        .map((line) => line.trim())
        .filter(Boolean);
      return library.segments.add(
        id,
        spoken.map((line) => {
          const [, speaker = null, text] = /^(?:([^:：]{1,20}): )?(.*)$/.exec(line);
          clock += LINE_MS;
          return {
            speaker,
            text,
            startMs: timed ? clock - LINE_MS : null,
            endMs: timed ? clock - 500 : null,
          };
        }),
      );
    },
    wait(ms) {
      clock += ms;
      library.meetings.update(id, { transcribedMs: clock });
    },
    start: (more) => startNotes(options(more)),
    async note(more) {
      await meeting.start(more).finish();
      return meeting.get();
    },
    async correct(segmentId, text) {
      library.segments.edit(id, segmentId, text);
      await refreshNotes(options({ segmentId }));
      return meeting.get();
    },
    get: () => library.meeting(id),
  };
  meeting.say(script);
  return meeting;
}

export const notesOf = (script, more) => meetingWith(script).note(more);
export const itemsOf = async (script, more) => (await notesOf(script, more)).items;

/** A model whose notes come from `answer(lastMessage, request)`. It has no opinion on what matters. */
export function fakeModel(answer, more = {}) {
  const requests = [];
  const model = {
    name: 'Fake',
    languages: null,
    remoteHost: null,
    contextTokens: 2048,
    countTokens: async (text) => text.length,
    async generate(request) {
      requests.push(request);
      if (!request.field) return { text: '', complete: true };
      const note = await answer(request.messages.at(-1).content, request);
      return typeof note === 'string' ? { text: JSON.stringify({ note }), complete: true } : note;
    },
    ...more,
  };
  return { requests, model: async () => model };
}
