import { z } from 'zod';
import { MeetingId } from './meeting.ts';

/** What became of a damaged library. */
export const Repair = z.object({
  /** Where the damaged file is kept. */
  folder: z.string(),
  /** How many meetings were read from it, were taken from a backup, and have only their audio left. */
  salvaged: z.number(),
  fromBackup: z.number(),
  fromAudio: z.number(),
  /** Every row could be read. */
  isWhole: z.boolean(),
  isSeen: z.boolean(),
});
export type Repair = z.infer<typeof Repair>;

export const LibraryHealth = z.object({
  /** It is repaired when it is next opened with no other process using it. */
  isDamaged: z.boolean(),
  /** Oldest first, for as long as their damaged files are kept. */
  repairs: z.array(Repair),
});
export type LibraryHealth = z.infer<typeof LibraryHealth>;

/** In milliseconds from the start, or in lines from 1 with both ends included. */
export const Stretch = z
  .object({ unit: z.enum(['ms', 'line']), from: z.int().nonnegative(), to: z.int().nonnegative() })
  .refine(({ unit, from, to }) => from < to || (from === to && unit === 'line'), 'It ends before it starts');
export type Stretch = z.infer<typeof Stretch>;

const nothing = z.object({});
const meeting = z.object({ meetingId: MeetingId });

export const storageCommands = {
  'library.health': { input: nothing, output: LibraryHealth },
  'library.dismissRepairs': { input: nothing, output: z.void() },
  /** Erases the lines, the items that rest on them and the audio. There is no undo. */
  'meetings.eraseStretch': { input: meeting.extend({ stretch: Stretch }), output: z.void() },
} as const;

export const storageEvents = {
  'library.changed': LibraryHealth,
  /** Part of a meeting is gone: whatever holds its words or its sound must let go of them. */
  'meeting.cut': meeting,
} as const;
