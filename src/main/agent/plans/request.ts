import { z } from 'zod';
import type { Action, Block, Choice, Source, Turn } from '../../../shared/ask.ts';
import { say } from '../compose/blocks.ts';
import type { Style } from '../compose/words.ts';
import { slotsOf, Slots, type Setting } from '../intent/slots.ts';
import type { ProseRequest } from '../model/prose.ts';
import type { Run } from '../orchestrator/run.ts';
import { Edit } from '../tools/change-items.ts';

/** What the next question may point at. Ids are in the order in which they were shown. */
const Focus = z
  .object({
    meetingIds: z.array(z.string()),
    itemIds: z.array(z.number()),
    /** Previewed, and waiting for a yes. */
    pending: z.array(Edit),
    undo: z.array(Edit),
  })
  .partial();

/** What is stored with a turn, for the questions after it. */
export const TurnContext = z.object({ slots: Slots, focus: Focus });

export interface EarlierTurn extends z.infer<typeof TurnContext> {
  turn: Turn;
  meetingIds: string[];
}

/** A question, read in its context. */
export interface Request extends Style, Setting {
  question: string;
  slots: Slots;
  confidence: number;
  follows: boolean;
  myName: string;
  /** Whether any speaker is the user. */
  knowsMe: boolean;
  /** The meeting that the user has open. */
  meetingId: string | null;
  recordingId: string | null;
  /** Newest first. */
  earlier: EarlierTurn[];
}

export interface Reply {
  blocks: Block[];
  /** Beyond those that the blocks show. */
  sources?: Source[];
  /** Meetings that the reply tells of without citing them. */
  drawnFrom?: string[];
  choices?: Choice[];
  action?: Action;
  /** How well the findings fit the question; it lowers the answer's confidence. */
  fit?: number;
  focus?: z.infer<typeof Focus>;
  /** What a language model may add. */
  prose?: Omit<ProseRequest, 'language'>;
}

/** Answers one kind of question with the tools of a run. */
export type Plan = (request: Request, run: Run) => Promise<Reply>;

export const justSay = (text: string, choices: Choice[] = []): Reply => ({ blocks: [say(text)], choices });

export const idsOf = <Id>(entries: { id: Id }[]): Id[] => entries.map(({ id }) => id);

/** The items of the last list that the question points at: all of them, unless it says which. */
export function itemsPointedAt({ slots, earlier }: Request): number[] {
  const shown = earlier[0]?.focus.itemIds ?? [];
  return slots.rows?.length ? slots.rows.flatMap((row) => shown.at(row > 0 ? row - 1 : row) ?? []) : shown;
}

/** The same words as a search, if they name something to look for. */
export function asSearch(request: Request): Request | undefined {
  const slots = slotsOf(request.question, 'search', request);
  return slots.topic ? { ...request, slots } : undefined;
}
