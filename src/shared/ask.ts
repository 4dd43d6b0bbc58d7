import { z } from 'zod';
import { Item } from './item.ts';
import { MeetingId } from './meeting.ts';

export const Intent = z.enum([
  'search',
  'list_items',
  'summarize',
  'stats',
  'compare',
  'report',
  'draft',
  'update_item',
  'export',
  'record',
  'unclear',
]);
export type Intent = z.infer<typeof Intent>;

/** A moment in a meeting, or the whole meeting when `segmentId` is null. */
export const Source = z.object({
  meetingId: MeetingId,
  title: z.string(),
  date: z.iso.date(),
  segmentId: z.number().nullable(),
  startMs: z.number().nullable(),
  speaker: z.string().nullable(),
  text: z.string(),
});
export type Source = z.infer<typeof Source>;

/** A meeting as a whole. */
export const meetingSource = (
  meetingId: string,
  { title, date }: Pick<Source, 'title' | 'date'>,
): Source => ({
  meetingId,
  title,
  date,
  segmentId: null,
  startMs: null,
  speaker: null,
  text: '',
});

/** An item, with where it was said. */
export const FoundItem = Item.pick({
  id: true,
  kind: true,
  text: true,
  owner: true,
  due: true,
  done: true,
  acceptanceCriteria: true,
  modules: true,
  confidence: true,
}).extend({ source: Source });
export type FoundItem = z.infer<typeof FoundItem>;

const Leaf = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string(), quiet: z.boolean().optional() }),
  z.object({ type: z.literal('markdown'), markdown: z.string() }),
  z.object({
    type: z.literal('table'),
    columns: z.array(z.string()),
    rows: z.array(z.object({ cells: z.array(z.string()), source: Source.nullable() })),
  }),
  /** Each passage is a few lines in a row. `marks` are its words that match the question. */
  z.object({
    type: z.literal('quotes'),
    passages: z.array(z.array(Source)),
    marks: z.array(z.string()).default([]),
  }),
  z.object({
    type: z.literal('metrics'),
    cards: z.array(z.object({ label: z.string(), value: z.string(), change: z.string().nullable() })),
  }),
  z.object({
    type: z.literal('chart'),
    title: z.string(),
    layout: z.enum(['columns', 'rows']),
    bars: z.array(z.object({ label: z.string(), value: z.number(), text: z.string() })),
  }),
]);
export type Leaf = z.infer<typeof Leaf>;

export const Block = z.union([
  Leaf,
  z.object({ type: z.literal('section'), title: z.string(), open: z.boolean(), blocks: z.array(Leaf) }),
]);
export type Block = z.infer<typeof Block>;

/** Clicking it asks `text`, read as `intent` if there is one. */
export const Choice = z.object({ label: z.string(), text: z.string(), intent: Intent.optional() });
export type Choice = z.infer<typeof Choice>;

export const Destination = z.enum(['clipboard', 'md', 'html', 'docx', 'pdf', 'srt', 'vtt', 'json', 'csv']);

/** What only the host can do. It waits for a click unless `atOnce` is set. */
export const Action = z.discriminatedUnion('type', [
  z.object({ type: z.literal('export'), meetingId: MeetingId, format: Destination, transcript: z.boolean() }),
  z.object({ type: z.literal('save'), fileName: z.string(), content: z.string() }),
  z.object({ type: z.literal('copy'), content: z.string() }),
  z.object({
    type: z.literal('record'),
    command: z.enum(['start', 'pause', 'resume', 'stop', 'mute', 'unmute']),
    atOnce: z.boolean(),
  }),
]);
export type Action = z.infer<typeof Action>;

export const Step = z.object({
  tool: z.string(),
  /** `cached`: the tool failed or was too slow, and an earlier result stands in. */
  state: z.enum(['running', 'done', 'cached', 'failed', 'cancelled']),
  latencyMs: z.number().nullable(),
});
export type Step = z.infer<typeof Step>;

/** A question and its answer so far. */
export const Turn = z.object({
  id: z.uuid(),
  question: z.string(),
  state: z.enum(['running', 'done', 'cancelled', 'failed']),
  intent: Intent,
  confidence: z.number().min(0).max(1),
  steps: z.array(Step),
  /** The answer that code made from the library. */
  blocks: z.array(Block),
  /** What the language model added, checked sentence by sentence. */
  modelText: z.string(),
  remoteHost: z.string().nullable(),
  /** The blocks as Markdown. */
  text: z.string(),
  sources: z.array(Source),
  choices: z.array(Choice),
  action: Action.nullable(),
});
export type Turn = z.infer<typeof Turn>;

export const Profile = z.object({
  /** Who "I" am in meetings, when the settings name nobody. */
  name: z.string().trim().max(200),
  detail: z.enum(['brief', 'detailed']),
});
export type Profile = z.infer<typeof Profile>;

export const Diagnostics = z.object({
  /** Newest first. `ms` is the time spent in `from`. */
  transitions: z.array(z.object({ at: z.number(), from: z.string(), to: z.string(), ms: z.number() })),
  tools: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      /** The tool's input as JSON Schema, from which its form is made. Null when it may not be tried. */
      form: z.record(z.string(), z.unknown()).nullable(),
      breaker: z.enum(['closed', 'open', 'halfOpen']),
      calls: z.number(),
      errorRate: z.number(),
      p50Ms: z.number().nullable(),
      p95Ms: z.number().nullable(),
    }),
  ),
});
export type Diagnostics = z.infer<typeof Diagnostics>;

export const ToolResult = z.object({
  summary: z.string(),
  data: z.unknown(),
  schemaVersion: z.number().int(),
  meta: z.object({ source: z.enum(['live', 'cache']), latencyMs: z.number() }),
});

export const Question = z.object({
  text: z.string(),
  /** The meeting that the question is about, unless it names another. Null for the whole library. */
  meetingId: MeetingId.nullable(),
  intent: Intent.optional(),
});
export type Question = z.infer<typeof Question>;

const nothing = z.object({});

export const askCommands = {
  /** Answers through `ask.changed`, and ends an answer that is still running. Gives the turn's id. */
  'ask.start': { input: Question, output: z.uuid() },
  'ask.cancel': { input: nothing, output: z.void() },
  /** The last 24 hours, oldest first, with the running turn. */
  'ask.history': { input: nothing, output: z.array(Turn) },
  'ask.clear': { input: nothing, output: z.void() },
  /** Applies the change, which may be empty, and gives the profile. */
  'ask.profile': { input: Profile.partial(), output: Profile },
  /** Open todos, the soonest due first. */
  'tasks.list': { input: nothing, output: z.array(FoundItem) },
  /** What is still open from the earlier meetings of this one's series. */
  'series.open': { input: z.object({ meetingId: MeetingId }), output: z.array(FoundItem) },
  'diagnostics.get': { input: nothing, output: Diagnostics },
  'diagnostics.try': { input: z.object({ tool: z.string(), input: z.unknown() }), output: ToolResult },
} as const;

export const askEvents = { 'ask.changed': Turn } as const;
