import type { Grounds } from '../draft.ts';
import { anyHas, type Passage } from '../talk/passages.ts';
import { sameTurn, type Scene } from '../talk/scene.ts';
import { hasCue } from '../text/cues.ts';
import { clausesOf, sizeOf } from '../text/patterns.ts';
import { isPlaceholder, naming, personIn, strangerIn } from './names.ts';

const DOING =
  /\b(?:(?:can|could|would|will|do|are) you|you(?:'ll|'re| will| are| can| need)?|will|is going to|going to|is to|ha(?:s|ve) to|needs to|please)|\bto(?= \w+ (?:the|a|an|on|their|our)\b)\b|'ll\b|'s going\b|你|负责|牵头|来|去|把/i;

/** The parts of a request that can name who is asked: what comes before the verb, and a name at the end. */
export function addressesIn(text: string): string[] {
  const clauses = clausesOf(text);
  const tasks = clauses.findIndex((clause) => hasCue(clause, 'request', 'assign', 'work'));
  const at = clauses.findIndex((clause, index) => index >= tasks && DOING.test(clause));
  const subject = at < 0 ? '' : clauses[at]!.slice(0, clauses[at]!.search(DOING)).trim();
  const short = [
    ...clauses.slice(0, at < 0 ? 1 : at).toReversed(),
    ...clauses.slice(Math.max(at, 0) + 1).slice(-1),
  ].filter((clause) => sizeOf(clause) <= 7);
  return [
    subject.split(' ').slice(-8).join(' '),
    /^(?:and )?(?:the )?(\p{Lu}\w+) (?:the|to) /u.exec(text)?.[1] ?? '',
    ...short,
    /(?:让|由|交给|安排)(.{2,4})/.exec(text)?.[1] ?? '',
  ].filter(Boolean);
}

function addressee(
  request: Passage,
  scene: Scene,
  people: string[],
): { known?: string | undefined; stranger?: string | undefined } {
  const everything = [...scene.before, scene.focus];
  const earlier = everything
    .slice(0, Math.max(everything.indexOf(request), 0))
    .slice(-2)
    .filter((passage) => sameTurn(passage, request));
  const own = addressesIn(request.text);
  const called = /\byou\b|你/i.test(request.text)
    ? earlier
        .toReversed()
        .flatMap(({ text }) => clausesOf(text).slice(0, 1))
        .filter((clause) => sizeOf(clause) <= 3)
    : [];
  const others = people.filter((person) => person !== request.speaker || !/\byou\b|你/i.test(request.text));
  return {
    known: [...own, ...called].map((address) => personIn(address, others)).find(Boolean),
    stranger: own.map(strangerIn).find(Boolean),
  };
}

const DECLINING =
  /\bI (?:\w+ )?(?:can't|cannot|won't|couldn't)\b(?! promise| say| see why)|\bI (?:can|could|would), but|\bI'm (?:\w+ )?swamped|not me|look at me|我[^。]{0,16}(?:没[空法权时]|腾不出|[不没][^，。]{0,3}权限|来不及|顾不上)/i;

const REFUSAL = /^(?:\w+, )?(?:I|we) (?:can't|cannot) (?:commit|agree|accept|promise (?:an?|the|that))\b/i;

/** Not only "not me": the thing will not be done. */
export const refuses = ({ text }: Passage): boolean => REFUSAL.test(text);
export const declines = ({ text }: Passage): boolean => DECLINING.test(text);

/** Whoever said "I'll", or was asked and agreed. Null when nobody took the task. */
export function ownerOf(scene: Scene, { request, acceptance }: Grounds, people: string[]): string | null {
  const taker = acceptance?.speaker ?? null;
  if (!request) return taker;
  if (request.cues.has('unowned') && !request.cues.has('assign') && !acceptance) return null;
  const isNamed = taker !== null && (!isPlaceholder(taker) || /^(?:Me|我)$/.test(taker));
  const volunteers = acceptance?.cues.has('commit') ?? false;
  const { known, stranger } = addressee(request, scene, people);
  if (isNamed && volunteers && !(known && request.cues.has('assign'))) return taker;
  const everything = [...scene.before, scene.focus, ...scene.after];
  const answer = everything.slice(everything.indexOf(request)).find(({ speaker }) => speaker === known);
  if (known && answer && declines(answer) && taker !== known) return taker;
  if (known) return known;
  // Where people ramble, everyone says "yeah" all the time, so only the very next word counts.
  const agreed = !scene.isRambling || everything[everything.indexOf(request) + 1] === acceptance;
  const isAsked = /\byou|你/i.test(request.text) || anyHas([request], 'request', 'imperative');
  if (isAsked && isNamed && agreed) return taker;
  if (stranger && (isAsked || request.cues.has('assign'))) return stranger;
  if ((isAsked && agreed && taker) || volunteers) return taker;
  return isAsked && scene.isRambling ? (inRound(request, scene, people) ?? null) : null;
}

/** The unnamed "you" of a round of tasks: the one whose role the task names, or the only listener who has none yet. */
function inRound(request: Passage, scene: Scene, people: string[]): string | undefined {
  const listeners = people.filter((person) => person !== request.speaker);
  const round = scene.before.slice(-10).filter((passage) => sameTurn(passage, request));
  const served = (person: string): boolean => round.some(({ text }) => naming(text, person, people) > 0);
  const left = listeners.filter((person) => !served(person) && !isPlaceholder(person));
  return personIn(request.text, listeners) ?? (left.length === 1 ? left[0] : undefined);
}
