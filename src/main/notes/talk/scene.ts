import type { Passage } from './passages.ts';

/** All that a role sees of the meeting: one passage and the talk around it. Lists are in spoken order. */
export interface Scene {
  focus: Passage;
  before: Passage[];
  after: Passage[];
  /** The same turn, before and after the focus. */
  lead: Passage[];
  rest: Passage[];
  /** The turn before, the turn after, and what follows that. */
  prompt: Passage[];
  reply: Passage[];
  later: Passage[];
  /** Where people think aloud or lecture, "should" and "I'll" are everywhere and mean less. */
  isRambling: boolean;
}

const BEFORE = 16;
const AFTER = 9;
const TURN = 3;
/** The manner of a meeting is read from this many passages, as signs of rambling for each. */
const MANNER = 240;
const RAMBLING_FROM = 0.2;

/** Labels that stand for any number of people. */
export const isCrowd = (speaker: string | null): boolean =>
  speaker === null || /^(?:Others|其他人|对方)$/.test(speaker);

export const isBackChannel = ({ size, terms, cues }: Passage): boolean =>
  size <= 2 && terms.size === 0 && !cues.has('question') && !cues.has('day') && !cues.has('refuse');

export function sameTurn(a: Passage, b: Passage): boolean {
  return (
    a.speaker === b.speaker &&
    (!isCrowd(a.speaker) || a.segments.some((segment) => b.segments.includes(segment)))
  );
}

/** How many of `passages` continue the turn of `speaker`. Back-channel counts only when the turn goes on after it. */
function turnLength(speaker: Passage | undefined, passages: Passage[]): number {
  if (!speaker) return 0;
  const other = passages.findIndex((passage) => !sameTurn(speaker, passage) && !isBackChannel(passage));
  return (
    passages.slice(0, other < 0 ? undefined : other).findLastIndex((passage) => sameTurn(speaker, passage)) +
    1
  );
}

/** Judged over minutes: a quick exchange in a rambling meeting is no more to the point than the rest. */
function isRambling(passages: Passage[]): boolean {
  const talk = passages.filter((passage) => !isBackChannel(passage));
  const signs = talk.map((passage, at) => {
    const holdsForth =
      at >= 2 &&
      talk.slice(at - 2, at + 1).every(({ speaker, size }) => speaker === passage.speaker && size > 12);
    return (
      Number(passage.cues.has('hedge')) +
      Number(passage.size > 24) +
      Number(holdsForth) +
      Number(passage.isHalting)
    );
  });
  return signs.reduce((a, b) => a + b, 0) / (talk.length + 10) > RAMBLING_FROM;
}

export function sceneAt(passages: Passage[], index: number): Scene {
  const focus = passages[index]!;
  const before = passages.slice(Math.max(0, index - BEFORE), index);
  const after = passages.slice(index + 1, index + 1 + AFTER);
  const own = (passage: Passage): boolean => sameTurn(focus, passage);

  const backwards = before.toReversed();
  const earlier = backwards.slice(turnLength(focus, backwards));
  const others = after.slice(after.findIndex((passage) => !own(passage)) >>> 0);
  const reply = others
    .slice(0, Math.min(TURN, turnLength(others[0], others)))
    .filter((passage) => !own(passage));
  return {
    focus,
    before,
    after,
    lead: backwards.slice(0, turnLength(focus, backwards)).filter(own).slice(0, TURN).toReversed(),
    rest: after.slice(0, turnLength(focus, after)).filter(own).slice(0, TURN),
    prompt: earlier.slice(0, Math.min(TURN, turnLength(earlier[0], earlier))).toReversed(),
    reply,
    isRambling: isRambling(passages.slice(Math.max(0, index - MANNER), index + MANNER / 3)),
    later: others.slice(reply.length, reply.length + 4),
  };
}

export const speakersOf = ({ before, focus, after }: Scene): string[] => [
  ...new Set([...before, focus, ...after].flatMap(({ speaker }) => speaker ?? [])),
];

export const turnOf = ({ lead, focus, rest }: Scene): Passage[] => [...lead, focus, ...rest];

/** The "no idea" that meets the focus, if one comes before the next real question. */
export function shrugAt({ focus, after, rest, reply }: Scene): Passage | undefined {
  const isAnswered =
    (/^(?:yes|yeah|yep|no|nope)\b[,.]|^(?:对|是的|不是)[，。]/i.test(reply[0]?.text ?? '') ||
      reply[0]?.cues.has('must') ||
      // Chinese says yes or no by repeating the question's verb.
      reply[0]?.text.includes(/(..)吗？$/.exec(focus.text)?.[1] ?? '\n')) &&
    !reply.some(({ cues }) => cues.has('unknown'));
  if (isAnswered && !focus.cues.has('unknown')) return undefined;
  const next = after.findIndex(
    (passage) => passage.cues.has('question') && passage.terms.size > 0 && !rest.includes(passage),
  );
  return [focus, ...after.slice(0, next < 0 ? 7 : next)].find((passage) => passage.cues.has('unknown'));
}
