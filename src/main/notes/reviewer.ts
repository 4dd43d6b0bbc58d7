import { MASK } from '../../shared/secrets.ts';
import type { Candidate } from './draft.ts';
import { anyHas, textOf } from './passages.ts';
import { isTaskVerb } from './rules/action.ts';
import { explicitPart } from './rules/explicit.ts';
import { quotation } from './rules/quotation.ts';
import { pointsBack, substanceOf } from './rules/reference.ts';
import { shrugAt, turnOf } from './scene.ts';
import { hasHan, sizeOf } from './text/patterns.ts';

export type Dismissal =
  'instruction' | 'joke' | 'hypothetical' | 'rejected' | 'finished' | 'answered' | 'procedure' | 'empty';

const LONGEST_WORDS = 34;
const UNREAL =
  /\b(?:if (?:i|we) (?:ever|won|win|had|were)|in (?:an ideal|a perfect) world|hypothetically|imagine|one day|someday)\b|假设|理想情况|中了?彩票|有朝一日/i;

/** Why what looks like an item is none, judged from the talk around it alone. */
export function dismissal(candidate: Candidate): Dismissal | null {
  const { scene, kind, grounds } = candidate;
  const { focus, rest, reply, later } = scene;
  const { statement, acceptance } = grounds;
  const segments = new Set([...focus.segments, ...statement.segments]);
  const sameBreath = [...scene.before, ...turnOf(scene)].filter(
    (passage) => turnOf(scene).includes(passage) || passage.segments.some((segment) => segments.has(segment)),
  );
  if (anyHas([...sameBreath, ...grounds.wording], 'injection')) return 'instruction';
  if (statement.text.includes(MASK) && !anyHas([statement], 'commit', 'request', 'must', 'decide', 'worry'))
    return 'empty';
  const gist = quotation(candidate);
  if (substanceOf(gist).length === 0 && !(kind === 'decision' && statement.cues.has('day'))) return 'empty';
  if (
    scene.isRambling &&
    anyHas([statement], 'procedure', 'chatter') &&
    !anyHas([statement], 'work', 'day', 'decide')
  )
    return 'procedure';
  if (kind === 'question' && statement.cues.has('chatter') && !shrugAt(scene)) return 'procedure';
  if (kind === 'question')
    return shrugAt(scene) || !anyHas([statement], 'question') || scene.isRambling ? null : 'answered';

  const isDated = anyHas([statement, ...(acceptance ? [acceptance] : [])], 'day');
  const retracted = [...rest, ...later.filter(({ speaker }) => speaker === focus.speaker)];
  if (/kidding|joking|玩笑|说着玩/i.test(textOf(retracted))) return 'joke';
  const isVow =
    statement.cues.has('condition') &&
    /\bI(?:'ll|'m| will)\b|我就|我请/.test(statement.text) &&
    !statement.cues.has('worry');
  if (
    statement.cues.has('whimsy') &&
    !isDated &&
    (isVow ||
      (statement.cues.has('commit') && !grounds.request?.cues.has('task')) ||
      anyHas([statement, ...reply], 'joke'))
  )
    return 'joke';
  if (kind === 'risk') return null;
  if (UNREAL.test(statement.text) || (isVow && !isDated && !grounds.request)) return 'hypothetical';
  if (kind !== 'todo' && statement.cues.has('question') && !anyHas(reply, 'agree')) return 'rejected';
  if (
    kind === 'decision' &&
    statement.cues.has('finished') &&
    !anyHas([statement], 'decide', 'plan', 'retract', 'reverse')
  )
    return 'finished';

  const isOffer = anyHas([focus], 'propose', 'request') && !anyHas([focus], 'decide');
  const takenBack = later.some((passage) => passage.speaker === focus.speaker && passage.cues.has('concede'));
  const refused = anyHas(reply.slice(0, 2), 'refuse') && !anyHas(reply, 'day', 'commit');
  if (isOffer && (refused || (takenBack && !anyHas(reply, 'agree')))) return 'rejected';

  const alreadyDone =
    focus.cues.has('request') && anyHas(reply.slice(0, 2), 'finished') && !anyHas(reply, 'commit', 'day');
  return kind === 'todo' && alreadyDone ? 'finished' : null;
}

/** Why a model's sentence would embarrass the sender, if it would. */
export function critique({ kind }: Candidate, text: string): string | null {
  if (sizeOf(text) > LONGEST_WORDS) return 'it is too long';
  if (
    /\b(?:I|my|me|you|your)\b(?!\/)|(?:^|\b(?:and|that|to|by) )[B-E]\b|^A (?:will|is|should|needs|has)|>>|[我你](?!们)/.test(
      text,
    )
  )
    return 'it speaks of the speakers';
  if (substanceOf(text).length === 0 || (pointsBack(text) && substanceOf(text).length < 5))
    return 'it does not say what is meant';
  if (kind !== 'question' && /[?？]$/.test(text)) return 'it is a question';
  if (
    kind === 'question' &&
    !/[?？]$|\b(?:whether|open|unclear|unknown|undecided)\b|是否|待定|不确定/i.test(text)
  )
    return 'it is not a question';
  if (/[.?!] \p{Lu}/u.test(text) && kind !== 'risk' && kind !== 'question')
    return 'it is more than one sentence';
  return null;
}

const BROKEN_OFF = /\b(?:the|a|an|of|to|and|or|but|with|for|is|like|we|I|be|have)[.?]$/;
const RESTARTED =
  /\b(?:the|a|an) (?:the|a|an|we|I|it|so|you|in)\b|\b(we|I|you|it|they)(?:'\w+)? (?:\w+ ){0,2}\1\b|\b(?:we|I|you) (?:I|we|you|it)\b|\p{Ll} (?:So|And|But|Okay|Yeah|Well|We|It|The)\b/u;

/** Whether the speakers' own words can go out as they are. Thinking aloud seldom can, and saying nothing is better. */
export function isPresentable({ scene, kind, grounds }: Candidate, text: string): boolean {
  if (!scene.isRambling) return true;
  const isGarbled = BROKEN_OFF.test(text) || RESTARTED.test(text) || sizeOf(text) > LONGEST_WORDS;
  const isUnclear = /[(（]/.test(text) || (kind !== 'question' && /[?？]$/.test(text));
  const isWhole =
    kind === 'todo'
      ? hasHan(text) || isTaskVerb(text) || grounds.statement.cues.has('day')
      : substanceOf(text).length >= 1 && explicitPart(grounds.statement.text, kind) !== null;
  return isWhole && !isGarbled && !isUnclear;
}
