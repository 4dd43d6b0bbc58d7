import { numbersOf } from './numbers.ts';
import { hasHan, joinText } from './patterns.ts';
import { isContent, stemOf, tokensOf } from './terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from './vocabulary.ts';

export interface Phrase {
  /** The same for every inflection. */
  key: string;
  text: string;
  /** How much it looks like the name of a thing. */
  weight: number;
}

const INTRODUCES =
  /^(?:the|a|an|our|their|this|these|those|any|every|new|of|about|for|on|with|in|的|个|把|这个|那个|关于|[这那].)$/i;
const EVERYDAY = new Set([...EVERYDAY_WORDS].map(stemOf));

function isNaming(token: string): boolean {
  if (!isContent(token) || EVERYDAY.has(stemOf(token)) || numbersOf(token).size > 0) return false;
  return hasHan(token)
    ? !/[的了着是我你他她们不没就都也很这那一]/.test(token)
    : token.length > 1 && !/'|(?:ly|[^e]ed)$/.test(token);
}

/** Single characters that end a Chinese noun, and those that only count one. */
const NOUN_ENDING =
  /[化厂员机锅率器单表费部组卡书店房车线点库箱证码券页端板柜件品站会课料药灯门网期量图稿包台仓链币业家师]/;
const MEASURE_WORD = /[只条张台件批次份家块种位名款]/;

/** Whether a lone character at either end belongs to the words around the phrase. */
function isRagged(words: string[]): boolean {
  const [first, last] = [words[0]!, words.at(-1)!];
  return (
    (last.length === 1 && !NOUN_ENDING.test(last)) ||
    (first.length === 1 && (words.length > 2 || last.length > 1 || MEASURE_WORD.test(first)))
  );
}

/** Runs of one to three words that could head a topic. */
export function phrasesOf(text: string): Phrase[] {
  const tokens = tokensOf(text.replaceAll(/'s\b/g, ' is'));
  const phrases: Phrase[] = [];
  tokens.forEach((first, start) => {
    const isIntroduced = INTRODUCES.test(tokens[start - 1] ?? '');
    for (
      let end = start + 1;
      end <= Math.min(start + 3, tokens.length) && isNaming(tokens[end - 1]!);
      end++
    ) {
      const words = tokens
        .slice(start, end)
        .map((word, index) =>
          start + index === 0 && /^\p{Lu}\p{Ll}+$/u.test(word) ? word.toLowerCase() : word,
        );
      const phrase = joinText(words);
      if (phrase.length < 2 || (hasHan(phrase) && (phrase.length > 7 || isRagged(words)))) continue;
      const isWhole = !isNaming(tokens[start - 1] ?? '') && !isNaming(tokens[end] ?? '');
      const isVerb =
        !isIntroduced &&
        (TASK_VERBS.has(first.toLowerCase()) ||
          /^(?:to|i|we|you|they|it|can|will|'ll)$/i.test(tokens[start - 1] ?? ''));
      const weight =
        (isIntroduced ? 1 : hasHan(phrase) || words.length > 1 ? 0.7 : 0.45) *
        (isWhole ? 1 : 0.7) *
        (isVerb ? 0.2 : 1);
      phrases.push({ key: words.map(stemOf).join(' '), text: phrase, weight });
    }
  });
  return phrases;
}
