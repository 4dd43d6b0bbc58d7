import type { Conversation, StoredTurn } from '../../memory/conversation.ts';
import { hasCue } from '../../notes/text/cues.ts';
import { hasHan } from '../../notes/text/patterns.ts';
import { wordsFor } from '../compose/words.ts';
import { FOLDED_TURNS, gistOf } from './history.ts';
import { DIGEST, knows, writeProse, type FindModel } from './prose.ts';

const SUMMARY_TOKENS = 48;

/** Has a model summarize the archived turns that a prompt may still hold, the newest first. */
export async function backfill(
  conversation: Conversation,
  findModel: FindModel,
  signal: AbortSignal,
): Promise<void> {
  const pending = (): StoredTurn[] => conversation.unsummarized(FOLDED_TURNS);
  for (const { turn } of pending().reverse()) {
    const isPrivate = (): boolean =>
      pending().find((stored) => stored.turn.id === turn.id)?.isPrivate ?? true;
    const { language, tasks } = wordsFor(hasHan(turn.text) ? 'zh' : 'en');
    // Nothing goes to a server unseen: only a turn that was sent there when it was asked.
    const model = await findModel(language, () => turn.remoteHost === null || isPrivate());
    if (!model || !knows(model, language) || (model.remoteHost ?? turn.remoteHost) !== turn.remoteHost)
      continue;
    const material = turn.text.split('\n').filter((line) => line.trim() && !hasCue(line, 'injection'));
    const summary = await writeProse(
      model,
      { ...DIGEST, language, task: tasks.gist, material, answerTokens: SUMMARY_TOKENS, urgency: 'import' },
      { signal, onDraft() {} },
    ).catch(() => '');
    signal.throwIfAborted();
    conversation.summarize(turn.id, gistOf(turn, summary));
  }
}
