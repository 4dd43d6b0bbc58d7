import { isGarbled } from '../reviewer/critique.ts';
import type { Interest } from './headings.ts';
import { asSentence } from '../rules/quotation.ts';
import { trimmed } from '../rules/trim.ts';
import { hasCue } from '../text/cues.ts';
import { wordsOf } from '../text/grammar.ts';
import { sizeOf } from '../text/patterns.ts';
import { tally, type Line } from './topics.ts';

/** It leans on the sentence before, speaks of the speakers, or still shows its hesitations. */
const UNQUOTABLE =
  /^(?:again|which|the other|what we|or|for example|this|that|it|they|\w+ing)\b|…|\b(?:I|my|you|like|just|here)\b|^(?:[而但也就会在是]|因为|特别是|第.|最后|刚才|说的|应该说|具体)|[我你您他她它](?!们国|国)|[这那][个些样么]|就是|比如|大家|老师|教授|欢迎|的话|[呢啊]/i;
const QUOTE_WORDS = { fewest: 10, most: 30 };

/** From up to three sections, the statement that holds most of what the whole meeting keeps coming back to. */
export function keySentences(sections: Line[][], interest: Interest): string[] {
  const totals = tally(sections.flat());
  const worth = ({ text: said, phrases }: Line): number => {
    const text = trimmed(said);
    const size = sizeOf(text);
    const isQuotable =
      size >= QUOTE_WORDS.fewest &&
      size <= QUOTE_WORDS.most &&
      /[.。]$/.test(said) &&
      !UNQUOTABLE.test(text) &&
      !isGarbled(text) &&
      !/(\p{Script=Han}{2,}).{0,3}\1/u.test(text) &&
      !hasCue(text, 'chatter', 'thanks', 'hedge');
    const distinct = [...new Map(phrases.map((phrase) => [phrase.key, phrase])).values()];
    const substance = distinct.reduce(
      (sum, phrase) => sum + Math.log(Math.max(totals.get(phrase.key)!, 1)) * interest(phrase),
      0,
    );
    // A subject, and then a verb.
    const isWhole =
      isQuotable &&
      /^[DJM]*[NO][^U]*[VX]/.test(
        wordsOf(text)
          .map(({ tag }) => tag)
          .join(''),
      );
    return isWhole ? substance / Math.sqrt(size) : 0;
  };
  const picks = sections.map(
    (section) => section.map((line) => ({ line, value: worth(line) })).sort((a, b) => b.value - a.value)[0]!,
  );
  const strongest = picks
    .filter(({ value }) => value > 0)
    .toSorted((a, b) => b.value - a.value)
    .slice(0, 3);
  return picks.filter((pick) => strongest.includes(pick)).map(({ line }) => asSentence(trimmed(line.text)));
}
