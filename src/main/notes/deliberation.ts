// People who think aloud seldom say one clean sentence that the classifier could learn. What counts there is what the
// meeting dwells on: the clause that settles it, or else the fact that nothing did.
import { DOUBTFUL_BELOW } from '../../shared/limits.ts';
import type { Candidate, Setting } from './draft.ts';
import { groundsOf } from './grounds.ts';
import { anyHas, type Passage } from './passages.ts';
import { actionOf } from './rules/action.ts';
import { asSentence } from './rules/quotation.ts';
import { substanceOf } from './rules/reference.ts';
import { claimIn, shortTask } from './rules/claim.ts';
import { isAssignment, personIn } from './rules/owner.ts';
import type { Scene } from './scene.ts';
import { hasHan } from './text/patterns.ts';
import { termsFoundIn } from './text/terms.ts';

/** A claim's firmness times the talk about its subject. */
const NOTED_FROM = 2;
const HEAT_UNDISCUSSED = 2;
/** What the user typed, or corrected, is as good as this many mentions. */
const HEAT_ATTENDED = 6;
const SURE_FROM = 0.9;

const resting = (statement: Passage, support: Passage[]): Candidate['grounds'] => ({
  statement,
  wording: [statement],
  context: [],
  support,
});

function claimed(scene: Scene, { subjects, people, attention, expectsItem }: Setting): Candidate | undefined {
  const { focus, reply } = scene;
  const claim = claimIn(focus.text);
  if (!claim || personIn(claim.text, people)) return undefined;
  const { kind, text, firmness } = claim;
  const heat = /\d/.test(text) ? Math.max(subjects.heatOf(text) ?? 0, 1) : subjects.heatOf(text);
  if (heat === null) return undefined;
  const isAttended = expectsItem || termsFoundIn(attention, text).length > 0;
  if (firmness ** 2 * (heat + (isAttended ? HEAT_ATTENDED : HEAT_UNDISCUSSED)) < NOTED_FROM) return undefined;
  const assent = reply.slice(0, 1).filter(({ cues }) => cues.has('agree'));
  const confidence = firmness >= SURE_FROM ? 0.8 : DOUBTFUL_BELOW * (0.5 + firmness / 2);
  return {
    scene,
    kind,
    confidence,
    claim: text,
    grounds: resting(focus, [...assent, ...subjects.debateOf(text)]),
  };
}

function leftOpen(scene: Scene, { subjects, people }: Setting): Candidate | undefined {
  const { name, debate } = subjects.debatedIn(scene.focus) ?? {};
  if (!name || hasHan(name) || personIn(name, people)) return undefined;
  const claim = `What should we do about the ${name}?`;
  return {
    scene,
    kind: 'question',
    confidence: DOUBTFUL_BELOW * 0.6,
    claim,
    grounds: resting(scene.focus, debate!),
  };
}

/** Most requests in a call are for here and now: the next slide, the pen. These are for afterwards. */
const DESK_WORK =
  /^(?:send|e-?mail|update|review|follow up|write up|type up|prepare|schedule|draft|book|order|fix|contact|file|set up|complete|fill|submit|negotiate|speak to|find out|look into|come up with|post|publish|reach out|take a look)\b/i;

const LATER =
  /\bafter (?:the|this) (?:call|meeting)|\b(?:by|before|for) (?:the )?next (?:call|meeting|week)/i;
const OURS = /\b(?:I|we|you|someone|somebody)(?:'\w+)? (?:\w+ ){0,4}$|\bplease $/i;

function handedOut(scene: Scene, { people }: Setting): Candidate | undefined {
  const { focus } = scene;
  if (!anyHas([focus], 'commit', 'request', 'assign', 'unowned', 'work', 'must', 'plan', 'task'))
    return undefined;
  const action = shortTask(actionOf(focus.text) ?? '');
  if (!action) return undefined;
  const isAssigned = isAssignment(scene, people);
  if (!isAssigned && substanceOf(action).length === 0) return undefined;
  const isDated = (focus.cues.has('day') || LATER.test(focus.text)) && anyHas([focus], 'commit', 'request');
  if (
    !isAssigned &&
    !isDated &&
    (!DESK_WORK.test(action) ||
      !OURS.test(focus.text.split(action.split(' ')[0]!)[0]!) ||
      anyHas([focus], 'condition', 'possible', 'past'))
  )
    return undefined;
  const grounds = { ...groundsOf(scene, 'todo'), statement: focus, wording: [focus], context: [] };
  return {
    scene,
    kind: 'todo',
    confidence: isAssigned || isDated ? 0.85 : DOUBTFUL_BELOW * 0.9,
    claim: asSentence(action),
    grounds,
  };
}

/** The task, decision, requirement or open question in a sentence of rambling English. */
export const deliberate = (scene: Scene, setting: Setting): Candidate | undefined =>
  handedOut(scene, setting) ?? claimed(scene, setting) ?? leftOpen(scene, setting);
