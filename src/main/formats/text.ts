/** What transcripts get saved in. With rarer ones in the list, a lone é is taken for another alphabet's letter. */
const ENCODINGS = 'utf-8 utf-16-le utf-16-be gb18030 big5 shift_jis euc-kr windows-1251 windows-1252'.split(
  ' ',
);

/** A byte-order mark decides, and is dropped. Without one, the encoding is detected from all of the bytes. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const [{ chardet }, { legacyHookDecode }] = await Promise.all([
    import('jschardet'),
    import('@exodus/bytes/encoding.js'),
  ]);
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return legacyHookDecode(bytes, encoding?.replace('-16-', '-16'));
}
