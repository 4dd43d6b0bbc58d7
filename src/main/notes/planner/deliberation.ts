// People who think aloud seldom say one clean sentence that the classifier could learn. What counts there is what the
// meeting dwells on: the clause that settles it, or else the fact that nothing did.
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { Candidate, Setting } from '../draft.ts';
import { groundsOf } from './grounds.ts';
import { anyHas, type Passage } from '../talk/passages.ts';
import { actionOf } from '../rules/action.ts';
import { asSentence } from '../rules/quotation.ts';
import { leansOnContext, pointsBack } from '../rules/reference.ts';
import { claimIn, shortTask, type Claim } from '../rules/claim.ts';
import { isAssignment, shareOfRound } from '../rules/assignment.ts';
import { personIn } from '../rules/names.ts';
import type { Scene } from '../talk/scene.ts';
import type { Matter } from './subjects.ts';
import { hasHan } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { termsFoundIn } from '../text/terms.ts';
import { DESK_VERB } from '../text/vocabulary.ts';

/** The heat of its subject that makes the vaguest claim an item. A firm one, or one that the user typed or corrected, needs less. */
const NOTED_FROM = 2.7;
const HEAT_OF_FIRMNESS = 2.5;
const HEAT_OF_ATTENTION = 2;
/** A thing that is this hot and has no item is an open question. */
const OPEN_FROM = 3.4;
const OPEN_FIRMNESS = 0.1;
const SETTLING_FROM = 0.8;
const SURE_FROM = 0.9;

const resting = (statement: Passage, support: Passage[]): Candidate['grounds'] => ({
  statement,
  wording: [statement],
  context: [],
  support,
});

/** One item for each thing: only a firmer claim gives it another, or a second one that settles it. */
function isWorthNoting(
  { text, firmness }: Claim,
  matter: Matter,
  { attention, expectsItem }: Setting,
): boolean {
  const isAttended = expectsItem || termsFoundIn(attention, text).length > 0;
  const heat = matter.heat + HEAT_OF_FIRMNESS * firmness ** 2 + (isAttended ? HEAT_OF_ATTENTION : 0);
  return (
    heat >= NOTED_FROM && (firmness > matter.notedAs || firmness >= Math.max(matter.notedAs, SETTLING_FROM))
  );
}

function claimed(scene: Scene, setting: Setting): Candidate | undefined {
  const { focus, reply, after } = scene;
  const claim = claimIn(focus.text);
  if (!claim || personIn(claim.text, setting.people)) return undefined;
  const { kind, text, firmness } = claim;
  const matter = setting.subjects.matterOf(phrasesOf(text), after);
  const setsFigure = /\d/.test(text) && firmness > SETTLING_FROM;
  if (!setsFigure && !(matter && isWorthNoting(claim, matter, setting))) return undefined;
  setting.subjects.noted(text, firmness);
  const assent = reply.slice(0, 1).filter(({ cues }) => cues.has('agree'));
  const confidence = firmness >= SURE_FROM ? 0.8 : DOUBTFUL_BELOW * (0.5 + firmness / 2);
  return {
    scene,
    kind,
    confidence,
    claim: text,
    grounds: resting(focus, [...assent, ...(matter?.debate ?? [])]),
  };
}

function leftOpen(scene: Scene, { subjects, people }: Setting): Candidate | undefined {
  const things = scene.focus.phrases.filter(
    ({ isWhole, key }) => isWhole && key.includes(' ') && !hasHan(key),
  );
  const matter = subjects.matterOf(things, scene.after);
  if (!matter || matter.notedAs > 0 || matter.heat < OPEN_FROM || matter.debate.length < 2) return undefined;
  if (personIn(matter.name, people)) return undefined;
  const claim = `What should we do about the ${matter.name}?`;
  subjects.noted(claim, OPEN_FIRMNESS);
  return {
    scene,
    kind: 'question',
    confidence: DOUBTFUL_BELOW * 0.6,
    claim,
    grounds: resting(scene.focus, matter.debate),
  };
}

const DESK_WORK = new RegExp(`^${DESK_VERB}\\b`, 'i');

const LATER =
  /\bafter (?:the|this) (?:call|meeting)|\b(?:by|before|for) (?:the )?next (?:call|meeting|week)/i;
const OURS = /\b(?:I|we|you|someone|somebody)(?:'\w+)? (?:\w+ ){0,4}$|\bplease $/i;

function handedOut(scene: Scene, { people }: Setting): Candidate | undefined {
  const { focus } = scene;
  const share = shareOfRound(scene, people);
  if (share)
    return {
      scene,
      kind: 'todo',
      confidence: 0.7,
      claim: asSentence(`work on ${share}`),
      grounds: { ...resting(focus, []), request: focus },
    };
  if (!anyHas([focus], 'commit', 'request', 'assign', 'unowned', 'work', 'must', 'plan', 'task'))
    return undefined;
  const action = shortTask(actionOf(focus.text) ?? '');
  if (!action || /^(?:come|have)\b(?! up)|\b(?:things?|stuff)$/.test(action)) return undefined;
  const isAssigned = isAssignment(scene, people);
  if (isAssigned ? phrasesOf(action).length === 0 || pointsBack(action) : leansOnContext(action))
    return undefined;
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
