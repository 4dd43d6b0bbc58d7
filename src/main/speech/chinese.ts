import type { Settings } from '../../shared/settings.ts';

const FULL_WIDTH: Record<string, string> = {
  ',': '，',
  '.': '。',
  '?': '？',
  '!': '！',
  ':': '：',
  ';': '；',
};

/** Whisper mixes the two scripts, often within a line. */
export async function scriptConverter(script: Settings['chineseScript']): Promise<(text: string) => string> {
  const toSimplified = (await import('opencc-js/t2cn')).Converter({ from: 'tw', to: 'cn' });
  if (script === 'simplified') return toSimplified;
  const toTraditional = (await import('opencc-js/cn2t')).Converter({ from: 'cn', to: 'tw' });
  return (text) => toTraditional(toSimplified(text));
}

/** Whisper writes Latin marks, spaces between clauses, and often no mark at the end. */
export function punctuate(text: string): string {
  const marked = text
    .replaceAll(
      /(?<=\p{sc=Han}) *([,.?!:;])(?!\.) *|([,?!;]) *(?=\p{sc=Han})/gu,
      (_, a?: string, b?: string) => FULL_WIDTH[a ?? b!]!,
    )
    .replaceAll(/(?<=\p{sc=Han}) +(?=\p{sc=Han})/gu, '，');
  if (!/\p{sc=Han}/u.test(marked) || /\p{P}$/u.test(marked)) return marked;
  return marked + (/[吗嗎]$/.test(marked) ? '？' : '。');
}
