import { unzipSync } from 'fflate';
import mammoth from 'mammoth';
import { Unreadable, type Transcript } from '../transcript.ts';
import { readLayout } from './layouts.ts';

const MAX_XML_MEGABYTES = 32;
const SEPARATORS: Record<string, string> = { break: '\n', tab: '\t', paragraph: '\n' };

interface Element {
  type: string;
  value?: string;
  children?: Element[];
}

/** mammoth's own raw text leaves out line breaks, which Teams puts between the time, the name and the words. */
const textOf = ({ type, value = '', children = [] }: Element): string =>
  value + children.map(textOf).join('') + (SEPARATORS[type] ?? '');

function unpackedXmlBytes(bytes: Uint8Array): number {
  let total = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name.endsWith('.xml')) total += originalSize;
      return false;
    },
  });
  return total;
}

export async function readDocx(bytes: Uint8Array): Promise<Transcript> {
  let text = '';
  const transformDocument = (document: Element): Element => {
    text = textOf(document);
    return { ...document, children: [] };
  };
  try {
    if (unpackedXmlBytes(bytes) > MAX_XML_MEGABYTES * 2 ** 20) {
      throw new Unreadable(`it unpacks to more than ${MAX_XML_MEGABYTES} MB. Save it as plain text`);
    }
    await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { transformDocument });
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable('it is not a Word document, or it is damaged or has a password', { cause: error });
  }
  return readLayout(text);
}
