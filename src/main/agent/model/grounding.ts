import { MASK, maskSecrets } from '../../../shared/secrets.ts';
import { numbersOf } from '../../notes/text/numbers.ts';
import { coverage, isContent, termsFoundIn, termsOf } from '../../notes/text/terms.ts';

const LINK =
  /(?:[a-z]+:\/\/|www\.)[^\s<>)"，。]*[\w/]|[\w.+-]+@[\w.-]+\w|\b[a-z\d-]+\.(?:com|net|org|io|cn|dev|app|ai|co)\b(?:\/[\w/-]*)?/gi;
const CLAIM =
  /\b(?:I|we)(?:'ve| have)?(?: just| already| now)? (?:sent|e-?mailed|attached|deleted|removed|marked|updated|created|scheduled|booked|saved|exported|assigned|changed)\b|\bha(?:s|ve) been (?:sent|deleted|marked|updated|created|scheduled|booked|saved|exported)\b|我们?已经?(?:[为帮][你您])?(?:发送|发出|删除|标记|更新|创建|安排|保存|导出|修改)/gi;

/** A link, a secret or a claimed action that is not in the sources condemns the whole text. */
export function isUnsafe(sentence: string, sources: string): boolean {
  const isNew = (words: string): boolean => !sources.toLowerCase().includes(words.toLowerCase());
  const holdsSecret = maskSecrets(sentence).split(MASK).length > sentence.split(MASK).length;
  return holdsSecret || [...(sentence.match(LINK) ?? []), ...(sentence.match(CLAIM) ?? [])].some(isNew);
}

/** "One", "two" and "second" are more often words than figures, unless they are written in digits. */
const figuresIn = (sentence: string): number[] =>
  [...numbersOf(sentence)].filter((figure) => figure > 2 || sentence.includes(String(figure)));

/** A sentence may use words of its own, but no figure or name that the sources lack. */
export function isSupported(
  sentence: string,
  sources: string,
  language: string,
  minCoverage: number,
): boolean {
  const known = numbersOf(sources);
  if (figuresIn(sentence).some((figure) => !known.has(figure))) return false;
  // German capitalizes every noun.
  const capitalized = language === 'de' ? [] : (sentence.match(/(?<=[\p{L},] )\p{Lu}\p{L}+/gu) ?? []);
  const names = termsOf(capitalized.filter(isContent).join(' '));
  return termsFoundIn(names, sources).length === names.size && coverage(sentence, sources) >= minCoverage;
}

/** A small model joins the date of one fact to the amount of another, so a sentence's figures must share one line. */
export function keepsFiguresTogether(sentence: string, sources: string): boolean {
  const figures = figuresIn(sentence);
  const holdsAll = (line: string): boolean => {
    const known = numbersOf(line);
    return figures.every((figure) => known.has(figure));
  };
  return figures.length === 0 || sources.split('\n').some(holdsAll);
}
