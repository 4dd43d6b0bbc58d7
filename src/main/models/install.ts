import { createReadStream } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { InstallProgress, InstallRequest, ModelSource } from '../engines/models-api.ts';
import type { CallContext } from '../engines/serve.ts';
import { convert } from './convert/index.ts';
import { ModelFolder, workFolder } from './folder.ts';
import { fromHub } from './from-hub.ts';
import { inspectModel } from './inspect.ts';
import { withLock } from './lock.ts';
import { EXTENSIONS } from './names.ts';
import { Workbench } from './workbench.ts';

const labelOf = (source: ModelSource): string =>
  source.type === 'hub' ? [source.repository, source.file].filter(Boolean).join('/') : source.path;

async function produce({ source, name, mirror }: InstallRequest, bench: Workbench): Promise<string> {
  if (source.type === 'hub') return fromHub(source, { name, mirror }, bench);
  if (source.type === 'checkpoint') return convert(source.path, { name, languages: null }, bench);
  inspectModel(source.path);
  return bench.write(
    createReadStream(source.path, { highWaterMark: 1 << 20 }),
    (await stat(source.path)).size,
  );
}

async function build(request: InstallRequest, bench: Workbench): Promise<string> {
  const label = labelOf(request.source);
  const discard = (): Promise<void> => rm(bench.folder, { recursive: true, force: true });
  await mkdir(bench.folder, { recursive: true });
  try {
    const made = await produce(request, bench);
    const path = join(request.folder, request.id + EXTENSIONS[inspectModel(made, label).kind]);
    const handle = await open(made, 'r+');
    await handle.sync().finally(() => handle.close());
    await rename(made, path);
    await discard();
    return path;
  } catch (error) {
    const { code, message } = toProblem(error);
    await rm(join(bench.folder, '.output'), { force: true });
    // What was downloaded stays for the next try, unless that must fail too.
    const hopeless = code === 'unsupported-model' || code === 'bad-model';
    if (hopeless || (await readdir(bench.folder)).length === 0) await discard();
    throw code === 'unsupported-model' ? new JiyaoError(code, `Cannot convert ${label}. ${message}`) : error;
  }
}

/** Puts one model into the model folder, whole or not at all, and returns its path. Runs in the worker. */
export async function install(
  request: InstallRequest,
  { signal, progress }: CallContext<InstallProgress | null>,
): Promise<string> {
  const { folder, id } = request;
  const bench = new Workbench(workFolder(folder, id), signal, progress);
  await mkdir(workFolder(folder), { recursive: true, mode: 0o700 }).catch((error: NodeJS.ErrnoException) => {
    throw new JiyaoError('model-folder', `Cannot write to ${folder} (${error.code}). Set JIYAO_MODELS.`);
  });
  return withLock(workFolder(folder, `.${id}.lock`), { signal, onWait: () => bench.relay() }, async () => {
    const meanwhile = new ModelFolder(folder).scan().models.find((model) => model.id === id);
    return meanwhile?.path ?? build(request, bench);
  });
}
