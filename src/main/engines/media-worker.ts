import { JiyaoError } from '../../shared/errors.ts';
import { mediaApi } from './media-api.ts';
import { decode, probe } from './media-decoder.ts';
import { OpusWriter } from './media-encoder.ts';
import { serve } from './serve.ts';

const readers = new Map<string, Generator<Int16Array, void>>();
const writers = new Map<string, OpusWriter>();

function opened<Stream>(streams: Map<string, Stream>, id: string): Stream {
  const stream = streams.get(id);
  if (!stream) throw new JiyaoError('worker-lost', 'The media engine was restarted in the middle of a file.');
  return stream;
}

serve(mediaApi, {
  probe: ({ path }) => probe(path),
  startReading: ({ stream, path }) => void readers.set(stream, decode(path)),
  read: ({ stream }) => opened(readers, stream).next().value ?? null,
  startWriting: ({ stream, path }) => void writers.set(stream, new OpusWriter(path)),
  write: ({ stream, samples }) => opened(writers, stream).write(samples),
  close({ stream }) {
    readers.get(stream)?.return();
    writers.get(stream)?.close();
    readers.delete(stream);
    writers.delete(stream);
  },
});
