import { z } from 'zod';
import { CaptureStamp, Job, Notice, RecordingStatus, TextSummary } from './activity.ts';
import { askCommands, askEvents } from './ask.ts';
import type { Problem } from './errors.ts';
import { Item, ItemContent } from './item.ts';
import { UPLOAD_CHUNK_BYTES } from './limits.ts';
import { Channel, Meeting, MeetingHeader, MeetingId, SearchHit, Segment } from './meeting.ts';
import { ModelInfo, ModelProgress } from './model.ts';
import { Preferences, Settings } from './settings.ts';
import { storageCommands, storageEvents } from './storage.ts';
import { Template } from './template.ts';

export const ExportFormat = z.enum(['md', 'html', 'docx', 'pdf', 'srt', 'vtt', 'json', 'csv']);
export type ExportFormat = z.infer<typeof ExportFormat>;

const nothing = z.object({});
const meeting = z.object({ meetingId: MeetingId });
const item = meeting.extend({ itemId: z.number().int() });
const pcm = z.instanceof(Int16Array).refine((samples) => samples.length <= 160_000);
const name = z.string().trim().min(1).max(200);

/** What the core does, the same in every host. */
export const coreCommands = {
  'meetings.list': { input: nothing, output: z.array(MeetingHeader) },
  'meetings.get': { input: meeting, output: Meeting },
  'meetings.search': { input: z.object({ query: z.string().max(1000) }), output: z.array(SearchHit) },
  'meetings.update': {
    input: meeting.extend({
      change: MeetingHeader.pick({
        title: true,
        date: true,
        startedAt: true,
        summary: true,
        userNotes: true,
        tags: true,
        private: true,
        template: true,
      }).partial(),
    }),
    output: z.void(),
  },
  /** Hides the meeting at once and erases it after UNDO_DELETE_MS. */
  'meetings.delete': { input: meeting, output: z.void() },
  'meetings.restore': { input: meeting, output: z.void() },
  /** `resume` completes an unprocessed meeting; the others redo that part, keeping the user's edits. */
  'meetings.process': {
    input: meeting.extend({
      work: z.enum(['resume', 'notes', 'transcript']),
      speechModel: Preferences.shape.speechModel.optional(),
    }),
    output: z.void(),
  },
  'meetings.importSample': { input: nothing, output: meeting },
  'segments.edit': {
    input: meeting.extend({ segmentId: z.number().int(), text: z.string().max(100_000) }),
    /** Corrected words that the glossary does not have yet. */
    output: z.object({ glossarySuggestions: z.array(z.string()) }),
  },
  /** Says who spoke one line. The owners of the items that cite it follow. */
  'segments.attribute': {
    input: meeting.extend({ segmentId: z.int(), speaker: name.nullable() }),
    output: z.void(),
  },
  /** Giving a speaker another speaker's name merges the two. */
  'speakers.rename': { input: meeting.extend({ from: z.string(), to: name }), output: z.void() },
  /** Takes lines and items back from the speaker whom a merge gave them to. */
  'speakers.split': {
    input: meeting.extend({ name, segmentIds: z.array(z.int()), itemIds: z.array(z.int()) }),
    output: z.void(),
  },
  'voices.list': { input: nothing, output: z.array(z.string()) },
  'voices.forget': { input: z.object({ name }), output: z.void() },
  'items.add': {
    input: meeting.extend({ content: ItemContent, evidence: z.array(z.number().int()) }),
    output: Item,
  },
  'items.update': { input: item.extend({ change: ItemContent.partial() }), output: z.void() },
  'items.delete': { input: item, output: z.void() },
  'items.restore': { input: item, output: z.void() },
  'templates.list': { input: nothing, output: z.array(Template) },
  'recording.status': { input: nothing, output: RecordingStatus },
  'recording.start': { input: nothing, output: meeting },
  /** Equal lengths of both channels; `system` is null while it is not captured. */
  'recording.audio': {
    input: z.object({ mic: pcm, system: pcm.nullable(), stamp: CaptureStamp }),
    output: z.void(),
  },
  'recording.pause': { input: z.object({ paused: z.boolean() }), output: z.void() },
  'recording.mute': { input: z.object({ muted: z.boolean() }), output: z.void() },
  /** Answers the long-silence prompt. */
  'recording.keepGoing': { input: nothing, output: z.void() },
  'recording.stop': { input: nothing, output: z.void() },
  /** Ends this meeting and starts the next, with no gap in the audio. */
  'recording.next': { input: nothing, output: meeting },
  'jobs.list': { input: nothing, output: z.array(Job) },
  'jobs.cancel': { input: meeting, output: z.void() },
  'models.list': { input: nothing, output: z.array(ModelInfo) },
  /** Installs the named model, or all that the settings call for. Resolves when they are ready. */
  'models.install': { input: z.object({ id: Preferences.shape.speechModel }), output: z.void() },
  'models.cancel': { input: nothing, output: z.void() },
  'models.remove': { input: z.object({ id: z.string() }), output: z.void() },
  'remote.hasKey': { input: nothing, output: z.boolean() },
  /** An empty key removes the stored one. */
  'remote.setKey': { input: z.object({ key: z.string().max(4096) }), output: z.void() },
  /** Asks the configured server for its models. */
  'remote.models': { input: nothing, output: z.array(z.string()) },
  'settings.get': { input: nothing, output: Settings },
  'settings.update': { input: Preferences.partial(), output: Settings },
  /** Answers through `summary.changed`; a new call or `summary.cancel` ends the one before. */
  'summary.start': { input: z.object({ text: z.string() }), output: z.void() },
  'summary.current': { input: nothing, output: TextSummary.nullable() },
  'summary.cancel': { input: nothing, output: z.void() },
  /** Keeps the text and its summary in the library. */
  'summary.save': { input: nothing, output: meeting },
  ...askCommands,
  ...storageCommands,
} as const;

