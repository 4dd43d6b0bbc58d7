import { Unzip, UnzipInflate, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { MAX_DOCUMENT_BYTES, MAX_DOCUMENT_TAGS } from '../../../shared/limits.ts';
import { Unreadable } from '../transcript.ts';

const SEPARATORS: Record<string, string> = { break: '\n', tab: '\t', paragraph: '\n' };
/** This much unpacks to 16 MB at most. */
const STEP_BYTES = 1 << 14;
const TAG_START = '<'.charCodeAt(0);

interface Element {
  type: string;
  value?: string;
  children?: Element[];
}

/** mammoth's own raw text leaves out line breaks, which Teams puts between the time, the name and the words. */
const textOf = ({ type, value = '', children = [] }: Element): string =>
  value + children.map(textOf).join('') + (SEPARATORS[type] ?? '');

/** The document's XML alone, counted as it unpacks: the sizes that an archive states may be false. */
function withinLimits(bytes: Uint8Array): Uint8Array {
  const parts = new Map<string, Uint8Array[]>();
  let [size, tags] = [0, 0];
  let failure: Error | undefined;
  const archive = new Unzip((part) => {
    if (!/\.(?:xml|rels)$/i.test(part.name)) return;
    const chunks: Uint8Array[] = [];
    parts.set(part.name, chunks);
    part.ondata = (error, chunk) => {
      if (error) return void (failure = error);
      chunks.push(chunk);
      size += chunk.length;
      for (const byte of chunk) tags += Number(byte === TAG_START);
    };
    part.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += STEP_BYTES) {
    archive.push(bytes.subarray(at, at + STEP_BYTES), at + STEP_BYTES >= bytes.length);
    if (size > MAX_DOCUMENT_BYTES)
      throw new Unreadable(`it unpacks to more than ${MAX_DOCUMENT_BYTES >> 20} MB. Save it as plain text`);
    if (tags > MAX_DOCUMENT_TAGS) throw new Unreadable('it has too much formatting. Save it as plain text');
    if (failure) throw failure;
  }
  const files = [...parts].map(([name, chunks]) => [name, Buffer.concat(chunks)]);
  return zipSync(Object.fromEntries(files), { level: 0 });
}

export async function docxText(bytes: Uint8Array): Promise<string> {
  let text = '';
  const transformDocument = (document: Element): Element => {
    text = textOf(document);
    return { ...document, children: [] };
  };
  try {
    await mammoth.convertToHtml({ buffer: Buffer.from(withinLimits(bytes)) }, { transformDocument });
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable('it is not a Word document, or it is damaged or has a password', { cause: error });
  }
  return text;
}
