import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { JiyaoError } from '../../shared/errors.ts';
import { MAX_TRANSCRIPT_BYTES } from '../../shared/limits.ts';
import { systemCause } from './system-error.ts';
import { decodeText } from './text.ts';
import { lastMoment, Unreadable, type Transcript } from './transcript.ts';

export type { Transcript } from './transcript.ts';

type Reader = (bytes: Buffer) => Promise<Transcript[]>;

// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08]/;
const REPLACEMENT = '\uFFFD';

/** Refuses what did not come out as text, so that nothing is garbled without a word. */
async function textOf(bytes: Buffer): Promise<string> {
  const text = await decodeText(bytes);
  const start = text.slice(0, 100_000);
  if (start.split(CONTROL).length - 1 > Math.max(1, start.length / 200))
    throw new Unreadable('it is not text');
  if (text.includes(REPLACEMENT) && !bytes.includes(REPLACEMENT)) {
    const line = text.slice(0, text.indexOf(REPLACEMENT)).split(/\r\n?|\n/).length;
    throw new Unreadable(
      `line ${line} has a character that does not fit the file's encoding. Save it as UTF-8`,
    );
  }
  return text;
}

const wordText = async (bytes: Buffer): Promise<string> => (await import('./in/docx.ts')).docxText(bytes);
const readLayout = async (text: string): Promise<Transcript[]> => [
  await (await import('./in/layouts.ts')).readLayout(text),
];

const readText: Reader = async (bytes) => readLayout(await textOf(bytes));
const readDocx: Reader = async (bytes) => readLayout(await wordText(bytes));
const readJson: Reader = async (bytes) => (await import('./in/json.ts')).readJson(await textOf(bytes));

/** By extension, in lower case. */
const READERS = new Map([
  ['vtt', readText],
  ['srt', readText],
  ['txt', readText],
  ['docx', readDocx],
  ['json', readJson],
  ['jsonl', readJson],
]);

export const TRANSCRIPT_EXTENSIONS = [...READERS.keys()];

const readerOf = (path: string): Reader | undefined => READERS.get(extname(path).slice(1).toLowerCase());

export const isTranscriptFile = (path: string): boolean => readerOf(path) !== undefined;

/** The meetings in a file: one, or several in Jiyao's JSON. */
export const readTranscript = (path: string): Promise<Transcript[]> =>
  reading(path, async (bytes) => {
    const read = readerOf(path);
    if (!read) throw new Unreadable(`a transcript's name ends in ${TRANSCRIPT_EXTENSIONS.join(', ')}`);
    const transcripts = await read(bytes);
    return transcripts.map((transcript) => ({ durationMs: lastMoment(transcript.segments), ...transcript }));
  });

/** Whatever a Word document says, a line for each paragraph. */
export const readWordText = (path: string): Promise<string> => reading(path, wordText);

async function reading<Result>(path: string, read: (bytes: Buffer) => Promise<Result>): Promise<Result> {
  try {
    return await read(await readBytes(path));
  } catch (error) {
    const cause = error instanceof Unreadable ? error.message : systemCause(error);
    if (!cause) throw error;
    throw new JiyaoError('bad-transcript', `Cannot read ${path}: ${cause}.`, { cause: error });
  }
}

async function readBytes(path: string): Promise<Buffer> {
  const entry = await stat(path);
  if (!entry.isFile()) throw new Unreadable('it is not a file');
  if (entry.size === 0) throw new Unreadable('the file is empty');
  if (entry.size > MAX_TRANSCRIPT_BYTES) {
    throw new Unreadable(
      `a transcript may be ${MAX_TRANSCRIPT_BYTES >> 20} MB at most. Split it into smaller files`,
    );
  }
  return readFile(path);
}
