import { ItemKind } from '../../../shared/item.ts';
import { isTakenOver } from './exchange.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { actionOf } from '../rules/action.ts';
import { explicitPart } from '../rules/explicit.ts';
import { pointsBack, substanceOf } from '../rules/reference.ts';
import { shrugAt, type Scene } from '../talk/scene.ts';
import type { Cue } from '../text/cues.ts';
import { TASK_VERB_ZH } from '../text/cues-zh.ts';
import { DESK_VERB, TASK_VERBS } from '../text/vocabulary.ts';

/** Cues that say what a sentence does; the others only shade it. */
const ACTS: Cue[] = [
  'commit',
  'request',
  'assign',
  'unowned',
  'must',
  'should',
  'decide',
  'plan',
  'conclude',
  'propose',
  'worry',
  'harm',
  'ask',
  'unknown',
  'retract',
  'reverse',
  'imperative',
];

const DEADLINE =
  /\b(?:by|till|before|no later than) (?:the|next|this|end|\w+day|tomorrow)|\b(?:tomorrow|tonight|first thing)\b|[天一二三四五六号底班]之?前|[天一二三四五六号].{0,2}[给发交]/i;

const NO_DATE =
  /(?:\bnot?|n't) (?:\w+ ){0,4}(?:when|date|deadline|timeline)\b|(?:时间|日子|哪天)[^。]{0,4}(?:再|不)/i;
const FINAL = /\bthat's (?:final|decided|settled)|^(?:forget|scratch) [^,]+, \w|(?<![一肯决稳不])定了/i;
const PROMISE = new RegExp(
  `\\bI(?:'ll| will|'m going to) (?:also |just |go and )?(?:${DESK_VERB}\\b|ask \\w+ (?:to|about|for) |(?:${[...TASK_VERBS].join('|')}) (?:up |out )?(?:the|our) )|(?:^|，)那?我(?:来|去|负责|会把[^，。]{2,10})${TASK_VERB_ZH}`,
  'i',
);
const SEAL = /\bthat's (?:final|decided|settled|the rule)\b|^(?:就这么定|定了)/i;
const BUDGET = /\b(?:our|the) budget is\b|预算(?:控制在|不超过|是|大概|上限)/i;
const TAKEN_UP = /^(?:\w+,? ){0,2}let's (?:do|go with) (?:it|that)\b|就这么[定办]/i;
const CONSEQUENCE =
  /(?:^|, )(?:and |so |but )?if (?!you\b|anything|so\b)[^,]+, (?:we|they|it|that|there|the|every|no|people)|(?:万一|一旦|要是|如果)[^。]+，|搞不好|弄不好/i;
const DUTY = /(?<!\b(?:I|you|he|she) )\bmust(?:n't)? (?!have been|be (?:the|a|so)\b)|必须/i;
const cuesIn = (passages: Passage[]): Set<Cue> => new Set(passages.flatMap((passage) => [...passage.cues]));
const isBusiness = (passage: Passage): boolean =>
  anyHas([passage], 'commit', 'request', 'must', 'decide', 'worry', 'unowned') &&
  !anyHas([passage], 'past', 'whimsy');
const band = (value: number, edges: number[]): number => edges.filter((edge) => value > edge).length;

/** Scales a group of features so that a long sentence, which has more of them, does not weigh more. */
function group(names: string[], value: number, usualCount: number): [string, number][] {
  return names.map((name) => [name, value * Math.min(1, Math.sqrt(usualCount / names.length))]);
}

function wordsOf(text: string): string[] {
  const words = ['^', ...(text.toLowerCase().match(/[a-z']+|\p{Script=Han}|[?？,，]/gu) ?? []), '$'];
  return words.slice(1).flatMap((word, index) => [`~${word}~`, `~${words[index]} ${word}~`]);
}

/** How a neighbouring sentence starts and ends. */
function outlineOf(place: string, passage: Passage | undefined): string[] {
  const words = passage?.words.map(({ text }) => text.toLowerCase()) ?? [];
  return words.length > 0
    ? [
        `${place} ^${words[0]}`,
        `${place} ^${words.slice(0, 3).join(' ')}`,
        `${place} ${words.at(-1)} size ${band(passage!.size, [3, 8])}`,
      ]
    : [`no ${place}`];
}

/** "I'll send the price list": desk work, with the thing named. */
export function isPlainPromise(passage: Passage): boolean {
  if (!PROMISE.test(passage.text) || anyHas([passage], 'whimsy', 'joke', 'condition', 'chatter', 'question'))
    return false;
  const action = actionOf(passage.text) ?? '';
  return substanceOf(action).length > 0 && !pointsBack(action);
}

/** Whole exchanges that mean the same whatever their words. */
export function patternsIn(scene: Scene): string[] {
  const { focus, lead, rest, reply, later } = scene;
  const has = (...cues: Cue[]): boolean => anyHas([focus], ...cues);
  const shrug = shrugAt(scene);
  const isStatement =
    (focus.phrases.length > 0 || has('number', 'day')) && !has('question', 'commit', 'request', 'condition');
  const patterns = {
    'unanswered question':
      has('ask') && has('question') && !has('request', 'chatter') && shrug !== undefined && shrug !== focus,
    'dated promise':
      (has('commit') || (has('assign') && has('task'))) &&
      anyHas([focus, ...rest.slice(0, 1)], 'day') &&
      !has('whimsy', 'finished'),
    'undated promise': has('commit') && NO_DATE.test(textOf([focus, ...rest.slice(0, 2)])),
    deadline: has('day') && DEADLINE.test(focus.text) && !has('past', 'finished', 'question', 'chatter'),
    'dated acceptance': has('request') && anyHas(reply, 'day') && anyHas(reply, 'agree', 'commit'),
    'task left open': has('unowned') && anyHas(reply, 'agree', 'unowned', 'must'),
    'needed ability':
      /\b(?:to|must|should) (?:be able to|support)\b/.test(focus.text) &&
      has('must', 'should', 'commit') &&
      !has('question', 'day', 'hedge'),
    'adopted proposal':
      has('propose', 'should', 'plan') &&
      !has('product', 'commit', 'request') &&
      anyHas(reply.slice(0, 2), 'adopt') &&
      !anyHas(reply, 'refuse'),
    'named work': has('commit', 'assign') && has('work') && !has('past', 'whimsy'),
    'accepted task':
      has('request', 'assign') &&
      !has('chatter') &&
      anyHas(reply.slice(0, 1), 'agree', 'commit') &&
      focus.terms.size > 1,
    'declared final':
      FINAL.test(focus.text) && focus.phrases.length > 0 && !has('question', 'commit', 'past'),
    'sealed statement': isStatement && SEAL.test(rest[0]?.text ?? ''),
    replacement:
      isStatement &&
      anyHas(lead.slice(-2), 'retract', 'reverse') &&
      !anyHas(lead, 'commit') &&
      !has('must', 'past', 'finished'),
    'sealed need':
      isStatement &&
      /^(?:that|this|it)(?:'s| is) (?:a must|non-negotiable|a deal-?breaker|a hard requirement)/i.test(
        rest[0]?.text ?? '',
      ),
    budget: isStatement && has('number') && BUDGET.test(focus.text) && !has('past', 'hedge'),
    'accepted offer': has('commit') && has('question') && anyHas(reply.slice(0, 1), 'agree'),
    'taken-up proposal':
      has('propose', 'should') &&
      focus.phrases.length > 0 &&
      !anyHas(reply, 'refuse', 'propose', 'should') &&
      [...reply, ...later.slice(0, 2)].some(({ text }) => TAKEN_UP.test(text)),
    'feared harm': anyHas([...lead, focus], 'worry') && has('harm', 'condition', 'possible'),
    'foreseen harm':
      CONSEQUENCE.test(focus.text) && has('harm') && !has('question', 'commit', 'request', 'must', 'whimsy'),
    'plain duty':
      DUTY.test(focus.text) && has('must') && !has('question', 'day', 'past', 'unowned', 'whimsy'),
    'plain promise': isPlainPromise(focus),
    'task taken over': isTakenOver(scene),
  };
  return scene.isRambling ? [] : Object.entries(patterns).flatMap(([name, holds]) => (holds ? [name] : []));
}

export function featuresOf(scene: Scene): Map<string, number> {
  const { focus, before, after } = scene;
  const around = [...before, ...after];
  const own = [...focus.cues];
  const register = scene.isRambling ? 'rambling' : 'brisk';
  // A rambler starts every sentence with "okay, so".
  const acts = ACTS.filter((act) => focus.cues.has(act) && !(act === 'conclude' && register === 'rambling'));
  const things = focus.phrases.filter(({ key }) => !key.includes(' '));
  const repeated = things.filter(({ key }) => around.some(({ terms }) => terms.has(key)));
  const substance = band(things.length, [0, 1]);
  const size = `size ${band(focus.size, [3, 6, 12, 20, 30])}`;
  const shape = [
    'bias',
    register,
    size,
    `${register} & ${size}`,
    `things ${substance}`,
    `${register} & things ${substance}`,
    `${register} & repeated ${band(repeated.length, [0, 1])}`,
    `function words ${band(1 - focus.terms.size / focus.size, [0.5, 0.65, 0.8])}`,
    ...(acts.length === 0 ? ['no act', `${register} & no act`] : []),
    ...(focus.cues.has('question') ? [shrugAt(scene) ? 'question > shrug' : 'question > no shrug'] : []),
    ...ItemKind.options.filter((kind) => explicitPart(focus.text, kind)).map((kind) => `outright ${kind}`),
    `business ${band(around.filter(isBusiness).length / (around.length + 1), [0.04, 0.1, 0.2])}`,
    ...(scene.rest.length + scene.lead.length >= 4 ? ['monologue'] : []),
    ...(pointsBack(focus.text) ? [`${register} & pronoun`] : []),
  ];
  const pairs = acts.flatMap((act) =>
    own.filter((cue) => cue !== act).map((cue) => [act, cue].sort().join(' & ')),
  );
  const neighbours = {
    lead: scene.lead.at(-1),
    rest: scene.rest[0],
    prompt: scene.prompt.at(-1),
    reply: scene.reply[0],
  };
  const outlines = Object.entries(neighbours).flatMap(([place, passage]) => outlineOf(place, passage));
  return new Map([
    ...group(shape, 1, Infinity),
    ...group(patternsIn(scene), 1.5, Infinity),
    ...group(own, 1.2, 5),
    ...group(
      own.map((cue) => `${register} & ${cue}`),
      0.7,
      4,
    ),
    ...group(pairs, 1, 5),
    ...(['lead', 'rest', 'prompt', 'reply', 'later'] as const).flatMap((place) =>
      group(
        [...cuesIn(scene[place])].map((cue) => `${place} ${cue}`),
        0.45,
        3,
      ),
    ),
    ...group(wordsOf(focus.text), 0.7, 20),
    ...group(outlines, 0.35, Infinity),
  ]);
}
