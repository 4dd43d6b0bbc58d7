import { SURNAME, TASK_VERB_ZH } from '../text/cues-zh.ts';
import { hasCue } from '../text/cues.ts';
import { namesDay } from '../text/dates.ts';
import { wordsOf } from '../text/grammar.ts';
import { anyOf, clausesOf, hasHan, joinText, sizeOf } from '../text/patterns.ts';
import { stemOf, termsOf } from '../text/terms.ts';
import { TASK_VERBS } from '../text/vocabulary.ts';
import { withoutDeadline } from './deadline.ts';
import { leansOnContext, subjectOf, substanceOf } from './reference.ts';
import { trimmed } from './trim.ts';

const VERB = `(?:${[...TASK_VERBS].join('|')})\\b`;

/** Words after which an English sentence goes on with the task itself. */
const LEAD_IN = new RegExp(
  `\\b${anyOf`
    (?:i|we|you|you two|you both|you guys)(?:'ll| will| can| shall| could| should|(?:'m|'re| am| are) (?:going|happy|planning) to|(?:'ll| will)?(?: still| also| really)? (?:need|have|want) to|'ve got to) | let me | let's | please | remind me to | like you(?: \w+)? to do is | (?:want|like) me to | you(?= (?:take|handle|own|do|lead|cover) (?:the|care))
    (?:can|could|would|will) (?:you|someone|somebody)(?: mind)? | do you (?:mind|want to) | any chance you (?:can|could) | (?:need|want|like|ask|get) (?:you|\w+) to(?= ${VERB}) | you (?:be )?(?:able|okay|ok|happy|free) to
    (?:someone|somebody)(?: really| still| also)?(?:'s got to| needs to| has to| should| must| ought to|'s going to have to|(?:'ll| will) (?:need|have) to) | why don't you | when can you | who (?:can|wants to|will)
    \w+(?:,? will|'ll| is going to|'s going to|,? going to| is to| ha(?:s|ve) to| needs to)(?= (?:also |then |just )?(?:${VERB}|be (?:just )?\w+ing)) | (?<=^|: |, )\w+ to(?= ${VERB}) | you're(?= \w+ing) | (?:'re|'m|is|are) supposed to
  `} (?:(?:also|just|then|at least|probably|definitely|maybe|please|quickly|now|still|go (?:ahead |away |through )?and|try (?:to|and)|make sure (?:to|i|we)|be (?=(?:just )?\\w+ing)),? ?)*`,
  'gi',
);

const BASE_FORMS = new Map(
  [...TASK_VERBS].flatMap(
    (verb) =>
      [
        [stemOf(verb), verb],
        [`${verb}ing`, verb],
      ] as const,
  ),
);

const baseForm = (word: string): string | undefined => BASE_FORMS.get(word) ?? BASE_FORMS.get(stemOf(word));

export const isTaskVerb = (text: string): boolean =>
  baseForm(text.split(' ')[0]!.toLowerCase()) !== undefined;

/** Where the task starts in an English sentence, and where the words that lead into it do. */
function leadIn(text: string): { from: number; task: string } | undefined {
  const found = [...text.matchAll(LEAD_IN)]
    .filter(
      (match) =>
        !/(?:^|\b)(?:not|never|n't)\b/.test(match[0]) && !/(?:not|n't) $/.test(text.slice(0, match.index)),
    )
    .map((match) => ({ from: match.index, task: text.slice(match.index + match[0].length) }))
    .filter(({ task }) => !/^(?:not|never|be|say|know|see|do is)\b/i.test(task));
  const full = found.filter(({ task }) => termsOf(clausesOf(task)[0] ?? '').size > 0);
  return full.find(({ task }) => isTaskVerb(task)) ?? full[0] ?? found[0];
}

const FRONTED = new RegExp(
  `^([\\w -]+?),? (I(?:'ll| will| can) ${VERB})(?=[,.]|$| (?:by|on|before|tomorrow|today|tonight|this week))`,
);

function englishAction(sentence: string): string | null {
  // A promise that something will arrive is a task to send it.
  const text = sentence
    .replace(
      /\b(?:you(?:'ll| will| shall) (?:have|get)|I owe you) (?=(?:an?|the|all|my|our) )/i,
      "I'll send ",
    )
    .replace(/\bI'll have ((?:an?|the) [\w -]+?) (?:ready |back )?(?:for|to) you\b/, "I'll send $1")
    .replace(/^(?:\w+, )?(?:that one|that|this one)(?:'s| is) (?:yours|mine)$/i, "I'll take it")
    .replace(/^(?:look for|expect) (.+) from me\b/i, "I'll send $1")
    // "The report I'll finish by Friday."
    .replace(FRONTED, (whole, thing: string, promise: string) =>
      wordsOf(thing).every(({ tag }) => 'DJNM'.includes(tag)) && substanceOf(thing).length > 0
        ? `${promise} ${thing.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())}`
        : whole,
    )
    .replace(new RegExp(`^\\p{Lu}\\p{Ll}+, (?=${VERB})`, 'u'), '');
  const task = leadIn(text)?.task;
  if (task === undefined)
    return new RegExp(`^${VERB} (?:the|a|an|it|that|them|me|us|up|out)\\b`, 'i').test(text) ? text : null;
  return task
    .replace(/^(?:will |going to |be |need to |have to )+(?=\w)/, '')
    .replace(/ (?:too|instead)\.?$/, '')
    .replace(/,? (?:which|because|so(?! that)|okay|alright|and so on|I guess)\b.*$/, (tail, at: number) =>
      at > 20 ? '' : tail,
    )
    .replace(/^\w+ing\b/, (word) => baseForm(word) ?? word)
    .replace(
      /,? (?:and |so )?(?:you'll have|i'll have|i'll get|it'll be|it should be|they'll|should be|should have)\b.*$/i,
      '',
    )
    .replace(/, \p{Lu}\p{Ll}+\??$/u, '')
    .replace(/,? but (?:probably )?not (?:until|before)\b.*$/, '')
    .replace(/, (?:I|you|we|it)\b(?!'ll| will| can).*$/, '')
    .replace(/^(get|send|give|post) (?:you|me|us) (?=an?\b|the\b|some\b)/, '$1 ')
    .replaceAll(/\b(and|then),? (?:i'll|i will|you'll) /gi, '$1 ');
}

const UNDONE = new RegExp(`\\b(?:able|going|meant|supposed|time|needs?|ha(?:s|ve)) to (${VERB} .+)`, 'i');

/** The work that "I'll do it" stands for, in "I won't be able to review the plan". */
export function undoneIn(sentence: string): string | null {
  const wanted = withoutDeadline(sentence)
    .replace(/\bneed (?=(?:an?|the|your) )/, 'need to send ')
    .replace('send your', 'send the');
  const work = UNDONE.exec(wanted)?.[1]?.replace(/(?:,| but | so | because ).*|[.?!]$/, '');
  return work && !leansOnContext(work) ? work : null;
}

/** What a sentence says before it comes to the task. */
export function preambleOf(sentence: string): string {
  const text = trimmed(sentence);
  const preamble = hasHan(text) ? '' : trimmed(text.slice(0, leadIn(text)?.from ?? 0));
  // A word or two before the task is the name of whoever is addressed.
  return sizeOf(preamble) > 2 || subjectOf(`${preamble},`) ? preamble : '';
}

/** "The page needs rewriting" as "Rewrite the page". */
export function asInstruction(text: string): string {
  const [, subject = '', gerund = '', rest = ''] =
    /^(the [\w -]+?) (?:really |still |also |will |all )*(?:needs?|wants?) (\w+ing)\b(?: too)?(.*)$/i.exec(
      text,
    ) ?? [];
  const verb = baseForm(gerund);
  return verb ? `${verb} t${subject.slice(1)}${rest}` : text;
}

const DOER_ZH =
  /(?:麻烦|请|辛苦)?(?<![给跟和找帮发在比让])[我你](?![们的])(?:这边|那边|自己)?(?:能不能|可不可以|什么时候能|还是|回头|回去|会后|抽空|尽快|马上|负责|帮我|帮忙|来(?!得)|去|先|再|就|也|会|能|可以|得|争取)*|谁来|谁能/;
const isName = (clause: string): boolean => /^(?:[小老阿].|.{1,2}[总工姐哥长]|.老师|.{2,3})，$/.test(clause);
/** What is left of a clause that only gave the day. */
const LEFTOVER_ZH =
  /^(?:能|要|可以|就|得)?(?:给[我你您到]?|来得及|有个?结果|出来?|行不行|可以|deadline是?|到位|交|之前)?[不吗]?[，。？]?$/i;

/** "周五弄好" says when, and nothing more. */
const onlyDates = (clause: string): boolean =>
  namesDay(clause) && substanceOf(clause).length === 0 && sizeOf(withoutDeadline(clause)) < 3;

function chineseAction(text: string): string | null {
  if (!hasCue(text, 'commit', 'request', 'assign', 'unowned', 'imperative')) return null;
  const clauses = clausesOf(
    withoutDeadline(joinText(clausesOf(text).filter((clause, at) => at === 0 || !onlyDates(clause))))
      .replace(/^(.+?)(?:由|交给).{2,3}?来?负责/, '负责$1')
      .replace(new RegExp(`^[小老]?${SURNAME}.{0,2}(?=负责)`), ''),
  );
  return joinText(
    clauses
      .filter(
        (clause, index) =>
          !(
            index === 0 &&
            isName(clause) &&
            (/你/.test(clauses[1] ?? '') || new RegExp(`^[小老]?${SURNAME}`).test(clause))
          ),
      )
      .map((clause) => {
        const [topic = '', verb] = clause.split(DOER_ZH);
        if (verb === undefined) return clause;
        if (new RegExp(`^[小老阿]?${SURNAME}[总工]?$`).test(topic)) return verb;
        // "报告我来写" as "写报告".
        const [, bare, mark] =
          new RegExp(`^(${TASK_VERB_ZH}|\\p{Script=Han})(?:一下)?([，。？]?)$`, 'u').exec(verb) ?? [];
        return bare && topic.length > 1 ? `${bare}${topic}${mark}` : clause.replace(DOER_ZH, '');
      })
      .filter((clause) => !LEFTOVER_ZH.test(clause))
      .map((clause) => clause.replace(/(?:行不行|[不吗])？$/, '').replace(/^(.{2,})能[给出交]$/, '提交$1')),
  );
}

/** The task that a sentence gives or takes on, worded as an instruction, without its doer and its day. */
export function actionOf(sentence: string): string | null {
  const text = trimmed(sentence);
  const action = hasHan(text) ? chineseAction(text) : englishAction(text);
  return (action && trimmed(withoutDeadline(action).replace(/[?？]$/, ''))) || null;
}
