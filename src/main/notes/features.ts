import type { Passage } from './passages.ts';
import { shrugAt, type Scene } from './scene.ts';
import type { Cue } from './text/cues.ts';
import { isHalting } from './text/disfluency.ts';
import { sizeOf } from './text/patterns.ts';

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
const WORD_VALUE = 0.4;

const cuesIn = (passages: Passage[]): Set<Cue> => new Set(passages.flatMap((passage) => [...passage.cues]));
const band = (value: number, edges: number[]): number => edges.filter((edge) => value > edge).length;

/** Where people think aloud or lecture, "should" and "I'll" are everywhere and mean less. */
function register({ before, after }: Scene): string[] {
  const talk = [...before, ...after];
  const share = (test: (passage: Passage) => boolean): number => talk.filter(test).length / (talk.length + 2);
  const rambling = share(
    ({ segments, cues }) => cues.has('hedge') || segments.some(({ text }) => isHalting(text)),
  );
  return [
    `rambling ${band(rambling, [0.2, 0.4])}`,
    `lecturing ${band(
      share(({ text }) => sizeOf(text) > 20),
      [0.2, 0.35],
    )}`,
  ];
}

export function featuresOf(scene: Scene): Map<string, number> {
  const { focus } = scene;
  const own = [...focus.cues];
  const acts = ACTS.filter((act) => focus.cues.has(act));
  const content = band(focus.terms.size, [0, 1, 3, 7]);
  const names = [
    'bias',
    `size ${band(sizeOf(focus.text), [3, 6, 12, 22, 32])}`,
    `content ${content}`,
    ...own,
    ...(focus.cues.has('question') ? [shrugAt(scene) ? 'question > shrug' : 'question > no shrug'] : []),
    ...register(scene).flatMap((name) => [
      name,
      ...(name.endsWith('0') ? [] : acts.map((act) => `${act} & ${name.slice(0, -2)}`)),
    ]),
    `function words ${band(1 - focus.terms.size / sizeOf(focus.text), [0.5, 0.65, 0.8])}`,
    ...acts.flatMap((act) => [
      `${act} & content ${Math.min(content, 2)}`,
      ...own.filter((cue) => cue !== act).map((cue) => [act, cue].sort().join(' & ')),
    ]),
    ...(acts.length === 0 ? ['no act'] : []),
    ...(scene.rest.length + scene.lead.length >= 4 ? ['monologue'] : []),
    ...(scene.reply.some((passage) => [...passage.terms].some((term) => focus.terms.has(term)))
      ? ['echoed']
      : []),
  ];
  const features = new Map(names.map((name) => [name, 1]));
  for (const [place, echoes] of Object.entries(ECHOES)) {
    const cues = cuesIn(scene[place as keyof typeof ECHOES]);
    for (const cue of cues) features.set(`${place} ${cue}`, 0.6);
    for (const echo of echoes.filter((cue) => cues.has(cue)))
      for (const act of acts) features.set(`${act} > ${place} ${echo}`, 1);
  }
  const words = ['^', ...(focus.text.toLowerCase().match(/[a-z']+|\p{Script=Han}|[?？,，]/gu) ?? []), '$'];
  words.forEach((word, index) => {
    features.set(`~${word}~`, WORD_VALUE);
    if (index > 0) features.set(`~${words[index - 1]} ${word}~`, WORD_VALUE);
  });
  return features;
}
