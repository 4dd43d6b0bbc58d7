import { createHash } from 'node:crypto';
import CircuitBreaker from 'opossum';
import { z } from 'zod';
import type { Diagnostics, ToolResult } from '../../../shared/ask.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import { parseInput } from '../../../shared/parse-input.ts';
import type { Database } from '../../memory/database.ts';
import { storedResult, storeResult } from '../../memory/tool-results.ts';
import type { Monitor } from './monitor.ts';
import type { Tool, ToolContext } from '../tools/tool.ts';

export type Result<Data> = z.infer<typeof ToolResult> & { data: Data };

const BREAKER = { timeout: 5000, errorThresholdPercentage: 50, resetTimeout: 30_000, volumeThreshold: 4 };
/** The clipboard may hold a whole book, and a change that has begun must not be given up. */
export const LONG_LIMIT_MS = 60_000;

/** A cancelled call, or one for a meeting that is gone, says nothing about the tool's health. */
const isHarmless = (error: unknown): boolean =>
  error instanceof JiyaoError || (error as Error).name === 'AbortError';

const keyOf = (tool: Tool, input: unknown, { today, myName, hidePrivate }: ToolContext): string =>
  createHash('sha256')
    .update(JSON.stringify([tool.name, tool.schemaVersion, input, today, myName, hidePrivate]))
    .digest('hex');

const resultOf = <Input, Data>(
  tool: Tool<Input, Data>,
  data: Data,
  meta: Result<Data>['meta'],
): Result<Data> => ({
  summary: tool.summarize(data),
  data,
  schemaVersion: tool.schemaVersion ?? 1,
  meta,
});

/** Runs tools: each behind its own breaker, with its input and its output checked. */
export class Toolbox {
  readonly #monitor: Monitor;
  readonly #breakers = new Map<Tool, CircuitBreaker<Parameters<Tool['run']>, unknown>>();

  constructor(tools: Tool[], monitor: Monitor) {
    this.#monitor = monitor;
    for (const tool of tools) {
      const run = async (...given: Parameters<Tool['run']>): Promise<unknown> =>
        tool.output.parse(await tool.run(...given));
      const timeout = tool.access ? LONG_LIMIT_MS : BREAKER.timeout;
      this.#breakers.set(
        tool,
        new CircuitBreaker(run, { ...BREAKER, timeout, errorFilter: isHarmless, enableSnapshots: false }),
      );
    }
  }

  /** Always reads the library as it is now. */
  async call<Input, Data>(
    tool: Tool<Input, Data>,
    input: Input,
    context: ToolContext,
    signal = context.signal,
  ): Promise<Result<Data>> {
    const parsed = parseInput(tool.input, input);
    const start = performance.now();
    try {
      const data = (await this.#breakers.get(tool)!.fire(parsed, context, signal)) as Data;
      const latencyMs = performance.now() - start;
      this.#monitor.call(tool.name, latencyMs, false);
      if (!tool.access) storeResult(context.library.db, keyOf(tool, input, context), data);
      return resultOf(tool, data, { source: 'live', latencyMs });
    } catch (error) {
      if (!isHarmless(error)) this.#monitor.call(tool.name, performance.now() - start, true);
      throw error;
    }
  }

  /** What the same call gave in the last ten minutes, if no meeting has changed since. */
  cached<Input, Data>(tool: Tool<Input, Data>, input: Input, context: ToolContext): Result<Data> | undefined {
    const stored = tool.access ? undefined : storedResult(context.library.db, keyOf(tool, input, context));
    return stored === undefined
      ? stored
      : resultOf(tool, tool.output.parse(stored), { source: 'cache', latencyMs: 0 });
  }

  diagnostics(db: Database): Diagnostics {
    const { transitions, figuresOf } = this.#monitor.read(db);
    const tools: Diagnostics['tools'] = [...this.#breakers].map(
      ([{ name, description, input, access }, breaker]) => ({
        name,
        description,
        form: access === 'changes' ? null : z.toJSONSchema(input),
        breaker: breaker.opened ? 'open' : breaker.halfOpen ? 'halfOpen' : 'closed',
        ...figuresOf(name),
      }),
    );
    return { transitions, tools };
  }

  close(): void {
    for (const breaker of this.#breakers.values()) breaker.shutdown();
  }
}
