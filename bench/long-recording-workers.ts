import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { forkChild, type SpawnChild } from '../src/main/engines/child.ts';
import { Response } from '../src/main/engines/protocol.ts';
import { SpeechRequest, type Phrase, type SpeechResult } from '../src/main/engines/speech-api.ts';
import { toMs } from '../src/shared/audio.ts';

const ONE_IN = 10;
const LINE_MS = 5000;
const Recognize = z.object({ request: SpeechRequest });

const LINES = globSync(join(import.meta.dirname, 'scenarios', 'en-*.vtt'))
  .sort()
  .flatMap((file) => [...readFileSync(file, 'utf8').matchAll(/--> .*\n(?:<v [^>]*>)?([^<\n]+)/g)])
  .map((cue) => ` ${cue[1]}`);

/**
 * The real workers. Three hours of speech would keep Whisper and the speaker model busy for a quarter of an hour,
 * so while `isHurried`, nine in ten of their calls are answered here: with lines of the scenarios, and the last voice.
 */
export class HurriedWorkers {
  isHurried = false;
  readonly calls = { recognize: 0, embed: 0 };
  readonly realCalls = { recognize: 0, embed: 0 };
  #lastVoice: Float32Array | undefined;
  #nextLine = 0;

  readonly spawn: SpawnChild = (entry, { onMessage, onExit }) => {
    const child = forkChild(entry, {
      onExit,
      onMessage: (message) => {
        const response = Response.parse(message);
        if (response.type === 'result' && response.value instanceof Float32Array)
          this.#lastVoice = response.value;
        onMessage(message);
      },
    });
    return {
      kill: () => child.kill(),
      send: (request) => {
        const value = request.type === 'call' && this.#answer(request.method, request.input);
        if (value) setImmediate(() => onMessage({ type: 'result', id: request.id, value }));
        else child.send(request);
      },
    };
  };

  #answer(method: string, input: unknown): SpeechResult | Float32Array | undefined {
    if (method !== 'recognize' && method !== 'embed') return undefined;
    if (this.calls[method]++ % ONE_IN === 0 || !this.isHurried) return void this.realCalls[method]++;
    if (method === 'embed') return this.#lastVoice;
    const phrases = this.#phrases(toMs(Recognize.parse(input).request.samples.length));
    return { language: 'en', languageCertainty: 1, isMixed: false, phrases, tokens: [], isSound: true };
  }

  #phrases(ms: number): Phrase[] {
    const count = Math.ceil(ms / LINE_MS);
    return Array.from({ length: count }, (_, index) => ({
      startMs: Math.round((ms * index) / count),
      endMs: Math.round((ms * (index + 1)) / count),
      text: LINES[this.#nextLine++ % LINES.length]!,
    }));
  }
}
