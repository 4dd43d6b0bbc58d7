import CircuitBreaker from 'opossum';
import { JiyaoError } from '../../shared/errors.ts';
import { workerEntry, type Child, type SpawnChild } from './child.ts';
import { Response, type Input, type Output, type Progress, type WorkerApi } from './protocol.ts';
import { startWatchdog } from './watchdog.ts';

interface CallOptions<Report> {
  signal?: AbortSignal | undefined;
  onProgress?: ((value: Report) => void) | undefined;
  /** With no result or progress for this long, the worker counts as hung and is killed. */
  timeoutMs: number;
}

interface PendingCall {
  receive(response: Response): void;
  fail(error: Error): void;
}

interface WorkerSetup<Api extends WorkerApi> {
  /** The entry is `<name>-worker`. */
  name: string;
  api: Api;
  spawn: SpawnChild;
  /** The process ends after this long without a call, which frees its model. */
  idleMs?: number;
  /** False for a worker that ends itself on purpose, and whose caller spaces out the tries. */
  hasBreaker?: boolean;
}

export const isWorkerLoss = (error: unknown): boolean =>
  error instanceof JiyaoError && error.code === 'worker-lost';

/** For a call that needs nothing from the process it ran in: tries it in up to two more. */
export async function againIfLost<Result>(call: () => Promise<Result>): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!isWorkerLoss(error) || attempt === 3) throw error;
    }
  }
}

/**
 * Owns one child process. It starts on the first call and again after a crash or a hang, which fail
 * only the calls under way (`worker-lost`). Repeated losses open a breaker (`worker-unavailable`).
 */
export class SupervisedWorker<Api extends WorkerApi> {
  readonly #setup: WorkerSetup<Api>;
  readonly #pending = new Map<number, PendingCall>();
  readonly #breaker = new CircuitBreaker((run: () => Promise<unknown>) => run(), {
    timeout: false,
    volumeThreshold: 4,
    errorThresholdPercentage: 75,
    rollingCountTimeout: 60_000,
    rollingCountBuckets: 2,
    resetTimeout: 30_000,
    enableSnapshots: false,
    errorFilter: (error) => !isWorkerLoss(error),
  });
  #child: Child | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #nextId = 1;

  constructor(setup: WorkerSetup<Api>) {
    this.#setup = setup;
    if (setup.hasBreaker === false) this.#breaker.disable();
  }

  async call<Method extends keyof Api & string>(
    method: Method,
    input: Input<Api, Method>,
    options: CallOptions<Progress<Api, Method>>,
  ): Promise<Output<Api, Method>> {
    options.signal?.throwIfAborted();
    const value = await this.#breaker
      .fire(() => this.#send(method, input, options))
      .catch((error: Error) => {
        options.signal?.throwIfAborted();
        if (!CircuitBreaker.isOurError(error)) throw error;
        throw new JiyaoError(
          'worker-unavailable',
          `The ${this.#setup.name} engine keeps crashing. Run \`jiyao doctor\`.`,
        );
      });
    return this.#setup.api[method]!.output.parse(value) as Output<Api, Method>;
  }

  /** Frees something in the process, if there still is one. Nothing waits for the answer. */
  release<Method extends keyof Api & string>(method: Method, input: Input<Api, Method>): void {
    this.#child?.send({ type: 'call', id: this.#nextId++, method, input });
  }

  /** Ends the process. A later call starts another. */
  stop(reason = new JiyaoError('cancelled', `The ${this.#setup.name} engine was stopped.`)): void {
    this.#end(reason);
  }

  #send<Report>(method: string, input: unknown, options: CallOptions<Report>): Promise<unknown> {
    const { signal, onProgress, timeoutMs } = options;
    const child = (this.#child ??= this.#start());
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers<unknown>();
    const watchdog = startWatchdog(timeoutMs, () => this.#lose('stopped answering'));
    // The call settles only when the worker answers, so the next one never finds the engine busy.
    const cancel = (): void => child.send({ type: 'cancel', id });

    this.#pending.set(id, {
      fail: reject,
      receive: (response) => {
        if (response.type === 'result') return resolve(response.value);
        if (response.type === 'error') return reject(new JiyaoError(response.code, response.message));
        watchdog.reset();
        onProgress?.(this.#setup.api[method]!.progress?.parse(response.value) as Report);
      },
    });
    clearTimeout(this.#idleTimer);
    signal?.addEventListener('abort', cancel);
    child.send({ type: 'call', id, method, input });

    return promise.finally(() => {
      watchdog.stop();
      signal?.removeEventListener('abort', cancel);
      this.#pending.delete(id);
      if (this.#pending.size > 0 || !this.#setup.idleMs) return;
      clearTimeout(this.#idleTimer);
      this.#idleTimer = setTimeout(() => this.stop(), this.#setup.idleMs).unref();
    });
  }

  #start(): Child {
    const child = this.#setup.spawn(workerEntry(this.#setup.name), {
      onMessage: (message) => {
        const response = Response.parse(message);
        this.#pending.get(response.id)?.receive(response);
      },
      onExit: (detail) => {
        if (this.#child === child) this.#lose(`crashed (${detail})`);
      },
    });
    return child;
  }

  #lose(how: string): void {
    this.#end(new JiyaoError('worker-lost', `The ${this.#setup.name} engine ${how}.`));
  }

  #end(reason: Error): void {
    clearTimeout(this.#idleTimer);
    this.#child?.kill();
    this.#child = undefined;
    for (const call of this.#pending.values()) call.fail(reason);
  }
}
