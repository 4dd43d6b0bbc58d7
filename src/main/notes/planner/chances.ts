import { ItemKind } from '../../../shared/item.ts';
import { kindOdds } from './classifier.ts';
import type { Setting } from '../draft.ts';
import { featuresOf, patternsIn } from './features.ts';
import { anyHas } from '../talk/passages.ts';
import learned from './weights.json' with { type: 'json' };
import { explicitPart } from '../rules/explicit.ts';
import { isAssignment } from '../rules/assignment.ts';
import type { Scene } from '../talk/scene.ts';
import type { Cue } from '../text/cues.ts';
import { hasHan } from '../text/patterns.ts';
import { termsFoundIn } from '../text/terms.ts';

/** The chance of each kind, in the order of `ItemKind.options`. What is left to 1 is "nothing". */
export type Chances = number[];

const WEIGHTS = new Map(Object.entries(learned));

/** The least chance of an item that is stated outright with its telling cue. */
const PLAIN_CHANCE = 0.6;
const TELLING_CUE: Partial<Record<ItemKind, Cue>> = {
  decision: 'decide',
  requirement: 'must',
  risk: 'worry',
};
/** Each of these exchanges is an item four times out of five, however strange its words are to the classifier. */
const TELLING_PATTERN: Record<string, ItemKind> = {
  'dated promise': 'todo',
  'undated promise': 'todo',
  'dated acceptance': 'todo',
  'task left open': 'todo',
  'unanswered question': 'question',
  'needed ability': 'requirement',
  'declared final': 'decision',
  replacement: 'decision',
  'taken-up proposal': 'decision',
  'sealed need': 'requirement',
  budget: 'requirement',
  'accepted offer': 'todo',
  'foreseen harm': 'risk',
  'plain promise': 'todo',
  'task taken over': 'todo',
};
const PATTERN_CHANCE = 0.55;
/** The talk around a task makes its neighbours look like tasks too. */
const UNCUED_TASK = 0.1;
const ASSIGNMENT_CHANCE = 0.9;
/** Amid rambling, a sentence counts as it would in brisk talk only from this chance. */
const CLEAN_FROM = 0.85;
/** How much likelier a passage is to matter when the user typed its words. */
const ATTENTION = 2;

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

const classified = (scene: Scene): Chances => kindOdds(featuresOf(scene), WEIGHTS);

function inBriskTalk(scene: Scene): Chances {
  const { focus } = scene;
  const patterns = patternsIn(scene);
  const isPlain = (kind: ItemKind, cue = TELLING_CUE[kind]): boolean =>
    cue !== undefined &&
    focus.cues.has(cue) &&
    !focus.cues.has('question') &&
    explicitPart(focus.text, kind) !== null;
  const isGiven = anyHas([focus], 'commit', 'request', 'assign', 'unowned', 'imperative');
  const mayBeTask =
    isGiven || (anyHas([focus], 'must', 'should', 'day', 'question') && !focus.cues.has('product'));
  const sifted = scaled(classified(scene), (kind) => (kind === 'todo' && !mayBeTask ? UNCUED_TASK : 1));
  const isTask = sifted[ItemKind.options.indexOf('todo')]! > 0.3;
  return atLeast(sifted, (kind) =>
    !isTask && isPlain(kind)
      ? PLAIN_CHANCE
      : patterns.some((name) => TELLING_PATTERN[name] === kind)
        ? PATTERN_CHANCE
        : 0,
  );
}

/** Thinking aloud is full of false signs, so only what is said outright counts. `deliberation.ts` reads the rest of English. */
function inRamblingTalk(scene: Scene): Chances {
  const { focus } = scene;
  // A rambler still says a clean sentence now and then.
  if (/^\p{Lu}.*[.?!]$/u.test(focus.text) && !hasHan(focus.text)) {
    const brisk = { ...scene, isRambling: false };
    const plain = inBriskTalk(brisk);
    if (Math.max(...plain) >= CLEAN_FROM || patternsIn(brisk).includes('taken-up proposal')) return plain;
  }
  const isRead = (kind: ItemKind): boolean => hasHan(focus.text) || kind === 'risk';
  return scaled(classified(scene), (kind) => Number(isRead(kind) && explicitPart(focus.text, kind) !== null));
}

/** What the planner makes of an English or Chinese passage before any model sees it. */
export function chancesByRule(scene: Scene, setting: Setting): Chances {
  if ((!scene.isRambling || hasHan(scene.focus.text)) && isAssignment(scene, setting.people))
    return ItemKind.options.map((kind) => (kind === 'todo' ? ASSIGNMENT_CHANCE : 0));
  const chances = scene.isRambling ? inRamblingTalk(scene) : inBriskTalk(scene);
  return termsFoundIn(setting.attention, scene.focus.text).length > 0
    ? scaled(chances, () => ATTENTION)
    : chances;
}
