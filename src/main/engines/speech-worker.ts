import type { WhisperModel } from 'smart-whisper';
import { JiyaoError } from '../../shared/errors.ts';
import { recognize } from '../speech/recognize.ts';
import { serve } from './serve.ts';
import { speechApi } from './speech-api.ts';
import { WhisperSession, loadAddon } from './whisper-addon.ts';

/** The engine starts one process for each model, so the first request decides it. */
let loading: Promise<WhisperModel> | undefined;
const idleSessions: WhisperSession[] = [];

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

serve(speechApi, {
  describe: () => ({ system: loadAddon().systemInfo(), gpus: loadAddon().gpus() }),
  async recognize({ model, gpu, threads, request }, { signal }) {
    const loaded = await load(model, gpu);
    const session = idleSessions.pop() ?? new WhisperSession(loaded);
    try {
      return await recognize({ session, threads, signal }, request);
    } finally {
      idleSessions.push(session);
    }
  },
});
