import { statSync, type Stats } from 'node:fs';
import { JiyaoError } from '../../shared/errors.ts';
import { remove } from '../files.ts';
import type { Task } from '../memory/jobs.ts';

export const versionOf = ({ size, mtime }: Stats): string => `${size} ${mtime.getTime()}`;

/** Before an import goes on from where it stopped: the rest must be the rest of the same recording. */
export function requireUnchanged({ path, name, version }: NonNullable<Task['source']>): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && versionOf(stats) === version) return;
  throw new JiyaoError(
    'bad-recording',
    `${name} was ${stats ? 'changed' : 'moved'} before its import was finished.`,
  );
}

export function removeTemporarySource({ source }: Task): void {
  if (source?.isTemporary) remove(source.path);
}
