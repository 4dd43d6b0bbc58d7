import type * as OpenCC from 'opencc-js/t2cn';
import { whileUsed } from './while-used.ts';

/** The cues know Simplified Chinese. A Traditional meeting is read as Simplified, and its notes are written back. */
export interface Script {
  read(text: string): string;
  write(text: string): string;
}

const TRADITIONAL = /[們這個說會來時對還沒過開關為麼號發點週與間問題務]/g;
const SIMPLIFIED = /[们这个说会来时对还没过开关为么号发点与间问题务]/g;

const converters = whileUsed((require) => {
  const [inward, outward]: (typeof OpenCC)[] = [require('opencc-js/t2cn'), require('opencc-js/cn2t')];
  return {
    read: inward!.Converter({ from: 'tw', to: 'cn' }),
    write: outward!.Converter({ from: 'cn', to: 'tw' }),
  };
});

export function scriptOf(sample: string): Script {
  const isTraditional =
    !/\p{Script=Hiragana}/u.test(sample) &&
    (sample.match(TRADITIONAL)?.length ?? 0) > (sample.match(SIMPLIFIED)?.length ?? 0);
  return isTraditional
    ? { read: (text) => converters().read(text), write: (text) => converters().write(text) }
    : { read: (text) => text, write: (text) => text };
}
