import { onTestFinished, vi } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { scratchFolder } from '../support/folders.ts';
import { fillLibrary } from './library.ts';

/** A Wednesday. */
export const TODAY = '2027-03-17';

/** An assistant over the known library, whose user is Ana. `model` stands in for the language model. */
export async function asking({ model = null, myName = 'Ana' } = {}) {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(`${TODAY}T12:00`) });
  const assistant = createAssistant({ home: scratchFolder(), modelFolder: scratchFolder() });
  onTestFinished(() => assistant.close().finally(() => vi.useRealTimers()));
  assistant.settings.update({ myName });
  if (model) assistant.languageModel = async () => model;
  const ids = fillLibrary(assistant.library, TODAY);
  const agent = await assistant.agent();
  const ask = async (text, meetingId = null, intent = undefined) =>
    (await agent.ask({ text, meetingId, intent }).finished).turn;
  return { assistant, agent, ask, ids, library: assistant.library };
}

/** The first cell of each row in an answer's tables. */
export const rows = ({ blocks }) =>
  blocks
    .flatMap((block) => block.blocks ?? [block])
    .flatMap((block) => block.rows?.map(({ cells }) => cells[0]) ?? []);

/** A model that says `answer` word by word, counts a token for every four characters, and keeps its prompts. */
export function modelSaying(answer, more = {}) {
  const prompts = [];
  return {
    prompts,
    languages: null,
    remoteHost: null,
    contextTokens: 8192,
    countTokens: async (text) => Math.ceil(text.length / 4),
    async generate({ messages, onText }) {
      prompts.push(messages.map(({ content }) => content).join('\n'));
      for (const piece of answer.split(/(?= )/)) onText?.(piece);
      return { text: answer, complete: true };
    },
    ...more,
  };
}
