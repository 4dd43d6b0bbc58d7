import { createCommands } from '../../src/main/commands/index.ts';

const QUERIES = ['checkout', 'passwords', 'Maria', '仓库', '月底', 'canary', 'ledger'];

/** Everything that a library shows its user, asked for as the page asks. */
export async function contentsOf(assistant) {
  const core = createCommands(assistant);
  const { library } = assistant;
  const meetings = library.meetings.list().map(({ id }) => ({
    ...library.meeting(id),
    everyItem: library.items.all(id),
    edits: library.meetings.edits(id),
    exportedFiles: library.exportedFiles.of(id),
    voices: library.voices.of(id).map(({ name, embedding }) => ({ name, start: [...embedding].slice(0, 4) })),
  }));
  return {
    meetings,
    found: Object.fromEntries(QUERIES.map((query) => [query, core['meetings.search']({ query })])),
    jobs: library.jobs.list().map(({ meetingId, task }) => ({ meetingId, work: task.work })),
    knownVoices: await core['voices.list']({}),
    conversation: await core['ask.history']({}),
    profile: await core['ask.profile']({}),
    settings: assistant.settings.get(),
    templates: (await core['templates.list']({})).filter(({ id }) => id === 'retro'),
  };
}
