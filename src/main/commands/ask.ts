import type { askCommands as contract } from '../../shared/ask.ts';
import type { Handlers } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import { meetingTime } from '../jobs/meeting-time.ts';
import { profileOf } from '../memory/conversation.ts';
import { findItems } from '../memory/item-finder.ts';

/** More than anyone can have open, and few enough to send to a page at once. */
const MAX_TASKS = 20_000;

export function askCommands(assistant: Assistant): Handlers<keyof typeof contract> {
  const { library, events } = assistant;
  // Loaded and run once now, so that neither the first question nor the first hotkey waits for it.
  const loaded = assistant.agent();
  void loaded.then((agent) => agent.warmUp());
  return {
    'ask.start': async (question) => {
      const { id, finished } = (await loaded).ask(question);
      finished.catch((error: unknown) => events.emit('notice', { level: 'error', ...toProblem(error) }));
      return id;
    },
    'ask.cancel': async () => (await loaded).cancel(),
    'ask.history': async () => (await loaded).history(),
    'ask.clear': async () => (await loaded).clear(),
    'ask.profile': (change) => profileOf(library.db, change),
    'tasks.list': () =>
      findItems(
        library.db,
        { today: meetingTime({ modified: new Date() }).date, kinds: ['todo'], status: 'open' },
        MAX_TASKS,
      ),
    'series.open': async ({ meetingId }) => (await loaded).stillOpen(meetingId),
    'diagnostics.get': async () => (await loaded).diagnostics(),
    'diagnostics.try': async ({ tool, input }) => (await loaded).tryTool(tool, input),
  };
}
