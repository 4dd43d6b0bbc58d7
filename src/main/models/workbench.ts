import { readFileSync, writeFileSync } from 'node:fs';
import { open, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import { InstallProgress } from '../engines/models-api.ts';
import { formatBytes } from './bytes.ts';

const REPORT_MS = 150;
/** Left free for the recording that may be under way. */
const SPARE_BYTES = 200_000_000;

/** The folder in which one model is put together, and the reports of that work. */
export class Workbench {
  readonly folder: string;
  readonly signal: AbortSignal;
  readonly #onProgress: (progress: InstallProgress | null) => void;
  readonly #progressFile: string;
  #reportedAt = -Infinity;

  constructor(folder: string, signal: AbortSignal, onProgress: (progress: InstallProgress | null) => void) {
    this.folder = folder;
    this.signal = signal;
    this.#onProgress = onProgress;
    this.#progressFile = join(folder, '.progress');
  }

  report(progress: InstallProgress): void {
    if (performance.now() - this.#reportedAt < REPORT_MS) return;
    this.#reportedAt = performance.now();
    writeFileSync(this.#progressFile, JSON.stringify(progress));
    this.#onProgress(progress);
  }

  /** Passes on the progress of the process that is doing this work. */
  relay(): void {
    try {
      this.#onProgress(InstallProgress.parse(JSON.parse(readFileSync(this.#progressFile, 'utf8'))));
    } catch {
      // It has not begun, or is writing the file just now.
      this.#onProgress(null);
    }
  }

  async requireSpace(bytes: number): Promise<void> {
    const { bavail, bsize } = await statfs(this.folder);
    if (bavail * bsize >= bytes + SPARE_BYTES) return;
    throw new JiyaoError(
      'disk-full',
      `The model needs ${formatBytes(bytes + SPARE_BYTES)} of disk space and ${formatBytes(bavail * bsize)} is free. ` +
        'Free some, or set JIYAO_MODELS to a folder on another disk.',
    );
  }

  /** Writes a converted or copied model, and returns its path. */
  async write(chunks: AsyncIterable<Uint8Array>, totalBytes: number): Promise<string> {
    await this.requireSpace(totalBytes);
    const path = join(this.folder, '.output');
    const output = await open(path, 'w');
    try {
      let doneBytes = 0;
      for await (const chunk of chunks) {
        this.signal.throwIfAborted();
        await output.appendFile(chunk);
        this.report({ stage: 'converting', doneBytes: (doneBytes += chunk.length), totalBytes });
      }
      return path;
    } finally {
      await output.close();
    }
  }
}
