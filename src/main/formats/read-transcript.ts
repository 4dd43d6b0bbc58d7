import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import { systemCause } from './system-error.ts';
import { decodeText } from './text.ts';
import { lastMoment, Unreadable, type Transcript } from './transcript.ts';

export type { Transcript } from './transcript.ts';

/** Some 400 hours of captions. */
const MAX_MEGABYTES = 32;

type Reader = (bytes: Uint8Array) => Promise<Transcript[]>;

const textOf = (bytes: Uint8Array): Promise<string> =>
  decodeText(bytes).catch((cause) => {
    throw new Unreadable('its encoding is not supported. Save it as UTF-8', { cause });
  });

const readText: Reader = async (bytes) => [
  await (await import('./in/layouts.ts')).readLayout(await textOf(bytes)),
];
const readJson: Reader = async (bytes) => (await import('./in/json.ts')).readJson(await textOf(bytes));
const readDocx: Reader = async (bytes) => [await (await import('./in/docx.ts')).readDocx(bytes)];

const READERS = new Map([
  ['vtt', readText],
  ['srt', readText],
  ['txt', readText],
  ['docx', readDocx],
  ['json', readJson],
  ['jsonl', readJson],
]);

/** In lower case, without the dot. */
export const TRANSCRIPT_EXTENSIONS = [...READERS.keys()];

const readerOf = (path: string): Reader | undefined => READERS.get(extname(path).slice(1).toLowerCase());

export const isTranscriptFile = (path: string): boolean => readerOf(path) !== undefined;

/** The meetings in a file: one, or several in Jiyao's JSON. */
export async function readTranscript(path: string): Promise<Transcript[]> {
  try {
    const read = readerOf(path);
    if (!read) throw new Unreadable(`a transcript's name ends in ${TRANSCRIPT_EXTENSIONS.join(', ')}`);
    const transcripts = await read(await readBytes(path));
    return transcripts.map((transcript) => ({ durationMs: lastMoment(transcript.segments), ...transcript }));
  } catch (error) {
    const cause = error instanceof Unreadable ? error.message : systemCause(error);
    if (!cause) throw error;
    throw new JiyaoError('bad-transcript', `Cannot read ${path}: ${cause}.`, { cause: error });
  }
}

async function readBytes(path: string): Promise<Uint8Array> {
  const entry = await stat(path);
  if (!entry.isFile()) throw new Unreadable('it is not a file');
  if (entry.size === 0) throw new Unreadable('the file is empty');
  if (entry.size > MAX_MEGABYTES * 2 ** 20) {
    throw new Unreadable(`a transcript may be ${MAX_MEGABYTES} MB at most. Split it into smaller files`);
  }
  return readFile(path);
}
