import type { ItemKind } from '../../../shared/item.ts';
import { capitalize, hasHan } from '../text/patterns.ts';
import {
  ADVERBS,
  COMPLEMENT,
  MODIFIER,
  OBJECT,
  tag,
  taggedLine,
  THING,
  untagged,
  word,
  words,
  written,
} from '../text/syntax.ts';

/** One whole clause out of an English sentence that rambles. */
export interface Claim {
  kind: Extract<ItemKind, 'decision' | 'requirement' | 'question'>;
  text: string;
  /** From 0 to 1: "we decided" is firm, and "we could" is not. */
  firmness: number;
}

const CHOOSE = words(`
  have | use | include | incorporate | keep | drop | scrap | skip | lose | dump | add | remove | put | offer | support | launch | ship | sell | target
  cancel | postpone | go with | go for | stick with | stick to | stay with | switch to | focus on | aim for | leave out | get rid of`);
const CHOOSING = words(
  'going with | going for | sticking with | sticking to | using | keeping | dropping | targeting | aiming for | selling',
);
const WILL = words(
  "'ll | will | wo | shall | 're going to | are going to | 's going to | is going to | 're not going to | is not going to",
);
const MUST = words(
  "must | has to | have to | 's got to | 've got to | needs to | need to | can not | ca n't",
);
const SHOULD = words('should | want to | ought to');
const NAMED = `${word('the|our')}${MODIFIER}{0,3}${tag('N')}`;
const WE = `${word('we')}${ADVERBS}`;
const DOES = `${ADVERBS}(?:${word('be')}${ADVERBS}${tag('V')}?|${word('have')}|${tag('V')})`;
const MONEY = `(?:[$£€]/. ${tag('M')}+|${tag('M')}(?:${tag('M')}|-/U |${words('point | and a half')}){0,4}${word('euros?|dollars?|pounds?|percent|%')})`;

/** The first form that fits counts. */
const FORMS: [Claim['kind'], number, string][] = [
  [
    'question',
    0.5,
    `${word('do|should|shall|are')}${WE}${words('want to | need to | going to')}?(?:${CHOOSE}|${CHOOSING}|${word('need|want')})${word('like')}?${OBJECT}`,
  ],
  [
    'question',
    0.5,
    `${word('whether')}(?:${WE}${words("want to | need to | should | 're going to")}?|${word('to')})(?:${CHOOSE}|${word('need|want')})${word('like')}?${OBJECT}`,
  ],
  [
    'decision',
    1,
    `${WE}${words("'ve | have")}?${ADVERBS}${word('decided|agreed|settled|chose|opted')}(?:${ADVERBS}${word('to')}${DOES})?${COMPLEMENT}`,
  ],
  [
    'decision',
    1,
    `${WE}(?:${WILL}|${SHOULD}|${words("'re | are")})${ADVERBS}${words('sell | selling | be selling | planning to sell | charge | aim to make | aiming to make | make')}(?:${word('it|them')}|${THING})?${word('for|at')}?${MONEY}`,
  ],
  [
    'decision',
    0.9,
    `(?:${WE}(?:${WILL}|${words("do n't")})?|${words("let 's")})${ADVERBS}${words('go with | go for | stick with | stick to')}${COMPLEMENT}`,
  ],
  ['decision', 0.8, `(?:${WE}${WILL}|${words("let 's")})${ADVERBS}${CHOOSE}${COMPLEMENT}`],
  [
    'decision',
    0.8,
    `${WE}${words("'re | are")}${ADVERBS}(?:${words('going to be')})?${CHOOSING}${COMPLEMENT}`,
  ],
  ['decision', 0.8, `(?<=^|,/U |so/. )${tag('N')}${WILL}${word('be')}(?=${word('the|our')})${COMPLEMENT}`],
  ['decision', 0.6, `${NAMED}${WILL}${DOES}${COMPLEMENT}`],
  ['requirement', 0.6, `${NAMED}${ADVERBS}(?:${MUST}|${SHOULD})${DOES}${COMPLEMENT}`],
  ['requirement', 0.6, `${WE}(?:${MUST}|${SHOULD})${ADVERBS}${CHOOSE}${COMPLEMENT}`],
  ['requirement', 0.5, `${WE}${words("do n't | do")}?${ADVERBS}${word('need|want')}${COMPLEMENT}`],
  [
    'question',
    0.35,
    `(?:${word('we|you')}${ADVERBS}${word('could|can|might')}|${word('could|can')}${word('we')})${ADVERBS}${CHOOSE}${word('like')}?${OBJECT}`,
  ],
  ['question', 0.35, `${word('what|how')}${word('about')}${word('like')}?(?=${word('an?')})${OBJECT}`],
];

