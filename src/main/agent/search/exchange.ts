import { z } from 'zod';
import type { Source } from '../../../shared/ask.ts';
import { MASK, maskSecrets } from '../../../shared/secrets.ts';
import { anyOf, sizeOf } from '../../notes/text/patterns.ts';
import { termsFoundIn, termsOf } from '../../notes/text/terms.ts';
import { EVERYDAY_WORDS } from '../../notes/text/vocabulary.ts';

/** What a question wants: `mention` is only that something was said, and by whom. */
export const Wanted = z.enum(['mention', 'amount', 'time', 'reason']);
export type Wanted = z.infer<typeof Wanted>;

const FIGURE = anyOf`
  \d | \b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b
  \b(?:hundred|thousand|million|dozen|half|free)\b | [二两三四五六七八九十百千万半][一二三四五六七八九十百千万]*[^\p{P}\s] | 一[百千万天周年]`;
const DAY = new RegExp(
  anyOf`
  \b(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day | \b(?:tomorrow|tonight|o'clock|next (?:week|month|year)|end of|until)\b
  \b(?:january|february|march|april|may|june|july|august|september|october|november|december)\b | \d(?:st|nd|rd|th|:\d| ?[ap]m)
  \b(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th\b | (?:周|星期|礼拜)[一二三四五六日天末]
  [\d一二三四五六七八九十][号日月点] | [今明后]天 | [月年][底初] | 下个?(?:周|月|礼拜)`,
  'iu',
);

/** How the line that answers looks. */
const ANSWERS: Partial<Record<Wanted, RegExp>> = {
  amount: new RegExp(FIGURE, 'iu'),
  time: DAY,
  reason: /\b(?:because|since|due to|means|that's why|the reason)\b|因|所以|导致|毕竟/i,
};

const TAKES_BACK = new RegExp(
  anyOf`
    \b(?:scratch|scrap|forget) (?:the|that|\w+,) | \b(?:instead|after all|on second thoughts?|change of plan|final answer)\b
    \bcross out | \bso not\b | \w, not \w+\W*$ | (?:^|[,.] |let's )make (?:it|that)\b | \b(?:move|push|switch|change)\w* (?:it|that) (?:to|back)\b
    'll have to be\b | 作废 | 不要了 | 不\p{sc=Han}了 | [改换挪推][成到为] | 还是\p{sc=Han}+[吧。] | [出来赶]不[来及上]`,
  'iu',
);

const MOVES_ON =
  /^(?:\w+[,.] )?(?:anyway|next|speaking of|what else|moving on|oh, and|also,)|^.{0,3}(?:插一[句嘴]|对了|另外|说个别的|还有[个啥吗])/i;

const MOST_LINES = 6;
/** In words: about what it takes to propose something and have it answered. */
const EXCHANGE_SIZE = 45;
const ANSWER_WITHIN = 5;
/** The reason for a change is in these lines before it, from the first on the same thing. */
const LEAD_UP = 5;
/** A word in more lines of a meeting than this does not tie two of them together. */
const TELLING_LINES = 6;

const isQuestion = (line: Source | undefined): boolean => /[?？]\W*$/.test(line?.text ?? '');

export const takesBack = ({ text }: Source): boolean => TAKES_BACK.test(text);

const MURMUR = /^(?:(?:mm+|hmm+|uh|um|huh|oh|yeah|okay|right|so|and|but)\b|[嗯啊哦呃对]|[\s\p{P}])*$/iu;

/** "Mm-hmm" only keeps the lines around it apart, unless it answers a question. */
export const withoutMurmurs = (lines: Source[]): Source[] =>
  lines.filter(({ text }, at) => text.length > 20 || !MURMUR.test(text) || isQuestion(lines[at - 1]));

/** Lines are masked together, since one may ask for a password and the next give it. */
export function masked(lines: Source[]): Source[] {
  const texts = maskSecrets(lines.map(({ text }) => text.replaceAll('\n', ' ')).join('\n')).split('\n');
  return lines.map((line, at) => ({ ...line, text: texts[at] ?? MASK }));
}

/** How many lines after `at` the wanted kind of answer comes. */
export function answerAfter(lines: Source[], at: number, wanted: Wanted | undefined): number | undefined {
  const answer = wanted && ANSWERS[wanted];
  const distance = answer
    ? lines.slice(at, at + ANSWER_WITHIN).findIndex(({ text }) => answer.test(text))
    : -1;
  return distance < 0 ? undefined : distance;
}

/** A line, with the question that it answers and the replies that it got. */
export function exchangeAt(lines: Source[], at: number, wanted: Wanted | undefined): Source[] {
  const isMention = wanted === 'mention';
  const start = !isMention && isQuestion(lines[at - 1]) && !isQuestion(lines[at]) ? at - 1 : at;
  const answer = at + (answerAfter(lines, at, wanted) ?? 0);
  let [end, size] = [at, sizeOf(lines[at]!.text)];
  const opensAnother = (): boolean =>
    MOVES_ON.test(lines[end + 1]!.text) || (end > at + 1 && isQuestion(lines[end + 1]));
  const goesOn = (): boolean =>
    end < answer ||
    isQuestion(lines[end]) ||
    (!isMention && (end === at || (size < EXCHANGE_SIZE && !opensAnother())));
  while (end + 1 < Math.min(lines.length, at + MOST_LINES) && goesOn()) size += sizeOf(lines[++end]!.text);
  return lines.slice(start, end + 1);
}

/**
 * Where the meeting later went back on a line. It must name what was asked about, as `countAsked` tells, or what the
 * line's own question got for an answer, or two things of the line itself.
 */
export function changeAfter(
  lines: Source[],
  at: number,
  wanted: Wanted | undefined,
  countAsked: (text: string) => number,
): Source[] {
  const telling = (line: Source | undefined): string[] =>
    [...termsOf(line?.text ?? '')].filter(
      (term) =>
        !EVERYDAY_WORDS.has(term) &&
        lines.filter(({ text }) => text.toLowerCase().includes(term)).length <= TELLING_LINES,
    );
  const [own, answer] = [telling(lines[at]), isQuestion(lines[at]) ? telling(lines[at + 1]) : []];
  const tieOf = ({ text }: Source): number =>
    countAsked(text) + termsFoundIn(answer, text).length + termsFoundIn(own, text).length / 2;
  const newAnswer = wanted === 'amount' || wanted === 'time' ? ANSWERS[wanted] : undefined;
  const isChange = (line: Source): boolean => takesBack(line) && (newAnswer?.test(line.text) ?? true);
  const ties = lines.map((line, index) => (index > at + 1 && isChange(line) ? tieOf(line) : 0));
  const change = ties.lastIndexOf(ties.reduce((most, tie) => Math.max(most, tie), 1));
  const leadUp = change < 0 ? [] : lines.slice(Math.max(at + 2, change - LEAD_UP), change + 1);
  return leadUp.slice(leadUp.findIndex((line) => tieOf(line) > 0));
}
