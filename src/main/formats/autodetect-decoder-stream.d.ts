declare module 'autodetect-decoder-stream' {
  import { Transform } from 'node:stream';

  export default class AutoDetectDecoderStream extends Transform {
    constructor(options?: { consumeSize?: number });
  }
}
