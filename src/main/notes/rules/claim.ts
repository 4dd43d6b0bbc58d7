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
  'going with | going for | going in for | incorporating | including | sticking with | sticking to | using | keeping | dropping | targeting | aiming for | selling',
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
    'question',
    0.45,
    `${word('should')}(?:${word('it|they')}|${NAMED})${ADVERBS}${DOES}${COMPLEMENT}|${words('are we set on | how do we | how should we')}${tag('V')}?${OBJECT}`,
  ],
  [
    'decision',
    1,
    `${WE}${words("'ve | have")}?${ADVERBS}${words('decided | agreed | settled | chose | chosen | opted | selected | gone for | went for | ruled out')}(?:${ADVERBS}${word('to')}${DOES})?${COMPLEMENT}`,
  ],
  ['decision', 1, `${THING}${word("has|have|is|are|'s")}${ADVERBS}${word('been')}?${words('ruled out')}`],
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
  ['decision', 0.7, `${words('no need for')}${THING}`],
  ['decision', 0.6, `${NAMED}${WILL}${DOES}${COMPLEMENT}`],
  ['requirement', 0.6, `${NAMED}${ADVERBS}(?:${MUST}|${SHOULD})${DOES}${COMPLEMENT}`],
  ['requirement', 0.6, `${WE}(?:${MUST}|${SHOULD})${ADVERBS}${CHOOSE}${COMPLEMENT}`],
  ['requirement', 0.5, `${WE}${words("do n't | do")}?${ADVERBS}${word('need|want')}${COMPLEMENT}`],
  ['requirement', 0.5, `${word('it')}${ADVERBS}(?:${MUST}|${SHOULD})${DOES}${COMPLEMENT}`],
  ['decision', 0.5, `${word('it')}${ADVERBS}${WILL}${word('have|include|use')}${COMPLEMENT}`],
  // Going through a design, people say what it has and where things are.
  ['decision', 0.45, `${WE}(?:${words("'ve got | have got | have | are having | 're having")})${COMPLEMENT}`],
  [
    'decision',
    0.45,
    `${NAMED}${word('is|are')}${ADVERBS}(?=${word('made|on|at|in|inside')})${word('made')}?${COMPLEMENT}`,
  ],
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
  /\b(?:if|whether|unless|imagine|(?<!I )suppose|wonder|example|not sure|n't think|n't know)\b[^,]*$|\b(?:when|what|how|which|why|(?<!I would |I'd )say|or|(?<!I )means?|do|are|should|shall|can|could|will|would) (?:that )?$/i;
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
    // "We decided on our target group" does not say what it is.
    if (/^we (?:\w+ )*on our/i.test(untagged(match[0]))) continue;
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
