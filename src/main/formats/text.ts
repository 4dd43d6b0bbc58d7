import { text } from 'node:stream/consumers';

/** The library detects the encoding, from all of the bytes, and drops a byte-order mark. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const { default: Decoder } = await import('autodetect-decoder-stream');
  return text(new Decoder({ consumeSize: Infinity }).end(bytes));
}
