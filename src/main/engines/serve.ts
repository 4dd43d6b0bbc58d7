import { toProblem } from '../../shared/errors.ts';
import {
  Request,
  type Input,
  type Output,
  type Progress,
  type Response,
  type WorkerApi,
} from './protocol.ts';

export interface CallContext<Report> {
  signal: AbortSignal;
  /** Also tells the supervisor that the worker is alive. */
  progress(value: Report): void;
}

type WorkerHandlers<Api extends WorkerApi> = {
  [Method in keyof Api]: (
    input: Input<Api, Method>,
    context: CallContext<Progress<Api, Method>>,
  ) => Output<Api, Method> | Promise<Output<Api, Method>>;
};

interface ElectronPort {
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: unknown): void;
}

function connect(onMessage: (message: unknown) => void): (response: Response) => void {
  const { parentPort } = process as { parentPort?: ElectronPort };
  if (parentPort) {
    parentPort.on('message', ({ data }) => onMessage(data));
    return (response) => parentPort.postMessage(response);
  }
  process.on('message', onMessage);
  // process.exit would wait for native threads that are still computing.
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  // Ctrl+C reaches the whole process group, and the parent still needs its workers to finish the meeting.
  process.on('SIGINT', () => {});
  return (response) => void process.send?.(response);
}

/** Runs in a worker: answers the supervisor's calls. */
export function serve<Api extends WorkerApi>(api: Api, handlers: WorkerHandlers<Api>): void {
  const running = new Map<number, AbortController>();

  async function answer(id: number, method: string, input: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      const value = await handlers[method]!(api[method]!.input.parse(input) as Input<Api, string>, {
        signal: controller.signal,
        progress: (report) => send({ type: 'progress', id, value: report }),
      });
      send({ type: 'result', id, value });
    } catch (error) {
      send({ type: 'error', id, ...toProblem(error) });
    } finally {
      running.delete(id);
    }
  }

  const send = connect((message) => {
    const request = Request.parse(message);
    if (request.type === 'cancel') running.get(request.id)?.abort();
    else void answer(request.id, request.method, request.input);
  });
}
