import { z } from 'zod';
import { RecordingStatus } from '../../../shared/activity.ts';
import type { Handlers } from '../../../shared/contract.ts';
import type { Settings } from '../../../shared/settings.ts';
import type { Conversation } from '../../memory/conversation.ts';
import { allPeople } from '../../memory/figures.ts';
import type { Library } from '../../memory/library.ts';
import type { Scope } from '../../memory/scope.ts';
import { ME, namesFor, OWN_LABELS } from '../intent/people.ts';

/** `elsewhere`: another process records, and whether it has paused is not known. */
export const Recording = z.object({
  state: z.enum([...RecordingStatus.shape.state.options, 'elsewhere']),
  meetingId: RecordingStatus.shape.meetingId,
});

export interface ToolContext {
  readonly library: Library;
  readonly conversation: Conversation;
  /** The same commands by which the user changes an item in the notes. */
  readonly itemCommands: Handlers<`items.${'add' | 'update' | 'delete' | 'restore'}`>;
  settings: Settings;
  recording: z.infer<typeof Recording>;
  today: string;
  /** The user's name, if it is known. */
  myName: string;
  hidePrivate: boolean;
  signal: AbortSignal;
}

/** The model's description of a tool, its validation and its debug form all come from this. */
export interface Tool<Input = unknown, Output = unknown> {
  name: string;
  description: string;
  /** A request that it answers. A model may pick a tool that has one, only reads and needs no id. */
  example?: string;
  input: z.ZodType<Input, Input>;
  output: z.ZodType<Output>;
  /** Raise it when `output` changes: results stored under another version are not used. */
  schemaVersion?: number;
  /**
   * A tool that `changes` the library is never offered to a model or a form, retried or cached.
   * One that reads the `clipboard` stores nothing either.
   */
  access?: 'changes' | 'clipboard';
  /** `signal` also aborts when the step has run out of time. */
  run(input: Input, context: ToolContext, signal: AbortSignal): Output | Promise<Output>;
  /** What a prompt may hold of the result, one fact a line. */
  summarize(data: Output): string;
}

export const defineTool = <Input, Output>(tool: Tool<Input, Output>): Tool<Input, Output> => tool;

export type DataOf<Used extends Tool> = z.infer<Used['output']>;

export const Filter = z.object({
  topic: z.string().max(500).optional().describe('the subject, in a few words'),
  person: z.string().max(200).optional(),
  from: z.iso.date().optional(),
  to: z.iso.date().optional(),
  meetingIds: z.array(z.string()).optional(),
});
export type Filter = z.infer<typeof Filter>;

export function scopeOf(
  { person, from, to, meetingIds }: Filter,
  { library, myName, hidePrivate }: ToolContext,
): Scope {
  const called = (name: string): string[] => (name ? namesFor(name, allPeople(library.db)) : []);
  const names = person === ME ? [...called(myName), ...OWN_LABELS] : person ? called(person) : undefined;
  return { from, to, meetingIds, hidePrivate, names };
}
