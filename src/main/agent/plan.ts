import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Step } from '../../shared/ask.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { LONG_LIMIT_MS, type Result, type Toolbox } from './toolbox.ts';
import type { Tool, ToolContext } from './tools/tool.ts';

const AT_ONCE = 3;
const ATTEMPTS = 3;
const RETRY_PAUSE_MS = 40;
/** For one step, with its retries. */
const STEP_LIMIT_MS = 8000;

/** One execution of a plan. */
export interface Run {
  toolbox: Toolbox;
  /** The tools that this agent may call. */
  allowed: Tool[];
  context: ToolContext;
  steps: Step[];
  results: Result<unknown>[];
  onStep(): void;
}

export type Plan = (run: Run, signal: AbortSignal) => Promise<void>;

export const sequence =
  (...plans: Plan[]): Plan =>
  async (run, signal) => {
    for (const plan of plans) await plan(run, signal);
  };

export const branch =
  (test: () => unknown, then: Plan, otherwise: Plan = sequence()): Plan =>
  (run, signal) =>
    (test() ? then : otherwise)(run, signal);

export const parallel =
  (...plans: Plan[]): Plan =>
  async (run, signal) =>
    void (await new PQueue({ concurrency: AT_ONCE }).addAll(
      plans.map((plan) => () => plan(run, signal)),
      { signal },
    ));

/** A failure that the user can act on would only happen again. */
export const retry =
  (attempts: number, plan: Plan): Plan =>
  async (run, signal) => {
    try {
      await plan(run, signal);
    } catch (error) {
      if (attempts <= 1 || error instanceof JiyaoError) throw error;
      await sleep(RETRY_PAUSE_MS, undefined, { signal });
      await retry(attempts - 1, plan)(run, signal);
    }
  };

/** Turns to `instead` when `plan` fails, or has not ended after `limitMs`. */
export const fallback =
  (plan: Plan, instead: (error: unknown) => Plan, limitMs: number): Plan =>
  async (run, signal) => {
    const limited = AbortSignal.any([signal, AbortSignal.timeout(limitMs)]);
    try {
      // The queue stops waiting when the signal aborts, whether or not the plan listens to it.
      await new PQueue().add(() => plan(run, limited), { signal: limited });
    } catch (error) {
      signal.throwIfAborted();
      await instead(error)(run, signal);
    }
  };

/** A step of a plan. Its result is there once it has run. */
export type Call<Data> = Plan & { result?: Result<Data> };

/** `inputOf` is asked when the step starts, so it can use the results of earlier steps. */
export function call<Input, Data>(tool: Tool<Input, Data>, inputOf: () => Input): Call<Data> {
  const self: Call<Data> = async (run, signal) => {
    signal.throwIfAborted();
    if (!run.allowed.includes(tool)) throw new Error(`This agent may not call ${tool.name}.`);
    const [input, start] = [inputOf(), performance.now()];
    const step: Step = { tool: tool.name, state: 'running', latencyMs: null };
    run.steps.push(step);
    run.onStep();

    const live: Plan = async (_, limited) => {
      const result = await run.toolbox.call(
        tool,
        input,
        Object.create(run.context, { signal: { value: limited } }),
      );
      if (!limited.aborted) self.result = result;
    };
    const cached =
      (error: unknown): Plan =>
      async () => {
        self.result = run.toolbox.cached(tool, input, run.context);
        if (!self.result) throw error;
      };
    try {
      const limitMs = tool.access ? LONG_LIMIT_MS : STEP_LIMIT_MS;
      await fallback(retry(tool.access ? 1 : ATTEMPTS, live), cached, limitMs)(run, signal);
      run.results.push(self.result!);
      step.state = self.result!.meta.source === 'cache' ? 'cached' : 'done';
    } catch (error) {
      step.state = signal.aborted ? 'cancelled' : 'failed';
      throw error;
    } finally {
      step.latencyMs = performance.now() - start;
      run.onStep();
    }
  };
  return self;
}