/** What both hosts add for a page, which has files as bytes and never as paths. */
export const pageCommands = {
  /** Asks to be the one page that sends `recording.audio`. Always granted between recordings. */
  'capture.claim': { input: nothing, output: z.boolean() },
  'files.append': {
    input: z.object({
      uploadId: z.uuid(),
      bytes: z.instanceof(Uint8Array).refine((bytes) => bytes.length <= UPLOAD_CHUNK_BYTES),
    }),
    output: z.void(),
  },
  /** Imports what was appended. `name` and `modifiedAt` give the meeting its title and its day. */
  'files.import': {
    input: z.object({ uploadId: z.uuid(), name: z.string().min(1).max(500), modifiedAt: z.number() }),
    output: meeting,
  },
  'files.export': {
    input: meeting.extend({ format: ExportFormat.exclude(['pdf']), transcript: z.boolean() }),
    output: z.object({ fileName: z.string(), base64: z.string() }),
  },
} as const;

export const HostInfo = z.object({
  kind: z.enum(['desktop', 'browser']),
  platform: z.string(),
  version: z.string(),
  /** For each shortcut: whether it works, and the command to bind instead. Null in a browser. */
  shortcuts: z
    .record(
      Preferences.shape.shortcuts.keyof(),
      z.object({ state: z.enum(['active', 'off', 'taken', 'unconfirmed']), command: z.string() }),
    )
    .nullable(),
});
export type HostInfo = z.infer<typeof HostInfo>;

/** What only the desktop app can do; a browser gets `host.info` alone. */
export const hostCommands = {
  'host.info': { input: nothing, output: HostInfo },
  /** Opens the system's file dialog and imports what is picked. */
  'host.pickImports': { input: nothing, output: z.void() },
  /** Opens a save dialog. False when the user cancels. */
  'host.saveExport': {
    input: meeting.extend({ format: ExportFormat, transcript: z.boolean() }),
    output: z.boolean(),
  },
  /** Shows the file that was last saved in the system's file manager. */
  'host.showExport': { input: nothing, output: z.void() },
  'host.pickExportFolder': { input: z.object({ clear: z.boolean() }), output: z.void() },
  /** Opens a folder dialog and installs the models found there. Returns their names. */
  'host.pickModelFolder': { input: nothing, output: z.array(z.string()) },
  /** Stands in for the click that system-audio capture needs, when a shortcut or the tray started it. */
  'host.allowSystemAudio': { input: nothing, output: z.void() },
  /** Shows a system notification, unless the user is looking at the window. */
  'host.notify': { input: z.object({ text: z.string().max(500) }), output: z.void() },
  'host.summarizeClipboard': { input: nothing, output: z.void() },
  'host.copy': { input: z.object({ text: z.string() }), output: z.void() },
} as const;

export const commands = { ...coreCommands, ...pageCommands, ...hostCommands };

export const events = {
  /** A meeting was added to the library, or its header changed. */
  'meeting.changed': MeetingHeader,
  'meeting.removed': meeting,
  /** The transcript was replaced or its speakers renamed: get the meeting again. */
  'meeting.reloaded': meeting,
  /** New or corrected segments. They also end the partial text of their channel. */
  'segments.changed': meeting.extend({ segments: z.array(Segment) }),
  /** The words so far of the utterance under way; empty when it came to nothing. */
  'segment.partial': meeting.extend({
    channel: Channel,
    startMs: z.number(),
    endMs: z.number(),
    text: z.string(),
  }),
  'item.changed': meeting.extend({ item: Item }),
  'item.removed': item,
  'recording.changed': RecordingStatus,
  'jobs.changed': z.array(Job),
  'models.progress': ModelProgress,
  'settings.changed': Settings,
  'summary.changed': TextSummary,
  ...askEvents,
  ...storageEvents,
  notice: Notice,
  /** The tray or a shortcut asks the window to show a meeting. */
  'host.showMeeting': meeting,
  'host.showSettings': nothing,
  /** The page is to open the clipboard summary's window, or that window has been closed. */
  'host.summaryWindow': z.object({ isOpen: z.boolean() }),
  'host.changed': HostInfo,
} as const;

export type CommandName = keyof typeof commands;
export type CoreCommandName = keyof typeof coreCommands;
export type HostCommandName = keyof typeof hostCommands;
export type CommandInput<Name extends CommandName> = z.infer<(typeof commands)[Name]['input']>;
export type CommandOutput<Name extends CommandName> = z.infer<(typeof commands)[Name]['output']>;
export type Handlers<Names extends CommandName> = {
  [Name in Names]: (input: CommandInput<Name>) => CommandOutput<Name> | Promise<CommandOutput<Name>>;
};
export type EventName = keyof typeof events;
export type EventPayload<Name extends EventName> = z.infer<(typeof events)[Name]>;
export type Reply<Value> = { ok: true; value: Value } | ({ ok: false } & Problem);

/** The page's whole view of the outside. The preload and the browser socket each provide one. */
export interface Transport {
  /** Resolves to a `Reply` as JSON: Electron's bridge copies objects one by one, which a long meeting feels. */
  send<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<string>;
  listen<Name extends EventName>(name: Name, listener: (payload: EventPayload<Name>) => void): () => void;
}
