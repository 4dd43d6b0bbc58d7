import { ItemKind } from '../../shared/item.ts';
import { anyHas, type Passage } from './passages.ts';
import { explicitPart } from './rules/explicit.ts';
import { pointsBack } from './rules/reference.ts';
import { shrugAt, type Scene } from './scene.ts';
import type { Cue } from './text/cues.ts';
import { phrasesOf } from './text/phrases.ts';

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

const ECHOES: Record<'lead' | 'rest' | 'prompt' | 'reply' | 'later', Cue[]> = {
  lead: ['worry', 'decide', 'retract', 'unowned', 'agree', 'assign'],
  rest: ['unknown', 'unowned', 'day', 'must', 'decide', 'harm', 'commit'],
  prompt: ['request', 'propose', 'object', 'ask', 'unowned'],
  reply: ['agree', 'refuse', 'unknown', 'day', 'commit', 'unowned', 'joke', 'thanks', 'finished', 'must'],
  later: ['refuse', 'concede', 'unknown', 'day', 'decide'],
};

/** Single words count for less than cues: there are many of them and little text to learn from. */
const WORD_VALUE = 0.5;

const cuesIn = (passages: Passage[]): Set<Cue> => new Set(passages.flatMap((passage) => [...passage.cues]));
const band = (value: number, edges: number[]): number => edges.filter((edge) => value > edge).length;

/** Scales a group of features so that a long sentence, which has more of them, does not weigh more. */
function group(names: string[], value: number, usualCount: number): [string, number][] {
  return names.map((name) => [name, value * Math.min(1, Math.sqrt(usualCount / names.length))]);
}

function wordsOf(text: string): string[] {
  const words = ['^', ...(text.toLowerCase().match(/[a-z']+|\p{Script=Han}|[?？,，]/gu) ?? []), '$'];
  return words.slice(1).flatMap((word, index) => [`~${word}~`, `~${words[index]} ${word}~`]);
}

/** Whole exchanges that mean the same whatever their words. */
function patternsIn(scene: Scene): string[] {
  const { focus, lead, rest, reply } = scene;
  const has = (...cues: Cue[]): boolean => anyHas([focus], ...cues);
  const shrug = shrugAt(scene);
  const patterns = {
    'unanswered question':
      has('ask') && has('question') && !has('request', 'chatter') && shrug !== undefined && shrug !== focus,
    'dated promise':
      has('commit') && anyHas([focus, ...rest.slice(0, 1)], 'day') && !has('whimsy', 'finished'),
    'dated acceptance': has('request') && anyHas(reply, 'day') && anyHas(reply, 'agree', 'commit'),
    'task left open': has('unowned') && anyHas(reply, 'agree', 'unowned', 'must'),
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
    'feared harm': anyHas([...lead, focus], 'worry') && has('harm', 'condition', 'possible'),
  };
  return scene.isRambling ? [] : Object.entries(patterns).flatMap(([name, holds]) => (holds ? [name] : []));
}

export function featuresOf(scene: Scene): Map<string, number> {
  const { focus, before, after } = scene;
  const own = [...focus.cues];
  const register = scene.isRambling ? 'rambling' : 'brisk';
  // A rambler starts every sentence with "okay, so".
  const acts = ACTS.filter((act) => focus.cues.has(act) && !(act === 'conclude' && register === 'rambling'));
  const things = phrasesOf(focus.text).filter(({ key }) => !key.includes(' '));
  const repeated = things.filter(({ key }) => [...before, ...after].some(({ terms }) => terms.has(key)));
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
    ...patternsIn(scene),
    ...(scene.rest.length + scene.lead.length >= 4 ? ['monologue'] : []),
    ...(pointsBack(focus.text) ? [`${register} & pronoun`] : []),
  ];
  const pairs = acts.flatMap((act) => [
    `${act} & things ${substance}`,
    ...own.filter((cue) => cue !== act).map((cue) => [act, cue].sort().join(' & ')),
  ]);
  const places = Object.entries(ECHOES).map(([place, echoes]) => ({
    place,
    echoes,
    cues: [...cuesIn(scene[place as keyof typeof ECHOES])],
  }));
  const echoed = places.flatMap(({ place, echoes, cues }) =>
    cues
      .filter((cue) => echoes.includes(cue))
      .flatMap((cue) =>
        acts.map((act) => `${act} > ${place} ${cue}${cue === 'agree' ? ` & ${register}` : ''}`),
      ),
  );
  return new Map([
    ...group(shape, 1, Infinity),
    ...group(own, 1, 5),
    ...group(
      own.map((cue) => `${register} & ${cue}`),
      0.7,
      4,
    ),
    ...group(pairs, 1, 5),
    ...group(echoed, 0.8, 3),
    ...places.flatMap(({ place, cues }) =>
      group(
        cues.map((cue) => `${place} ${cue}`),
        0.45,
        3,
      ),
    ),
    ...group(wordsOf(focus.text), WORD_VALUE, 20),
  ]);
}
