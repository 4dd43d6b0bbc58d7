import { ItemKind } from '../../../shared/item.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { Advisor } from '../model/advisor.ts';
import { chancesByRule, scaled, total, type Chances } from './chances.ts';
import { deliberate } from './deliberation.ts';
import type { Candidate, Setting } from '../draft.ts';
import { groundsOf } from './grounds.ts';
import { hasRules } from '../language.ts';
import { chat, dialogue, languageOfTalk, promptsFor } from '../model/prompts.ts';
import { isBackChannel, type Scene } from '../talk/scene.ts';

const NOTED_FROM = 0.5;
const KEPT_FROM = 0.12;
/** Only between these chances does the model read the passage. */
const ASKED_FROM = 0.2;
const ASKED_UP_TO = 0.7;
/** How far a model's opinion moves the odds: it counts as this power of its own. */
const MODEL_TRUST = 0.6;
/** Asked for a label, a model leans towards giving one, so odds like these are no opinion at all. */
const MODEL_EAGERNESS = 4.5;
const SURE_FROM = 0.9;

async function chancesByModel(
  scene: Scene,
  language: string,
  advisor: Advisor,
): Promise<Chances | undefined> {
  if (!advisor.covers(language)) return undefined;
  const messages = chat(promptsFor(language).planner, dialogue(scene));
  return (await advisor.weigh(messages, [...ItemKind.options, 'nothing']))?.slice(0, -1);
}

async function chancesOf(scene: Scene, setting: Setting, advisor: Advisor): Promise<Chances> {
  const language = languageOfTalk(scene.focus.text, setting.language);
  if (!hasRules(language)) {
    return (scene.focus.size >= 4 && (await chancesByModel(scene, language, advisor))) || [];
  }
  const chances = chancesByRule(scene, setting);
  const isUnsure = total(chances) >= ASKED_FROM && total(chances) < ASKED_UP_TO;
  const opinion = isUnsure && (await chancesByModel(scene, language, advisor));
  if (!opinion) return chances;
  const itemOdds = (total(opinion) + 0.01) / (1.01 - total(opinion));
  return scaled(
    chances,
    (_, at) => (itemOdds / MODEL_EAGERNESS) ** MODEL_TRUST * (opinion[at]! > SURE_FROM ? 2 : 1),
  );
}

/** Routes a passage to a kind of item, or to nothing. */
export async function plan(scene: Scene, setting: Setting, advisor: Advisor): Promise<Candidate | null> {
  if (isBackChannel(scene.focus)) return null;
  const deliberated = scene.isRambling && deliberate(scene, setting);
  if (deliberated) return deliberated;
  const chances = await chancesOf(scene, setting, advisor);
  const confidence = Math.min(total(chances), 1);
  // Two weak readings do not add up to an item.
  const strength = Math.min(confidence, Math.max(...chances) * 1.3);
  if (strength < (setting.expectsItem ? KEPT_FROM : NOTED_FROM)) return null;
  const kind = ItemKind.options[chances.indexOf(Math.max(...chances))]!;
  // In rambling talk only a task or a declared decision is more than a good guess.
  const isGuess = scene.isRambling && kind !== 'todo' && !scene.focus.cues.has('decide');
  return {
    scene,
    kind,
    confidence: isGuess ? confidence * DOUBTFUL_BELOW * 0.98 : confidence,
    grounds: groundsOf(scene, kind),
  };
}
