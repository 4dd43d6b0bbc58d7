import { assign, createActor, fromPromise, setup, waitFor } from 'xstate';
import type { Monitor } from './monitor.ts';

/** One request on its way through the machine: a question, or the clipboard's text. */
export interface Errand {
  /** False when the user must be asked back. */
  analyze(): Promise<boolean>;
  clarify(): void;
  callTools(): Promise<void>;
  /** Shows what code can say by itself. */
  processResult(): void;
  /** Adds the language model's words, where there is one. */
  respond(): Promise<void>;
  /** A cancellation comes here too, as the abort of the errand's signal. */
  handleError(error: unknown): void;
}

const work = <Output>(
  step: (errand: Errand, error: unknown) => Output,
): ReturnType<typeof fromPromise<Awaited<Output>, Context>> =>
  fromPromise(
    async ({ input }: { input: Context }): Promise<Awaited<Output>> => await step(input.errand, input.error),
  );

interface Context {
  errand: Errand;
  error?: unknown;
}

const machine = setup({
  types: { context: {} as Context, input: {} as Errand, events: {} as { type: 'request' } },
  actions: { keepError: assign((_, { error }: { error: unknown }) => ({ error })) },
  actors: {
    analyze: work((errand) => errand.analyze()),
    clarify: work((errand) => errand.clarify()),
    callTools: work((errand) => errand.callTools()),
    processResult: work((errand) => errand.processResult()),
    respond: work((errand) => errand.respond()),
    handleError: work((errand, error) => errand.handleError(error)),
  },
});

const input = ({ context }: { context: Context }): Context => context;
const onError = {
  target: 'handlingError',
  actions: { type: 'keepError', params: ({ event }: { event: { error: unknown } }) => event },
} as const;

const agentMachine = machine.createMachine({
  id: 'agent',
  context: ({ input: errand }) => ({ errand }),
  initial: 'idle',
  states: {
    idle: { on: { request: 'analyzing' } },
    analyzing: {
      invoke: {
        src: 'analyze',
        input,
        onDone: [{ guard: ({ event }) => event.output, target: 'toolCalling' }, { target: 'clarifying' }],
        onError,
      },
    },
    clarifying: { invoke: { src: 'clarify', input, onDone: 'responding', onError } },
    toolCalling: { invoke: { src: 'callTools', input, onDone: 'processingResult', onError } },
    processingResult: { invoke: { src: 'processResult', input, onDone: 'responding', onError } },
    responding: { invoke: { src: 'respond', input, onDone: 'idle', onError } },
    handlingError: { invoke: { src: 'handleError', input, onDone: 'idle' } },
  },
});

/** Takes an errand from idle back to idle. It rejects only with what `handleError` throws. */
export async function runErrand(errand: Errand, monitor: Monitor): Promise<void> {
  const actor = createActor(agentMachine, { input: errand }).start();
  let [state, since] = ['idle', performance.now()];
  actor.subscribe({
    next({ value }) {
      if (value !== state) monitor.transition(state, value, performance.now() - since);
      [state, since] = [value, performance.now()];
    },
    error() {},
  });
  actor.send({ type: 'request' });
  await waitFor(actor, (snapshot) => snapshot.matches('idle')).finally(() => actor.stop());
}
