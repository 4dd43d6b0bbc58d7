import { isUsers, type StoredItem } from '../../memory/items.ts';
import type { Advisor } from '../model/advisor.ts';
import type { Draft } from '../draft.ts';
import { chat, languageOfTalk, promptsFor } from '../model/prompts.ts';
import type { Scene } from '../talk/scene.ts';
import { cites, echoes } from './compare.ts';
import { overturned, repeated } from './conflicts.ts';

/** A wrong ruling hides a decision, so the model has to be sure. */
const REPLACED_FROM = 0.9;

/** The id of an earlier decision that a model takes the draft to replace, where the rules see no link between them. */
export async function consult(
  draft: Draft,
  scene: Scene,
  items: StoredItem[],
  meetingLanguage: string,
  advisor: Advisor,
): Promise<number | undefined> {
  const language = languageOfTalk(draft.gist, meetingLanguage);
  if (draft.kind !== 'decision' || !advisor.covers(language)) return undefined;
  const standing = items.filter(
    (item) => item.kind === 'decision' && item.status === 'current' && !isUsers(item),
  );
  const rival =
    standing.findLast((item) => echoes(item.gist, draft.gist) > 0) ??
    standing.findLast((item) => cites(item, scene.before));
  if (!rival || repeated(draft, scene, standing) || overturned(draft, scene, standing)) return undefined;
  const odds = await advisor.weigh(chat(promptsFor(language).arbiter, `1. ${rival.gist}\n2. ${draft.gist}`), [
    'same',
    'different',
  ]);
  return odds && odds[0]! >= REPLACED_FROM ? rival.id : undefined;
}