const PATTERNS = FORMS.map(([kind, firmness, source]) => ({
  kind,
  firmness,
  pattern: new RegExp(`(?<![^ ])${source}`, 'i'),
}));

/** Before a clause, these make it a supposition, a question or a report. */
const UNSETTLED =
  /\b(?:if|whether|unless|imagine|(?<!I )suppose|wonder|example|not sure|n't think|n't know)\b[^,]*$|\b(?:when|what|how|which|why|say|or|(?<!I )means?|do|are|should|shall|can|could|will|would) (?:that )?$/i;
const HEDGED = /\b(?:maybe|perhaps|might|probably|guess|think)\b/i;

const SUM = 'price|costs?|budget|profit|revenue|fee';
const FIGURE = new RegExp(
  `(?<![^ ])(?<name>(?:${word('selling|production|total|target|monthly|annual')}|${tag('N')})?${word(SUM)}${word('aim|target|goal')}?)(?<link>(?:(?!${word('and|but|so|if|or|not')})[^ ]+ ){1,12}?)(?<amount>${MONEY})`,
  'i',
);

/** A price, cost or budget is worth noting however the sentence around it goes. */
function figureIn(line: string): Claim | undefined {
  const match = FIGURE.exec(line);
  if (!match || /\b(?:if|could|might|would|maybe|was)\b|\?/i.test(untagged(line))) return undefined;
  // After another sum, it is unclear which the amount belongs to.
  if (new RegExp(word(SUM), 'i').test(line.slice(0, match.index))) return undefined;
  const { name = '', link = '', amount = '' } = match.groups!;
  const isLimit = /\b(?:max|maximum|under|exceed|most)\b|n't.*more/.test(link);
  if (!isLimit && /n't|more|less|than/.test(link)) return undefined;
  const text = `The ${written(name).toLowerCase()} ${isLimit ? 'must not exceed' : 'will be'} ${written(amount)}.`;
  return { kind: isLimit ? 'requirement' : 'decision', text, firmness: 0.85 };
}

export function claimIn(sentence: string): Claim | undefined {
  if (hasHan(sentence)) return undefined;
  const line = taggedLine(sentence);
  const figure = figureIn(line);
  if (figure) return figure;
  for (const { kind, firmness, pattern } of PATTERNS) {
    const match = pattern.exec(line);
    if (!match) continue;
    const lead = untagged(line.slice(0, match.index));
    if (kind === 'question') return { kind, firmness, text: `${capitalize(written(match[0]))}?` };
    if (UNSETTLED.test(lead) || /(?<!(?:okay|right|yeah|we|it))\?$/i.test(sentence)) continue;
    const isHedged = HEDGED.test(lead + untagged(match[0]));
    return {
      kind,
      firmness: isHedged ? firmness * 0.6 : firmness,
      text: `${capitalize(written(match[0]))}.`,
    };
  }
  return undefined;
}

const TASK = new RegExp(
  `^[^ ]+ ${word('together|out|up|it|them|me|us')}{0,2}${COMPLEMENT}(?:[^ ]+ing/V (?=[,.]|$))?`,
  'i',
);

/** A task's verb and its object, without what the speaker went on to say. */
export function shortTask(task: string): string | undefined {
  const [match] = hasHan(task) ? [] : (TASK.exec(taggedLine(task)) ?? []);
  return match && written(match);
}
