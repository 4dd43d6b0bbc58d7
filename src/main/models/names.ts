import { createHash } from 'node:crypto';
import { basename, extname } from 'node:path';
import type { ModelKind } from '../../shared/model.ts';
import { CATALOG } from './catalog.ts';

export const EXTENSIONS: Record<ModelKind, string> = { speech: '.bin', notes: '.gguf', speakers: '.onnx' };

export const isModelFileName = (name: string): boolean =>
  Object.values(EXTENSIONS).includes(extname(name).toLowerCase());

export const stemOf = (file: string): string => basename(file, extname(file));

export const shortHash = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 8);

/** An id is also a file name, so it holds nothing that could lead out of the model folder. */
export function toId(name: string): string {
  const id = name
    .toLowerCase()
    .replaceAll(/[^\w.-]+/g, '-')
    .replaceAll(/^\W+|\W+$/g, '');
  // Names that lose their letters here must stay distinct.
  if (id && id.length <= 120 && !/\P{ASCII}/u.test(name)) return id;
  return `${id.slice(0, 100) || 'model'}-${shortHash(name)}`;
}

/** A catalog file that was downloaded by hand keeps its place in the catalog. */
export function idOfFile(path: string): string {
  const name = basename(path).toLowerCase();
  const entry = CATALOG.find(({ sources }) => sources.some(({ file }) => file?.toLowerCase() === name));
  return entry?.id ?? toId(stemOf(path));
}
