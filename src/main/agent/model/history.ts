import type { Turn } from '../../../shared/ask.ts';
import { oneLine } from '../../formats/out/plain.ts';
import type { Conversation, StoredTurn } from '../../memory/conversation.ts';

/** Older turns are archived: prompts get their gist, and only `recall_conversation` their words. */
export const RECENT_TURNS = 2;
export const FOLDED_TURNS = 12;

const SCOPE_LINE = /^\*.*\*\n/;

const opening = (text: string, length: number): string => oneLine(text).slice(0, length).toWellFormed();

/** Until a model has summarized the answer, its opening stands for it. */
export const gistOf = ({ question, modelText, text }: Turn, summary = ''): string =>
  [opening(question, 80), summary || opening(modelText || text.replace(SCOPE_LINE, ''), 80)]
    .filter(Boolean)
    .join(' → ');

export interface History {
  /** Newest first. */
  recent: string[];
  /** Standing instructions, which are never trimmed before anything else, then gists, newest first. */
  folded: string[];
  meetingIds: string[];
}

/** What a prompt may hold of the conversation. A question that stands alone needs only the standing instructions. */
export function historyFor(
  conversation: Conversation,
  agent: string,
  { follows, hidePrivate }: { follows: boolean; hidePrivate: boolean },
): History {
  const isAllowed = ({ isPrivate }: StoredTurn): boolean => !(isPrivate && hidePrivate);
  const standing = conversation.standing().filter(isAllowed);
  const turns = follows
    ? conversation
        .latest(RECENT_TURNS + FOLDED_TURNS, agent)
        .filter((turn) => isAllowed(turn) && !turn.standing)
        .reverse()
    : [];
  return {
    recent: turns
      .filter(({ gist }) => gist === null)
      .map(({ turn }) => `${turn.question} → ${opening(turn.modelText || turn.text, 300)}`),
    folded: [...standing.map(({ turn }) => turn.question), ...turns.flatMap(({ gist }) => gist ?? [])],
    meetingIds: turns.flatMap(({ meetingIds }) => meetingIds),
  };
}
