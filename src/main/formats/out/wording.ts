import type { Meeting } from '../../../shared/meeting.ts';

const en = {
  language: 'en' as 'en' | 'zh',
  untitled: 'Meeting',
  ownNotes: 'My notes',
  transcript: 'Transcript',
  nothing: 'Nothing to note.',
  noSpeech: 'No speech was heard.',
  unfinished: 'These notes are not finished.',
  notRecorded: 'Not recorded',
  gap: (length: string, at: string): string => `${length} at ${at}`,
  doubtful: 'Unconfirmed',
  acceptance: 'Accepted when',
  modules: 'Modules',
  colon: ': ',
  comma: ', ',
  listComma: ', ',
  due: (date: string): string => `due ${date}`,
  minutes: (count: number): string => `${count} min`,
  builtIn: {
    'no-model': 'The built-in writer made these notes, because no language model was in use.',
    language:
      "The built-in writer made these notes, because the language model does not cover the meeting's language.",
    'model-failed': 'The built-in writer made these notes, because the language model failed.',
  },
};

export type Wording = typeof en;

const zh: Wording = {
  language: 'zh',
  untitled: '会议',
  ownNotes: '我的笔记',
  transcript: '文字记录',
  nothing: '没有需要记录的内容。',
  noSpeech: '没有听到有人说话。',
  unfinished: '纪要尚未完成。',
  notRecorded: '未录到',
  gap: (length, at) => `${at} 处缺 ${length}`,
  doubtful: '待确认',
  acceptance: '验收标准',
  modules: '相关模块',
  colon: '：',
  comma: '，',
  listComma: '、',
  due: (date) => `${date} 截止`,
  minutes: (count) => `${count} 分钟`,
  builtIn: {
    'no-model': '未使用语言模型，本纪要由内置规则生成。',
    language: '语言模型不支持本次会议的语言，本纪要由内置规则生成。',
    'model-failed': '语言模型运行失败，本纪要由内置规则生成。',
  },
};

export function wordingFor(
  meeting: Pick<Meeting, 'language'> & Partial<Pick<Meeting, 'notesLanguage'>>,
): Wording {
  return /^(?:zh|yue)/.test(meeting.notesLanguage ?? meeting.language ?? '') ? zh : en;
}
