// Meetily's settings, reproduced on whisper-cli. It is not their app, and its voice detector is not counted.
import { join } from 'node:path';
import { forkChild } from '../../src/main/engines/child.ts';
import { VoiceEngine } from '../../src/main/engines/voice-engine.ts';
import { Cutter, type Utterance } from '../../src/main/speech/cutter.ts';
import { listen } from '../../src/main/speech/listen.ts';
import { toMs } from '../../src/shared/audio.ts';
import { read, writeWav } from '../../tests/support/audio.ts';
import { cpuMs } from '../processes.ts';
import { PEERS, type Transcribed } from './clips.ts';
import { whisperCli } from './whisper-cli.ts';

const [SILENCE_MS, PADDING_MS] = [500, 300];
const GREEDY = ['--beam-size', '1', '--best-of', '1', '--temperature', '0.4'];

export interface PeerRun {
  cpuMs: number;
  /** For each utterance: the wait for silence, for Whisper to be free, and for its text. */
  finalMs: number[];
  transcript: Transcribed;
}

async function cutAtSilences(file: string): Promise<Utterance[]> {
  const voice = new VoiceEngine(forkChild);
  const cutter = new Cutter({
    start: 0,
    pauseMs: () => SILENCE_MS,
    maxMs: 29_000,
    searchMs: 1000,
    leadMs: PADDING_MS,
    tailMs: PADDING_MS,
  });
  const cuts = Array.fromAsync(listen(ReadableStream.from([read(file)]), voice.detector(), cutter));
  return (await cuts.finally(() => voice.close())).flat();
}

export async function meetily(model: string, file: string, language: string): Promise<PeerRun> {
  const utterances = await cutAtSilences(file);
  const files = utterances.map(({ samples }, index) =>
    writeWav(join(PEERS, `utterance-${index}.wav`), samples),
  );
  const before = cpuMs(process.pid);
  const outputs = whisperCli(model, files, [...GREEDY, '--language', language]);
  const spentMs = cpuMs(process.pid) - before;

  // The first utterance's time holds the loading of the model, so it has no delay here.
  let freeAt = 0;
  const finalMs = utterances.slice(1).map(({ end }, index) => {
    const spokenAt = toMs(end) - PADDING_MS;
    freeAt = Math.max(freeAt, spokenAt + SILENCE_MS) + outputs[index + 1]!.doneAt - outputs[index]!.doneAt;
    return freeAt - spokenAt;
  });
  return { cpuMs: spentMs, finalMs, transcript: { segments: outputs.flatMap(({ segments }) => segments) } };
}
