import { isDeepStrictEqual } from 'node:util';
import type { WhisperModel } from 'smart-whisper';
import { JiyaoError } from '../../shared/errors.ts';
import { encode, recognize } from '../speech/recognize.ts';
import { serve } from './serve.ts';
import { speechApi } from './speech-api.ts';
import { WhisperSession, loadAddon } from './whisper-addon.ts';

interface Prepared {
  samples: Int16Array;
  session: WhisperSession;
  languages: Record<string, number>;
}

const MAX_PREPARED = 4;

/** The engine starts one process for each model, so the first request decides it. */
let loading: Promise<WhisperModel> | undefined;
const idleSessions: WhisperSession[] = [];
const prepared: Prepared[] = [];

function load(path: string, gpu: boolean): Promise<WhisperModel> {
  loading ??= loadAddon(gpu)
    .WhisperModel.load(path, gpu)
    .catch(() => {
      loading = undefined;
      throw new JiyaoError(
        'bad-model',
        `${path} is damaged or is not a Whisper model. Remove it and try again.`,
      );
    });
  return loading;
}

async function idleSession(path: string, gpu: boolean): Promise<WhisperSession> {
  const model = await load(path, gpu);
  return idleSessions.pop() ?? new WhisperSession(model);
}

function takePrepared(samples: Int16Array): Prepared | undefined {
  const index = prepared.findIndex((other) => isDeepStrictEqual(other.samples, samples));
  return index < 0 ? undefined : prepared.splice(index, 1)[0];
}

serve(speechApi, {
  describe: () => ({ system: loadAddon().systemInfo(), gpus: loadAddon().gpus() }),
  async prepare({ model, gpu, threads, samples }, { signal }) {
    const session = await idleSession(model, gpu);
    try {
      prepared.push({ samples, session, languages: await encode({ session, threads, signal }, samples) });
    } catch (error) {
      idleSessions.push(session);
      throw error;
    }
    // A cancelled job never comes for its windows.
    if (prepared.length > MAX_PREPARED) idleSessions.push(prepared.shift()!.session);
  },
  async recognize({ model, gpu, threads, request }, { signal }) {
    const ready = takePrepared(request.samples);
    const session = ready?.session ?? (await idleSession(model, gpu));
    try {
      return await recognize({ session, threads, signal }, request, ready?.languages);
    } finally {
      idleSessions.push(session);
    }
  },
});
