import { copyFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bestInstalled, downloadOrder } from '../../src/main/models/choose.ts';
import { inspectModel } from '../../src/main/models/inspect.ts';
import { toId } from '../../src/main/models/names.ts';
import { evaluationData, noEvaluationData, scratchFolder } from '../support/folders.ts';
import { llamaCheckpoint, whisperCheckpoint, writeFiles } from './checkpoints.ts';
import { converted, LAPTOP, mockHub, openStore } from './setup.ts';

const bytesOf = async (files) => readFileSync(await converted(files));
let cached: Buffer;
const whisper = async () => (cached ??= await bytesOf(whisperCheckpoint()));

describe('the default', () => {
  test.each([
    [{ cores: 1, memoryGb: 4, gpu: false }, 'whisper-tiny', 'qwen3.5-0.8b'],
    [LAPTOP, 'whisper-base', 'qwen3.5-2b'],
    [{ cores: 16, memoryGb: 32, gpu: false }, 'whisper-small', 'qwen3.5-4b'],
    [{ cores: 8, memoryGb: 8, gpu: true }, 'whisper-large-v3-turbo', 'qwen3.5-2b'],
  ])('on %j', (computer, speech, notes) => {
    expect(['speech', 'notes'].map((kind) => downloadOrder(kind, computer)[0].id)).toEqual([speech, notes]);
  });

  test('is an installed model that knows the language, and never a toy', () => {
    const toy = { id: 'smollm2-135m', kind: 'notes', sizeBytes: 92e6, languages: ['en'] };
    const english = { ...toy, id: 'smollm2-1.7b', sizeBytes: 1e9 };
    const own = { ...toy, id: 'own', sizeBytes: 5e9, languages: null };
    const best = (models, language) => bestInstalled(models, 'notes', LAPTOP, language)?.id;
    expect([best([toy], 'en'), best([toy, english], 'zh')]).toEqual([undefined, undefined]);
    expect([best([toy, english], 'en'), best([english, own], 'en')]).toEqual(['smollm2-1.7b', 'own']);
  });
});

test('files put into the folder work offline, and a cut-off one is named', async () => {
  const hub = await mockHub({});
  const { store, folder, notices } = openStore();
  writeFiles(folder, { 'ggml-base-q8_0.bin': await whisper(), 'My Model.bin': await whisper() });
  expect(await store.ensure('speech')).toMatchObject({ id: 'whisper-base', name: 'Whisper base' });
  truncateSync(join(folder, 'ggml-base-q8_0.bin'), 2_000_000);
  expect(await store.ensure('speech')).toMatchObject({ id: 'my-model' });
  expect(notices).toEqual([expect.stringContaining('ggml-base-q8_0.bin is cut short')]);
  expect(hub.requests).toEqual([]);
  store.remove('my-model');
  await expect(store.ensure('speech')).rejects.toThrow('ggml-base-q8_0.bin is cut short');
  store.remove('whisper-base');
  expect(store.damaged()).toEqual([]);
});

test('an English-only Whisper is the default only for English, or when no other can be had', async () => {
  const repositories = {};
  const hub = await mockHub(repositories);
  const { store, folder, notices } = openStore();
  writeFiles(folder, { 'english.bin': await bytesOf(whisperCheckpoint({ words: 51864 })) });
  expect([(await store.ensure('speech', { language: 'en' })).id, hub.requests]).toEqual(['english', []]);
  expect([(await store.ensure('speech')).id, notices]).toEqual([
    'english',
    [expect.stringContaining('English only')],
  ]);
  repositories['ggerganov/whisper.cpp'] = { 'ggml-base-q8_0.bin': await whisper() };
  store.tryAgain();
  expect((await store.ensure('speech')).id).toBe('whisper-base');
});

test('a file cut anywhere, or of another kind, is refused by name', async () => {
  const folder = scratchFolder();
  for (const bytes of [await whisper(), await bytesOf(llamaCheckpoint())]) {
    for (const length of [0, 3, 30, 5000, bytes.length >> 1, bytes.length - 1]) {
      writeFiles(folder, { cut: bytes.subarray(0, length) });
      expect(() => inspectModel(join(folder, 'cut'))).toThrow(/cut is cut short/);
    }
  }
  writeFiles(folder, { 'page.gguf': Buffer.from('<!doctype html>'), 'speech.gguf': await whisper() });
  const { store } = openStore();
  expect(() => store.find('notes', { choice: join(folder, 'page.gguf') })).toThrow('page.gguf is not a');
  expect(() => store.find('notes', { choice: join(folder, 'speech.gguf') })).toThrow('is a speech model');
  expect(() => store.find('speech', { choice: 'models/base.bin' })).toThrow('No such model');
});

test('adding a folder copies files, converts checkpoints, and keeps namesakes apart', async () => {
  const source = writeFiles(scratchFolder(), {
    'ggml-model.bin': await whisper(),
    'junk.bin': Buffer.from('junk'),
  });
  writeFiles(join(source, 'tuned'), llamaCheckpoint());
  const { store, notices } = openStore();
  expect((await store.addFolder(source)).map(({ kind }) => kind)).toEqual(['speech', 'notes']);
  expect(notices).toEqual([expect.stringContaining('junk.bin')]);
  expect(store.find('notes', { choice: join(source, 'tuned') })).toMatchObject({ kind: 'notes' });

  const retrained = Buffer.from(await whisper());
  writeFiles(source, { 'ggml-model.bin': retrained.fill(1, retrained.length - 8) });
  const second = await store.add(join(source, 'ggml-model.bin'));
  expect(readFileSync(second.path).equals(retrained)).toBe(true);
  expect(readFileSync(store.find('speech', { choice: 'ggml-model' }).path).equals(await whisper())).toBe(
    true,
  );
  await expect(store.addFolder(scratchFolder())).rejects.toThrow('holds no usable model');
});

test('no name leads out of the model folder', async () => {
  const { store, folder } = openStore();
  writeFiles(join(folder, '.partial'), {});
  for (const id of ['..', '../..', '', '.']) expect(() => store.remove(id)).toThrow('is not installed');
  await expect(store.add('acme/chat/../../../x.gguf')).rejects.toThrow('No such model');
  expect(existsSync(folder)).toBe(true);
  const ids = ['..', '../../x', 'C:\\x', '模型', '语音', 'x'.repeat(300)].map(toId);
  expect(new Set(ids.filter((id) => /^\w[\w.-]{0,120}$/.test(id))).size).toBe(6);
});

test.skipIf(noEvaluationData)('knows a real speaker model from half of one', () => {
  const path = join(scratchFolder(), 'speakers.onnx');
  copyFileSync(evaluationData('models', 'campplus-zh-en.onnx'), path);
  expect(inspectModel(path).kind).toBe('speakers');
  writeFiles(join(path, '..'), { 'half.onnx': readFileSync(path).subarray(0, 14_000_000) });
  expect(() => inspectModel(join(path, '../half.onnx'))).toThrow('cut short');
});
