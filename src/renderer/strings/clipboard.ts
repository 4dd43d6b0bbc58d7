import { count } from './count.ts';

const en = {
  summary: {
    name: 'Clipboard summary',
    writing: 'Summarizing',
    keySentences: 'Key sentences',
    characters: (number: number) => count(number, 'character'),
    noText: 'No text on the clipboard',
    noTextHint: 'Copy some text, then try again.',
    modelFailed: 'The model could not summarize this.',
    save: 'Save to library',
    saved: 'Saved',
  },
};

const zh: typeof en = {
  summary: {
    name: '剪贴板摘要',
    writing: '正在总结',
    keySentences: '关键句',
    characters: (number) => `${number.toLocaleString('zh-CN')} 个字符`,
    noText: '剪贴板里没有文字',
    noTextHint: '先复制一段文字，再试一次。',
    modelFailed: '模型未能完成总结。',
    save: '存入会议库',
    saved: '已保存',
  },
};

export const clipboard = { en, zh };
