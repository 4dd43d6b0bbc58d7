/** The cues know Simplified Chinese. A Traditional meeting is read as Simplified, and its notes are written back. */
export interface Script {
  read(text: string): string;
  write(text: string): string;
}

const TRADITIONAL = /[們這個說會來時對還沒過開關為麼號發點週與間問題務]/g;
const SIMPLIFIED = /[们这个说会来时对还没过开关为么号发点与间问题务]/g;

let traditional: Promise<Script> | undefined;

async function loadTraditional(): Promise<Script> {
  const [inward, outward] = await Promise.all([import('opencc-js/t2cn'), import('opencc-js/cn2t')]);
  return {
    read: inward.Converter({ from: 'tw', to: 'cn' }),
    write: outward.Converter({ from: 'cn', to: 'tw' }),
  };
}

export async function scriptOf(sample: string): Promise<Script> {
  const isTraditional =
    !/\p{Script=Hiragana}/u.test(sample) &&
    (sample.match(TRADITIONAL)?.length ?? 0) > (sample.match(SIMPLIFIED)?.length ?? 0);
  return isTraditional
    ? (traditional ??= loadTraditional())
    : { read: (text) => text, write: (text) => text };
}
