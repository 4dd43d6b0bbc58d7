import type { askCommands as contract } from '../../shared/ask.ts';
import type { Handlers } from '../../shared/contract.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import { meetingTime } from '../jobs/meeting-time.ts';
import { findItems } from '../memory/item-finder.ts';
import { profileOf } from '../memory/profile.ts';

/** More than anyone can have open, and few enough to send to a page at once. */
const MAX_TASKS = 20_000;

export function askCommands(assistant: Assistant): Handlers<keyof typeof contract> {
  const { library, events } = assistant;
  return {
    'ask.start': async (question) => {
      const { id, finished } = (await assistant.agent()).ask(question);
      finished.catch((error: unknown) => events.emit('notice', { level: 'error', ...toProblem(error) }));
      return id;
    },
    'ask.cancel': async () => (await assistant.agent()).cancel(),
    'ask.history': async () => {
      const agent = await assistant.agent();
      agent.warmUp({ isAboutToAsk: true });
      return agent.history();
    },
    'ask.clear': async () => (await assistant.agent()).clear(),
    'ask.profile': (change) => profileOf(library.db, change),
    'tasks.list': () =>
      findItems(
        library.db,
        { today: meetingTime({ modified: new Date() }).date, kinds: ['todo'], status: 'open' },
        MAX_TASKS,
      ),
    'series.open': async ({ meetingId }) => (await assistant.agent()).stillOpen(meetingId),
    'diagnostics.get': async () => (await assistant.agent()).diagnostics(),
    'diagnostics.try': async ({ tool, input }) => (await assistant.agent()).tryTool(tool, input),
  };
}
