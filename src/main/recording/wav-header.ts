import { SAMPLE_RATE } from '../../shared/audio.ts';

export const WAV_HEADER_BYTES = 44;

/** What comes before this many 16-bit mono samples in a WAV file. */
export function wavHeader(samples: number, rate = SAMPLE_RATE): Buffer {
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  header.writeUInt32LE(WAV_HEADER_BYTES - 8 + samples * 2, 4);
  // The format's length; PCM in one channel; samples and bytes a second; 2 bytes and 16 bits a sample.
  [16, 0x1_0001, rate, rate * 2, 0x10_0002].forEach((word, at) => header.writeUInt32LE(word, 16 + at * 4));
  header.writeUInt32LE(samples * 2, 40);
  return header;
}
