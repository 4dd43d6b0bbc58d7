import { NUMBER } from './numbers.ts';
import { isContent } from './terms.ts';

const HESITATION =
  /(?:, )?(?<![\p{L}'-])(?:u+[hm]+|erm?|m+-?h*m+|hm+|uh-huh|ah+|eh)(?![\p{L}'-])(?<!\d ?mm),?/giu;
const SPOKEN_FORMS: Record<string, string> = {
  gonna: 'going to',
  wanna: 'want to',
  gotta: 'got to',
  kinda: 'kind of',
  dunno: "don't know",
  "'cause": 'because',
  "'kay": 'okay',
  "'em": 'them',
};

const SPOKEN_FORM = new RegExp(`(?<![\\w'])(?:${Object.keys(SPOKEN_FORMS).join('|')})\\b`, 'gi');
/** "Five hundred. Sorry, I mean five thousand." */
const CORRECTED_FIGURE = new RegExp(
  `(?:${NUMBER.source})[.,] (?:sorry|no),? I mean,? (?=${NUMBER.source})`,
  'gi',
);
const MEANT_TWICE = /^(?:zero|one|two|three|four|five|six|seven|eight|nine|twenty|fifty)$/i;

/** "Comp computer", but not "the theatre" or "test testing". */
const isFalseStart = (start: string, rest: string): boolean =>
  isContent(start) && !/^(?:s|ed|ers?|ing)$/.test(rest);

/** The words without hesitations, stutters and sound labels. */
export function fluent(text: string): string {
  return text
    .replaceAll('’', "'")
    .replaceAll(/\[[^\]]{1,30}\]/g, ' ')
    .replaceAll(/\b(?:[A-Z]_)+/g, (letters) => letters.replaceAll('_', ''))
    .replaceAll(HESITATION, ' ')
    .replaceAll(SPOKEN_FORM, (word) => SPOKEN_FORMS[word.toLowerCase()]!)
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/(?<=^|[a-z,] )[b-hj-w] (?=[a-z]{2})/g, '')
    .replaceAll(/(?<![\w'-])([a-z]{2,5}) (?=\1([a-z]+))/g, (whole, start: string, rest: string) =>
      isFalseStart(start, rest) ? '' : whole,
    )
    .replaceAll(/(?<![\w'-])((?:[a-z']+ ){0,3}[a-z']+)(?:,? \1(?![\w-]))+/gi, (whole, words: string) =>
      MEANT_TWICE.test(words) ? whole : words,
    )
    .replaceAll(/(?:^|(?<=[，。！？]))[呃唔]+[，…]*|呃[，…]*/gu, '')
    .replaceAll(/(?<=\p{Script=Han}{3}) (?=\p{Script=Han}{2})/gu, '，')
    .replaceAll(CORRECTED_FIGURE, '')
    .replaceAll(/(这个|那个|就是|然后|我们)(?:，?\1)+/g, '$1')
    .replaceAll(/ (?=[,.?!](?: |$))/g, '')
    .replace(/^[\s,.?!，。]+/, '')
    .trim();
}

/** An "um" is no sign of it: people who come straight to the point say that too. */
export const isHalting = (text: string): boolean =>
  /\b(\w+),? \1\b|^(?:and|but|so|because)\b|\w…|[这那]个.*[这那]个.*[这那]个/.test(text);
