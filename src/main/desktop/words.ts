import { app } from 'electron';
import { interfaceLanguage } from '../../shared/interface-language.ts';
import type { Settings } from '../../shared/settings.ts';

const en = {
  start: 'Start recording',
  stop: 'Stop recording',
  pause: 'Pause recording',
  resume: 'Resume recording',
  since: (time: string) => `started ${time}`,
  recording: 'Recording',
  paused: 'Paused',
  finishing: 'Finishing the notes',
  minutes: (count: number) => `${count} min`,
  summarize: 'Summarize clipboard',
  recent: 'Recent meetings',
  untitled: 'Untitled meeting',
  open: 'Open Jiyao',
  settings: 'Settings…',
  meetingMenu: 'Meeting',
  importTitle: 'Import recordings or transcripts',
  exportTitle: 'Export the meeting',
  exportFolderTitle: 'Choose the export folder',
  modelFolderTitle: 'Choose a folder of models',
  quit: 'Quit Jiyao',
  quitQuestion: 'A meeting is being recorded',
  quitDetail: 'If you quit, the recording is saved, and its notes are finished when you next open Jiyao.',
  keepRecording: 'Keep recording',
  saveAndQuit: 'Save and quit',
};

export type Words = typeof en;

const zh: Words = {
  start: '开始录音',
  stop: '结束录音',
  pause: '暂停录音',
  resume: '继续录音',
  since: (time) => `${time} 开始`,
  recording: '正在录音',
  paused: '已暂停',
  finishing: '正在完成纪要',
  minutes: (count) => `${count} 分钟`,
  summarize: '总结剪贴板',
  recent: '最近的会议',
  untitled: '未命名会议',
  open: '打开 Jiyao',
  settings: '设置…',
  meetingMenu: '会议',
  importTitle: '导入录音或转写文件',
  exportTitle: '导出会议',
  exportFolderTitle: '选择导出文件夹',
  modelFolderTitle: '选择模型文件夹',
  quit: '退出 Jiyao',
  quitQuestion: '会议正在录音',
  quitDetail: '退出时会保存录音，下次打开 Jiyao 时继续完成纪要。',
  keepRecording: '继续录音',
  saveAndQuit: '保存并退出',
};

/** The text of the tray, the menu and native dialogs. */
export const wordsFor = (settings: Settings): Words =>
  interfaceLanguage(settings.interfaceLanguage, app.getLocale()) === 'en' ? en : zh;
