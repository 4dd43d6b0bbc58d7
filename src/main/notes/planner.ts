import { ItemKind } from '../../shared/item.ts';
import type { Advisor } from './advisor.ts';
import { kindOdds } from './classifier.ts';
import type { Candidate, Setting } from './draft.ts';
import { featuresOf } from './features.ts';
import { groundsOf } from './grounds.ts';
import learned from './planner-weights.json' with { type: 'json' };
import { chat, dialogue, languageOfTalk, promptsFor } from './prompts.ts';
import { isBackChannel, type Scene } from './scene.ts';
import { sizeOf } from './text/patterns.ts';
import { termsFoundIn } from './text/terms.ts';

const WEIGHTS = new Map(Object.entries(learned));
const LEARNED_LANGUAGES = ['en', 'zh'];

const NOTED_FROM = 0.45;
/** Only where the classifier is this unsure does the model read the passage. */
const ASKED_FROM = 0.25;
const ASKED_UP_TO = 0.8;
const MODEL_SHARE = 0.4;
/** How much likelier a passage is to matter when the user typed its words. */
const ATTENTION = 2;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

async function askModel(
  { focus, before, after }: Scene,
  language: string,
  advisor: Advisor,
): Promise<number[] | undefined> {
  const talk = [
    ...before.filter((passage) => !isBackChannel(passage)).slice(-1),
    focus,
    ...after.slice(0, 2),
  ];
  const messages = chat(promptsFor(language).planner, dialogue(talk, [focus]));
  return (await advisor.weigh(messages, [...ItemKind.options, 'nothing']))?.slice(0, -1);
}

/** Routes a passage to a kind of item, or to nothing. */
export async function plan(scene: Scene, setting: Setting, advisor: Advisor): Promise<Candidate | null> {
  const { focus } = scene;
  if (isBackChannel(focus)) return null;
  const language = languageOfTalk(focus.text, setting.language);
  const isLearned = LEARNED_LANGUAGES.includes(language);
  let odds = isLearned ? kindOdds(featuresOf(scene), WEIGHTS) : ItemKind.options.map(() => 0);

  const isUnsure = isLearned ? sum(odds) >= ASKED_FROM && sum(odds) < ASKED_UP_TO : sizeOf(focus.text) >= 4;
  const opinion = isUnsure && advisor.covers(language) ? await askModel(scene, language, advisor) : undefined;
  const share = isLearned ? MODEL_SHARE : 1;
  if (opinion) odds = odds.map((own, kind) => own * (1 - share) + opinion[kind]! * share);

  const boost = termsFoundIn(setting.attention, focus.text).length > 0 ? ATTENTION : 1;
  const confidence = Math.min((sum(odds) * boost) / (sum(odds) * boost + 1 - sum(odds)), 1);
  if (confidence < NOTED_FROM) return null;
  const kind = ItemKind.options[odds.indexOf(Math.max(...odds))]!;
  return { scene, kind, confidence, grounds: groundsOf(scene, kind) };
}
