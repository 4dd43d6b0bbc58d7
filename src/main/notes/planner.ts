import { ItemKind } from '../../shared/item.ts';
import type { Advisor } from './advisor.ts';
import { kindOdds } from './classifier.ts';
import type { Candidate, Setting } from './draft.ts';
import { featuresOf } from './features.ts';
import { groundsOf } from './grounds.ts';
import learned from './planner-weights.json' with { type: 'json' };
import type { Passage } from './passages.ts';
import { chat, dialogue, languageOfTalk, promptsFor } from './prompts.ts';
import { actionOf, isTaskVerb } from './rules/action.ts';
import { explicitPart } from './rules/explicit.ts';
import { isAssignment } from './rules/owner.ts';
import { isBackChannel, type Scene } from './scene.ts';
import { hasHan, sizeOf } from './text/patterns.ts';
import { termsFoundIn } from './text/terms.ts';

const WEIGHTS = new Map(Object.entries(learned));
const LEARNED_LANGUAGES = ['en', 'zh'];

const NOTED_FROM = Number(process.env.T ?? 0.4);
const KEPT_FROM = 0.12;
/** Only where the classifier is this unsure does the model read the passage. */
const ASKED_FROM = Number(process.env.AF ?? 0.25);
const ASKED_UP_TO = 0.75;
/** How far a model's opinion moves the odds: it counts as this power of its own. */
const MODEL_TRUST = Number(process.env.MT ?? 0.6);
/** Asked for a label, a model leans towards giving one, so odds like these are no opinion at all. */
const MODEL_EAGERNESS = Number(process.env.ME ?? 3);
const SURE_FROM = 0.7;
/** How much likelier a passage is to matter when the user typed its words. */
const ATTENTION = 2;
/** In rambling talk, a subject with this many mentions neither helps nor hurts. */
const USUAL_HEAT = Number(process.env.UH ?? 3);

const OUTRIGHT_CHANCE = Number(process.env.OC ?? 0.33);

const TODO = ItemKind.options.indexOf('todo');

/** The chance of each kind. */
type Chances = number[];

const sum = (chances: Chances): number => chances.reduce((a, b) => a + b, 0);

/** Multiplies each kind's odds against "nothing". */
function scaled(chances: Chances, factor: (kind: number) => number): Chances {
  const raised = chances.map((chance, kind) => chance * factor(kind));
  return raised.map((chance) => chance / (sum(raised) + 1 - sum(chances)));
}

/** Whether the passage states such an item in so many words. */
function isOutright({ text, cues }: Passage, kind: ItemKind): boolean {
  if (kind !== 'todo' || hasHan(text)) return explicitPart(text, kind) !== null;
  const action = actionOf(text) ?? '';
  const isGiven =
    cues.has('request') ||
    cues.has('unowned') ||
    cues.has('work') ||
    (cues.has('commit') && !cues.has('condition'));
  return isGiven && (isTaskVerb(action) || cues.has('day'));
}

/**
 * Thinking aloud is full of false signs. What counts there is said outright, about something that the meeting dwells on.
 * With a model to judge and reword it, a much discussed subject is enough.
 */
function inRamblingTalk(
  chances: Chances,
  { focus }: Scene,
  { subjects }: Setting,
  hasModel: boolean,
): Chances {
  const heat = subjects.heatOf(focus.text) / USUAL_HEAT;
  const dwelling = Math.min((focus.cues.has('decide') ? 1 : 0.3) + heat, 4);
  const factors = ItemKind.options.map((kind) => {
    if (isOutright(focus, kind)) return kind === 'todo' ? 1 : dwelling;
    return hasModel && kind !== 'todo' && heat >= Number(process.env.LH ?? 1.5)
      ? dwelling * Number(process.env.LF ?? 1)
      : 0;
  });
  const floors = ItemKind.options.map((kind) =>
    kind !== 'todo' && isOutright(focus, kind) ? OUTRIGHT_CHANCE : 0,
  );
  const raised = chances.map((chance, kind) => Math.max(chance, floors[kind]!));
  return scaled(
    raised.map((chance) => (chance * 0.9) / Math.max(sum(raised), 0.9)),
    (kind) => factors[kind]!,
  );
}

function byClassifier(scene: Scene, setting: Setting, hasModel: boolean): Chances {
  const { focus } = scene;
  const learnedChances = kindOdds(featuresOf(scene), WEIGHTS);
  if (isAssignment(focus, setting.people))
    return learnedChances.map((chance, kind) => chance / 10 + (kind === TODO ? 0.9 : 0));
  const chances = scene.isRambling
    ? inRamblingTalk(learnedChances, scene, setting, hasModel)
    : learnedChances;
  return termsFoundIn(setting.attention, focus.text).length > 0 ? scaled(chances, () => ATTENTION) : chances;
}

async function byModel(
  { focus, before, after }: Scene,
  language: string,
  advisor: Advisor,
): Promise<Chances | undefined> {
  if (!advisor.covers(language)) return undefined;
  const spoken = (passages: Passage[]): Passage[] => passages.filter((passage) => !isBackChannel(passage));
  const talk = [
    ...spoken(before).slice(-1),
    focus,
    ...after.slice(0, 2).filter((passage, at) => at === 0 || passage.size < 12),
  ];
  const messages = chat(promptsFor(language).planner, dialogue(talk, focus));
  return (await advisor.weigh(messages, [...ItemKind.options, 'nothing']))?.slice(0, -1);
}

async function chancesOf(scene: Scene, setting: Setting, advisor: Advisor): Promise<Chances> {
  const language = languageOfTalk(scene.focus.text, setting.language);
  if (!LEARNED_LANGUAGES.includes(language)) {
    return (scene.focus.size >= 4 && (await byModel(scene, language, advisor))) || [];
  }
  const chances = byClassifier(scene, setting, advisor.covers(language));
  const opinion =
    sum(chances) >= ASKED_FROM && sum(chances) < ASKED_UP_TO && (await byModel(scene, language, advisor));
  if (!opinion) return chances;
  const itemOdds = (sum(opinion) + 0.01) / (1.01 - sum(opinion));
  const isSure = (kind: number): boolean => opinion[kind]! > SURE_FROM;
  return scaled(chances, (kind) => (itemOdds / MODEL_EAGERNESS) ** MODEL_TRUST * (isSure(kind) ? 2 : 1));
}

/** Routes a passage to a kind of item, or to nothing. */
export async function plan(scene: Scene, setting: Setting, advisor: Advisor): Promise<Candidate | null> {
  if (isBackChannel(scene.focus)) return null;
  const chances = await chancesOf(scene, setting, advisor);
  const confidence = Math.min(sum(chances), 1);
  // Two weak readings do not add up to an item.
  const strength = Math.min(confidence, Math.max(...chances) * 1.3);
  if (strength < (setting.expectsItem ? KEPT_FROM : NOTED_FROM)) return null;
  const kind = ItemKind.options[chances.indexOf(Math.max(...chances))]!;
  return { scene, kind, confidence, grounds: groundsOf(scene, kind) };
}
