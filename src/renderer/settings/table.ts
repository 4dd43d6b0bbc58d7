import type { Preferences } from '../../shared/settings.ts';
import type { SettingsTab } from '../state/view.ts';

type Words = [label: string, hint?: string];

export interface Entry<Value> {
  /** The page that shows the row by itself. Left out where a page places the row, and gives it its choices. */
  tab?: SettingsTab;
  en: Words;
  zh: Words;
  /** Without choices, a boolean gets a switch and a string a text field. */
  choices?: [value: Value, en: string, zh: string][];
  desktopOnly?: true;
}

type WithOwnControls = 'welcomed' | 'glossary' | 'remoteModel' | 'shortcuts';
export type SettingName = Exclude<keyof Preferences, WithOwnControls>;

/** How each setting is shown, in this order. A new one needs its schema in shared/settings.ts and an entry here. */
export const SETTINGS: { [Name in SettingName]: Entry<Preferences[Name]> } = {
  myName: {
    en: ['My name', 'Marks what you say and the tasks that you take on.'],
    zh: ['我的名字', '用来标注你的发言和你认领的待办。'],
  },
  template: {
    en: ['Notes template', 'For new meetings. Each meeting can have its own.'],
    zh: ['纪要模板', '用于新会议，每场会议也可以单独选择。'],
  },
  interfaceLanguage: {
    tab: 'general',
    en: ['Interface language'],
    zh: ['界面语言'],
    choices: [
      ['system', 'Same as system', '跟随系统'],
      ['en', 'English', 'English'],
      ['zh-CN', '简体中文', '简体中文'],
    ],
  },
  theme: {
    tab: 'general',
    en: ['Appearance'],
    zh: ['外观'],
    choices: [
      ['system', 'Same as system', '跟随系统'],
      ['light', 'Light', '浅色'],
      ['dark', 'Dark', '深色'],
    ],
  },
  startAtLogin: {
    tab: 'general',
    en: ['Start at login', 'Waits in the tray, so that the shortcuts always work.'],
    zh: ['登录时启动', '在托盘中待命，快捷键随时可用。'],
    desktopOnly: true,
  },
  microphoneId: { en: ['Microphone'], zh: ['麦克风'] },
  systemAudio: {
    tab: 'recording',
    en: ['Record system audio', 'The other side of a call, in any app.'],
    zh: ['录制系统声音', '录下通话对方的声音，适用于任何应用。'],
  },
  recordOnly: {
    tab: 'recording',
    en: ['Record only', 'Saves battery: the transcript and notes are made after you stop.'],
    zh: ['仅录音', '更省电：结束录音后才生成转写和纪要。'],
  },
  rememberVoices: {
    en: [
      'Remember voices',
      'Speakers whom you name in meetings from now on are recognized later. Voice prints stay on this computer.',
    ],
    zh: ['记住声音', '开启后，你在新会议中命名的发言人，以后会被自动认出。声纹只保存在这台电脑上。'],
  },
  speechModel: {
    en: ['Speech model', 'Larger models hear better and take longer.'],
    zh: ['语音模型', '模型越大越准确，也越慢。'],
  },
  notesModel: {
    en: ['Notes model', 'The built-in writer needs no download.'],
    zh: ['纪要模型', '内置规则无需下载。'],
  },
  hubMirror: {
    tab: 'models',
    en: ['Download mirror', 'If huggingface.co is out of reach: the https:// address of a mirror.'],
    zh: ['下载镜像', '无法访问 huggingface.co 时，填写镜像站以 https:// 开头的地址。'],
  },
  spokenLanguage: { en: ['Spoken language'], zh: ['会议语言'] },
  notesLanguage: {
    tab: 'language',
    en: ['Notes language', 'Translating needs a multilingual model. Quotes stay as spoken.'],
    zh: ['纪要语言', '翻译需要多语言模型，引用的原话保持不变。'],
    choices: [
      ['spoken', 'As spoken', '与会议相同'],
      ['en', 'English', '英语'],
      ['zh', 'Chinese', '中文'],
    ],
  },
  chineseScript: {
    tab: 'language',
    en: ['Chinese script'],
    zh: ['中文字形'],
    choices: [
      ['simplified', 'Simplified', '简体'],
      ['traditional', 'Traditional', '繁体'],
    ],
  },
  audioRetentionDays: {
    en: ['Keep audio', 'Older audio is deleted for good. Transcripts and notes stay.'],
    zh: ['保留音频', '过期的音频会被永久删除，转写和纪要不受影响。'],
  },
};
