import { mkdirSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { writeWav } from './audio.ts';
import { evaluationData, scratchFolder } from './folders.ts';
import { testModel } from './models.ts';

let whisper;
export const loadWhisper = async () => void (whisper = await testModel('speech'));

/** Nothing listens here, so a test never reaches the hub for a model that it left out. */
export const NO_HUB = 'http://127.0.0.1:9';

/** Empty data, and a model folder with real Whisper and no language model. Call `loadWhisper` in `beforeAll`. */
export function scratchPlaces({ speakers = false } = {}) {
  const folder = scratchFolder();
  const [home, modelFolder] = [join(folder, 'data'), join(folder, 'models')];
  mkdirSync(modelFolder);
  const models = [
    whisper?.path ?? [],
    speakers ? evaluationData('models', 'campplus-zh-en.onnx') : [],
  ].flat();
  for (const path of models) symlinkSync(path, join(modelFolder, basename(path)));
  return { folder, home, modelFolder };
}

export function startAssistant({ settings = {}, spawn, places = scratchPlaces() } = {}) {
  vi.stubEnv('HF_ENDPOINT', NO_HUB);
  const assistant = createAssistant({ ...places, spawn });
  assistant.settings.update({ notesModel: 'none', ...settings });
  onTestFinished(async () => {
    await assistant.close();
    vi.unstubAllEnvs();
  });
  return assistant;
}

export async function importAudio(assistant, samples, options = {}) {
  const file = writeWav(join(scratchFolder(), 'audio.wav'), samples, options.rate);
  const [{ meetingId, ready }] = await assistant.startImport(file, { language: options.language });
  await ready;
  return assistant.library.meeting(meetingId);
}

/** Gives the recorder tenths of a second, `speed` times as fast as they would be spoken. */
export async function play(assistant, mic, { system = null, speed = Infinity } = {}) {
  for (let at = 0; at < mic.length; at += 1600) {
    assistant.recorder.append(mic.slice(at, at + 1600), system?.slice(at, at + 1600) ?? null);
    if (speed < Infinity) await sleep(100 / speed);
  }
}

/** Records as a host does. With a `speed`, the audio starts once the models are warm. */
export async function recordAudio(assistant, mic, options = {}) {
  const warm = Promise.withResolvers();
  const { meetingId, ready } = assistant.record({ onWarm: warm.resolve });
  if (options.speed) await warm.promise;
  await play(assistant, mic, options);
  assistant.recorder.stopNow();
  await ready;
  return assistant.library.meeting(meetingId);
}

export const textOf = ({ segments }) => segments.map(({ text }) => text).join(' ');
export const countOf = (meeting, phrase) =>
  textOf(meeting).toLowerCase().replaceAll(/[,.]/g, '').split(phrase).length - 1;
