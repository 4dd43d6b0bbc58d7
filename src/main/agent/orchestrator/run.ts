import PQueue from 'p-queue';
import retry from 'p-retry';
import type { Step } from '../../../shared/ask.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Tool, ToolContext } from '../tools/tool.ts';
import { LONG_LIMIT_MS, type Result, type Toolbox } from './toolbox.ts';

const AT_ONCE = 3;
const RETRIES = 2;
const RETRY_PAUSE_MS = 40;
/** For one step, with its retries. */
const STEP_LIMIT_MS = 8000;

export interface RunSetup {
  toolbox: Toolbox;
  /** The tools that this agent may call. */
  allowed: Tool[];
  context: ToolContext;
  onStep?(): void;
}

/**
 * One execution of a plan. A plan is an async function, so `await` is its sequence, `if` its branch and `Promise.all`
 * its parallel form. The run lets three steps go at a time, and gives each its retries and its fallback.
 */
export class Run {
  readonly context: ToolContext;
  readonly steps: Step[] = [];
  readonly results: Result<unknown>[] = [];
  readonly #setup: RunSetup;
  readonly #queue = new PQueue({ concurrency: AT_ONCE });

  constructor(setup: RunSetup) {
    this.#setup = setup;
    this.context = setup.context;
  }

  /** A step whose data is all that the plan needs. */
  async call<Input, Data>(tool: Tool<Input, Data>, input: Input): Promise<Data> {
    return (await this.step(tool, input)).data;
  }

  async step<Input, Data>(tool: Tool<Input, Data>, input: Input): Promise<Result<Data>> {
    const { toolbox, allowed, context } = this.#setup;
    context.signal.throwIfAborted();
    if (!allowed.includes(tool)) throw new Error(`This agent may not call ${tool.name}.`);
    const start = performance.now();
    const step: Step = { tool: tool.name, state: 'running', latencyMs: null };
    this.steps.push(step);
    this.#setup.onStep?.();
    try {
      const result = await this.#live(tool, input).catch((error: unknown) => {
        context.signal.throwIfAborted();
        return toolbox.cached(tool, input, context) ?? Promise.reject(error);
      });
      this.results.push(result);
      step.state = result.meta.source === 'cache' ? 'cached' : 'done';
      return result;
    } catch (error) {
      step.state = context.signal.aborted ? 'cancelled' : 'failed';
      throw error;
    } finally {
      step.latencyMs = performance.now() - start;
      this.#setup.onStep?.();
    }
  }

  #live<Input, Data>(tool: Tool<Input, Data>, input: Input): Promise<Result<Data>> {
    const limit = AbortSignal.timeout(tool.access ? LONG_LIMIT_MS : STEP_LIMIT_MS);
    const signal = AbortSignal.any([this.context.signal, limit]);
    const attempts = (): Promise<Result<Data>> =>
      retry(() => this.#setup.toolbox.call(tool, input, this.context, signal), {
        retries: tool.access ? 0 : RETRIES,
        minTimeout: RETRY_PAUSE_MS,
        // A failure that the user can act on would only happen again.
        shouldRetry: ({ error }) => !(error instanceof JiyaoError),
        signal,
      });
    // The queue stops waiting when the signal aborts, whether or not the tool listens to it.
    return this.#queue.add(attempts, { signal });
  }
}
