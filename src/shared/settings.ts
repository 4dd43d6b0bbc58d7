import { z } from 'zod';

export const GlossaryEntry = z.object({
  term: z.string().trim().min(1).max(100),
  /** Other names for the same thing, in any language. Search treats them as one. */
  aliases: z.array(z.string().trim().min(1).max(100)),
});
export type GlossaryEntry = z.infer<typeof GlossaryEntry>;

/** A catalog id. Never a path: the page may set it. */
const ModelId = z.string().regex(/^\w[\w.-]*$/);

/** What the page may change. */
export const Preferences = z.object({
  welcomed: z.boolean(),
  interfaceLanguage: z.enum(['system', 'en', 'zh-CN']),
  theme: z.enum(['system', 'light', 'dark']),
  myName: z.string().trim().max(200),
  /** `auto` or a Whisper language code. */
  spokenLanguage: z.string().regex(/^(auto|[a-z]{2,3})$/),
  notesLanguage: z.enum(['spoken', 'en', 'zh']),
  chineseScript: z.enum(['simplified', 'traditional']),
  glossary: z.array(GlossaryEntry).max(2000),
  template: z.string(),
  /** Null picks the best for this computer. */
  speechModel: ModelId.nullable(),
  /** Null picks the best for this computer; `none` uses the built-in writer. */
  notesModel: ModelId.nullable(),
  /** Where models are downloaded from instead of huggingface.co; empty for no mirror. */
  hubMirror: z.union([z.literal(''), z.url({ protocol: /^https?$/ })]),
  remoteModel: z.object({ enabled: z.boolean(), url: z.string(), model: z.string() }),
  microphoneId: z.string().nullable(),
  systemAudio: z.boolean(),
  recordOnly: z.boolean(),
  rememberVoices: z.boolean(),
  /** Null keeps audio until the meeting is deleted; 0 removes it once the notes are done. */
  audioRetentionDays: z.number().int().nonnegative().nullable(),
  /** Electron accelerators; empty turns one off. */
  shortcuts: z.object({ toggleRecording: z.string(), summarizeClipboard: z.string() }),
  startAtLogin: z.boolean(),
});
export type Preferences = z.infer<typeof Preferences>;
export type ShortcutName = keyof Preferences['shortcuts'];

/** Folders are chosen in the host's own dialog or on the command line. */
export const Settings = Preferences.extend({ exportFolder: z.string().nullable() });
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
