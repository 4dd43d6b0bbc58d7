import type { Intent } from '../../../shared/ask.ts';
import { wordsOf } from '../text/topic.ts';
import { KEYWORDS, type Keyword, type Votes } from './keywords.ts';
import { keywordsIn, unitsOf } from './longest-match.ts';
import { PATTERNS } from './patterns.ts';
import { corrected } from './spelling.ts';

const POLITENESS =
  /^(?:(?:please|pls|hey|ok(?:ay)?|(?:can|could|would|will) you(?: kindly| mind)?|i(?:'d| would) like(?: you)? to)[, ]+|麻烦[你您]?|请(?!假)问?|能不能|能否|可以(?=帮)|帮我|帮忙)+(?=.{3})/u;

/** In "who said we should export it?" and "an email about the report", the last keyword commands nothing. */
const SUBJECT_FOLLOWS =
  /(?<!what |how )\b(?:about|regarding|said|mentioned|suggested|asked)\b|(?:谁|有人)[说提问]/;
const NEVER_SUBJECT: Keyword[] = ['said', 'find', 'meeting', 'most', 'shift', 'compare', 'list', 'owed'];

/** What the rules say about a feature before anything is learned. */
export const RULES = new Map<string, Votes>([
  ...Object.entries(KEYWORDS).map(([name, { votes }]) => [`keyword:${name}`, votes] as const),
  ...Object.entries(PATTERNS).map(([name, { votes }]) => [`pattern:${name}`, votes] as const),
]);

/** Keywords, then sentence patterns, then the previous question; and the plain words, for the classifier. */
export function featuresOf(question: string, previous: Intent | null): Map<string, number> {
  const text = corrected(question).replace(POLITENESS, '');
  const units = unitsOf(text).map(({ stem }) => stem);
  const found = keywordsIn(text);
  const subjectAt = SUBJECT_FOLLOWS.exec(text)?.index ?? Infinity;
  const isSubject = ({ keyword, start }: (typeof found)[0]): boolean =>
    start > subjectAt && !NEVER_SUBJECT.includes(keyword);
  const keywords = [
    ...new Set(found.filter((match) => !isSubject(match)).map(({ keyword }) => keyword)),
  ].sort();
  // With no keyword, all that tells a question from a fragment is how much it is about.
  const isBare = keywords.every((keyword) => keyword === 'meeting');
  const cues = [
    'bias',
    ...keywords.map((keyword) => `keyword:${keyword}`),
    ...Object.entries(PATTERNS).flatMap(([name, { shape }]) => (shape.test(text) ? [`pattern:${name}`] : [])),
    ...(isBare ? [`bare:${previous ? 'after' : ''}`, `subject:${Math.min(3, wordsOf(text).length)}`] : []),
    ...(previous ? ['after', `after:${previous}`] : []),
  ];
  const pairs = keywords.flatMap((a, index) => [
    ...keywords.slice(index + 1).map((b) => `both:${a}+${b}`),
    ...(previous ? [`after:${previous}+${a}`] : []),
  ]);
  const edged = ['^', ...units, '$'];
  const words = [...units, ...edged.slice(1).map((unit, index) => `${edged[index]} ${unit}`)];
  const wordValue = 3 / Math.sqrt(words.length + 4);
  return new Map([
    ...words.map((word) => [`word:${word}`, wordValue] as const),
    ...pairs.map((pair) => [pair, 0.5] as const),
    ...cues.map((cue) => [cue, 1] as const),
  ]);
}
