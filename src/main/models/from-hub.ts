import { join, posix } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import type { HubSource } from './catalog.ts';
import {
  cannotConvert,
  requireWithin,
  SHARD_INDEX_FILE,
  shardNames,
  WEIGHTS_FILE,
} from './convert/checkpoint.ts';
import { checkConvertible, convert, readConfig } from './convert/index.ts';
import { bytesAt, download } from './download.ts';
import { Hub, type HubFile } from './hub.ts';
import { isModelFileName } from './names.ts';
import type { Workbench } from './workbench.ts';

const SIDE_FILES = ['tokenizer.json', 'tokenizer_config.json', 'chat_template.jinja', SHARD_INDEX_FILE];
/** A converted model is at most this share of its 16-bit checkpoint. */
const CONVERTED_SHARE = 0.6;

const totalSize = (files: HubFile[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** Local names are our own or have passed `shardNames`: the hub's listing never picks one. */
async function fetchFiles(hub: Hub, bench: Workbench, files: Map<string, HubFile>, extra = 0): Promise<void> {
  const totalBytes = totalSize([...files.values()]);
  const present = [...files.keys()].reduce((sum, name) => sum + bytesAt(join(bench.folder, name)), 0);
  await bench.requireSpace(totalBytes * (1 + extra) - present);
  let before = 0;
  for (const [name, file] of files) {
    const onBytes = (done: number): void =>
      bench.report({ stage: 'downloading', doneBytes: before + done, totalBytes });
    await download({ hub, file, target: join(bench.folder, name), signal: bench.signal, onBytes });
    before += file.size;
  }
}

async function fetchCheckpoint(hub: Hub, bench: Workbench, listing: HubFile[]): Promise<void> {
  const named = (names: string[]): Map<string, HubFile> =>
    new Map(listing.filter(({ path }) => names.includes(path)).map((file) => [file.path, file]));
  const fetchSmall = async (names: string[]): Promise<void> => {
    for (const [name, file] of named(names)) {
      requireWithin(name, file.size);
      const target = join(bench.folder, name);
      await download({ hub, file, target, signal: bench.signal, onBytes: () => {} });
    }
  };
  await fetchSmall(['config.json']);
  await readConfig(bench.folder);
  await fetchSmall(named(['tokenizer.json']).size > 0 ? SIDE_FILES : [...SIDE_FILES, 'vocab.json']);
  await checkConvertible(bench.folder);
  await fetchFiles(hub, bench, named(await shardNames(bench.folder)), CONVERTED_SHARE);
}

function pickReadyFile(repository: string, listing: HubFile[]): HubFile {
  const ready = listing.filter(
    ({ path }) => /\.gguf$|ggml.*\.bin$|\.onnx$/i.test(path) && !/mmproj|-of-\d+\./i.test(path),
  );
  for (const pattern of [/./, /q4_k_m\.gguf$/i, /q4_0\.gguf$/i, /q8_0/i]) {
    const [only, ...others] = ready.filter(({ path }) => pattern.test(path));
    if (only && others.length === 0) return only;
  }
  if (!ready[0]) throw cannotConvert('It has no safetensors, GGUF or ggml weights.');
  throw new JiyaoError(
    'unknown-model',
    `${repository} holds several models. Name one, such as ${repository}/${ready[0].path}.`,
  );
}

/** Downloads a model into the workbench, converting it if it is a checkpoint. Returns the file's path. */
export async function fromHub(
  { repository, file }: HubSource,
  { name, mirror }: { name: string; mirror: string },
  bench: Workbench,
): Promise<string> {
  if (file && !isModelFileName(file)) {
    throw new JiyaoError('unknown-model', `Name a .gguf, .bin or .onnx file, or just ${repository}.`);
  }
  const hub = new Hub(mirror, bench.signal);
  const listing = await hub.list(repository, posix.dirname(file ?? '.'));
  if (!file && listing.some(({ path }) => path === WEIGHTS_FILE || path === SHARD_INDEX_FILE)) {
    await fetchCheckpoint(hub, bench, listing);
    return convert(bench.folder, { name, languages: await hub.languages(repository) }, bench);
  }
  const ready = file ? listing.find(({ path }) => path === file) : pickReadyFile(repository, listing);
  if (!ready) throw new JiyaoError('hub-refused', `${repository} has no file ${file}.`);
  await fetchFiles(hub, bench, new Map([['.download', ready]]));
  return join(bench.folder, '.download');
}
