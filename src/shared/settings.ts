import { z } from 'zod';

export const GlossaryEntry = z.object({
  term: z.string().trim().min(1).max(100),
  /** Other names for the same thing, in any language. Search treats them as one. */
  aliases: z.array(z.string().trim().min(1).max(100)),
});
export type GlossaryEntry = z.infer<typeof GlossaryEntry>;

/** A catalog id. Never a path: the page may set it. */
const ModelId = z.string().regex(/^\w[\w.-]*$/);

/** What the page may change. `jiyao settings` prints the descriptions. */
export const Preferences = z.object({
  welcomed: z.boolean(),
  interfaceLanguage: z.enum(['system', 'en', 'zh-CN']),
  theme: z.enum(['system', 'light', 'dark']),
  myName: z.string().trim().max(200).describe('who “I” and “me” are'),
  spokenLanguage: z
    .string()
    .regex(/^(auto|[a-z]{2,3})$/)
    .describe('auto, or a code such as en or zh'),
  notesLanguage: z.enum(['spoken', 'en', 'zh']),
  chineseScript: z.enum(['simplified', 'traditional']),
  glossary: z.array(GlossaryEntry).max(2000),
  template: z.string().describe('the sections of new notes'),
  speechModel: ModelId.nullable().describe('an id from `jiyao models`; null picks the best'),
  notesModel: ModelId.nullable().describe('an id, null for the best, or none for the built-in writer'),
  hubMirror: z
    .union([z.literal(''), z.url({ protocol: /^https?$/ })])
    .describe('an https:// address instead of huggingface.co'),
  remoteModel: z.object({ enabled: z.boolean(), url: z.string(), model: z.string() }),
  microphoneId: z.string().nullable(),
  systemAudio: z.boolean(),
  recordOnly: z.boolean().describe('transcribe after the meeting, not during it'),
  rememberVoices: z.boolean(),
  audioRetentionDays: z
    .number()
    .int()
    .nonnegative()
    .nullable()
    .describe('null keeps audio; 0 removes it once the notes are done'),
  /** Electron accelerators; empty turns one off. */
  shortcuts: z.object({ toggleRecording: z.string(), summarizeClipboard: z.string() }),
  startAtLogin: z.boolean(),
});
export type Preferences = z.infer<typeof Preferences>;
export type ShortcutName = keyof Preferences['shortcuts'];

/** Folders are chosen in the host's own dialog or on the command line. */
export const Settings = Preferences.extend({
  exportFolder: z.string().nullable().describe('gets each finished meeting as Markdown'),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  welcomed: false,
  interfaceLanguage: 'system',
  theme: 'system',
  myName: '',
  spokenLanguage: 'auto',
  notesLanguage: 'spoken',
  chineseScript: 'simplified',
  glossary: [],
  template: 'general',
  speechModel: null,
  notesModel: null,
  hubMirror: '',
  remoteModel: { enabled: false, url: 'http://localhost:11434/v1', model: '' },
  microphoneId: null,
  systemAudio: true,
  recordOnly: false,
  rememberVoices: false,
  audioRetentionDays: null,
  shortcuts: {
    toggleRecording: 'CommandOrControl+Alt+Shift+R',
    summarizeClipboard: 'CommandOrControl+Alt+Shift+S',
  },
  startAtLogin: false,
  exportFolder: null,
};
