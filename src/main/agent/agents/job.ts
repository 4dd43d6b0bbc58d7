import { z } from 'zod';
import type { Action, Block, Choice, Source, Turn } from '../../../shared/ask.ts';
import { aside, say } from '../compose/blocks.ts';
import type { Style } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import type { Period } from '../intent/periods.ts';
import type { Setting, Slots } from '../intent/slots.ts';
import { sequence, type Plan } from '../plan.ts';
import type { ProseRequest } from '../prose.ts';
import { Edit } from '../tools/change-items.ts';
import type { Filter } from '../tools/tool.ts';

/** What the next question may point at. */
export const Focus = z
  .object({
    meetingIds: z.array(z.string()),
    /** In the order in which they were shown. */
    itemIds: z.array(z.number()),
    /** Previewed, and waiting for a yes. */
    pending: z.array(Edit),
    undo: z.array(Edit),
  })
  .partial();
export type Focus = z.infer<typeof Focus>;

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
  /** The turns before, newest first. */
  earlier: { turn: Turn; slots: Slots; focus: Focus; meetingIds: string[] }[];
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
  focus?: Focus;
  /** What a language model may add. */
  prose?: Omit<ProseRequest, 'language'>;
}

export interface Job {
  plan: Plan;
  reply(): Reply;
}

export const justSay = (text: string, choices: Choice[] = []): Job => ({
  plan: sequence(),
  reply: () => ({ blocks: [say(text)], choices }),
});

export const periodText = ({ from, to }: Period): string => (from === to ? from : `${from} – ${to}`);

/** The slots as a tool's filter. A question about a period is not about the open meeting alone. */
export function filterOf({ slots, meetingId, knowsMe }: Request): Filter {
  const { topic, person, period } = slots;
  return {
    topic,
    person: person === ME && !knowsMe ? undefined : person,
    ...period,
    meetingIds: meetingId && !period ? [meetingId] : undefined,
  };
}

/** Says what was looked at, so that a misread question shows. */
export function scopeText(
  { words, meetingId }: Request,
  { topic, person, from, to, meetingIds }: Filter,
  ...more: (string | undefined)[]
): string {
  const parts = [
    ...more,
    person === ME ? words.me : person,
    topic && `“${topic}”`,
    from && to && periodText({ from, to }),
    meetingId && !meetingIds && words.allMeetings,
  ];
  return parts.filter(Boolean).join(' · ');
}

export const withScope = ({ words }: Request, scope: string, blocks: Block[]): Block[] =>
  blocks.length === 0
    ? [say(scope ? words.nothingFor(scope) : words.nothing)]
    : [...(scope ? [aside(scope)] : []), ...blocks];

/** The items of the last list that the question points at: all of them, unless it says which. */
export function rowsOf({ slots, earlier }: Request): number[] {
  const shown = earlier[0]?.focus.itemIds ?? [];
  return slots.rows?.length ? slots.rows.flatMap((row) => shown.at(row > 0 ? row - 1 : row) ?? []) : shown;
}
