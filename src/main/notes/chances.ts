import { ItemKind } from '../../shared/item.ts';
import { kindOdds } from './classifier.ts';
import type { Setting } from './draft.ts';
import { featuresOf } from './features.ts';
import { anyHas, type Passage } from './passages.ts';
import learned from './planner-weights.json' with { type: 'json' };
import { actionOf, isTaskVerb } from './rules/action.ts';
import { explicitPart } from './rules/explicit.ts';
import { isAssignment } from './rules/owner.ts';
import type { Scene } from './scene.ts';
import type { Cue } from './text/cues.ts';
import { hasHan } from './text/patterns.ts';
import { termsFoundIn } from './text/terms.ts';

/** The chance of each kind, in the order of `ItemKind.options`. What is left to 1 is "nothing". */
export type Chances = number[];

const WEIGHTS = new Map(Object.entries(learned));

/** The least chance of an item that is stated outright: with its telling cue in brisk talk, and in rambling talk. */
const PLAIN_CHANCE = 0.72;
const OUTRIGHT_CHANCE = 0.33;
const TELLING_CUE: Partial<Record<ItemKind, Cue>> = {
  decision: 'decide',
  requirement: 'must',
  risk: 'worry',
};
/** The talk around a task makes its neighbours look like tasks too. */
const UNCUED_TASK = 0.1;
const ASSIGNMENT_CHANCE = 0.9;
/** In rambling talk, a subject with this many mentions neither helps nor hurts, and with this many is worth a model's look. */
const USUAL_HEAT = 3;
const HIGH_HEAT = 4.5;
/** How much likelier a passage is to matter when the user typed its words. */
const ATTENTION = 2;

/** Most requests in a call are for here and now: the next slide, the pen. These are for afterwards. */
const DESK_WORK =
  /\b(?:send|e-?mail|update|review|follow up|write up|prepare|schedule|draft|book|order|fix|contact|file|set up)\b/i;

export const total = (chances: Chances): number => chances.reduce((a, b) => a + b, 0);

/** Multiplies each kind's odds against "nothing". */
export function scaled(chances: Chances, factor: (kind: ItemKind, at: number) => number): Chances {
  const raised = chances.map((chance, at) => chance * factor(ItemKind.options[at]!, at));
  return raised.map((chance) => chance / (total(raised) + 1 - total(chances)));
}

function atLeast(chances: Chances, floor: (kind: ItemKind) => number): Chances {
  const raised = chances.map((chance, at) => Math.max(chance, floor(ItemKind.options[at]!)));
  return raised.map((chance) => chance * Math.min(0.98 / total(raised), 1));
}

/** Whether the passage states such an item in so many words. */
function isOutright({ text, cues }: Passage, kind: ItemKind): boolean {
  if (kind !== 'todo' || hasHan(text)) return explicitPart(text, kind) !== null;
  const isGiven =
    (cues.has('request') && (cues.has('day') || DESK_WORK.test(text))) ||
    cues.has('unowned') ||
    cues.has('work') ||
    (cues.has('commit') && !cues.has('condition'));
  return isGiven && (isTaskVerb(actionOf(text) ?? '') || cues.has('day'));
}

function inBriskTalk(chances: Chances, { focus }: Scene): Chances {
  const isPlain = (kind: ItemKind, cue = TELLING_CUE[kind]): boolean =>
    cue !== undefined && focus.cues.has(cue) && !focus.cues.has('question') && isOutright(focus, kind);
  const isGiven = anyHas([focus], 'commit', 'request', 'assign', 'unowned', 'imperative');
  const mayBeTask =
    isGiven || (anyHas([focus], 'must', 'should', 'day', 'question') && !focus.cues.has('product'));
  const sifted = scaled(chances, (kind) => (kind === 'todo' && !mayBeTask ? UNCUED_TASK : 1));
  const isTask = sifted[ItemKind.options.indexOf('todo')]! > 0.3;
  return atLeast(sifted, (kind) => (!isTask && isPlain(kind) ? PLAIN_CHANCE : 0));
}

/**
 * Thinking aloud is full of false signs. What counts there is said outright, about something that the meeting
 * dwells on. With a model to judge and reword it, a much discussed subject is enough.
 */
function inRamblingTalk(
  chances: Chances,
  { focus, lead }: Scene,
  { subjects }: Setting,
  hasModel: boolean,
): Chances {
  const heat = subjects.heatOf(
    explicitPart(focus.text, 'decision') ?? explicitPart(focus.text, 'requirement') ?? focus.text,
  );
  const dwelling = Math.min(
    (focus.cues.has('decide') || anyHas(lead, 'adopt') ? 1 : 0.3) + heat / USUAL_HEAT,
    4,
  );
  const outright = ItemKind.options.filter((kind) => isOutright(focus, kind));
  const raised = atLeast(chances, (kind) =>
    kind !== 'todo' && outright.includes(kind) ? OUTRIGHT_CHANCE : 0,
  );
  return scaled(raised, (kind) => {
    if (kind === 'todo') return Number(outright.includes(kind));
    return outright.includes(kind) || (hasModel && heat >= HIGH_HEAT) ? dwelling : 0;
  });
}

/** What the planner makes of an English or Chinese passage before any model sees it. */
export function chancesByRule(scene: Scene, setting: Setting, hasModel: boolean): Chances {
  if (isAssignment(scene, setting.people))
    return ItemKind.options.map((kind) => (kind === 'todo' ? ASSIGNMENT_CHANCE : 0));
  const classified = kindOdds(featuresOf(scene), WEIGHTS);
  const chances = scene.isRambling
    ? inRamblingTalk(classified, scene, setting, hasModel)
    : inBriskTalk(classified, scene);
  return termsFoundIn(setting.attention, scene.focus.text).length > 0
    ? scaled(chances, () => ATTENTION)
    : chances;
}
