import type { Repair } from '../../shared/storage.ts';
import { count } from './count.ts';

const en = {
  storage: {
    eraseStretch: 'Erase a stretch…',
    eraseLine: 'Erase…',
    title: 'Erase a stretch of this meeting',
    from: 'From',
    to: 'To',
    fromLine: 'From line',
    toLine: 'To line',
    askTimes: 'Give two times, such as 12:30 and 14:00.',
    askLines: (last: number) => `Give the numbers of two lines, from 1 to ${last}.`,
    nothing: 'Nothing lies in that stretch.',
    preview: 'What will be erased',
    item: 'Item',
    moreLines: (number: number) => count(number, 'more line'),
    takes: (lines: number, items: number) => `Erases ${count(lines, 'line')} and ${count(items, 'item')}.`,
    silences: (from: string, to: string) => `The audio from ${from} to ${to} becomes silence.`,
    warning:
      'This cannot be undone. A title, summary or notes that you typed are kept, so check those yourself.',
    erase: 'Erase',
    erasing: 'Erasing…',
    erased: 'The stretch is erased.',
    damaged: 'The library is damaged. Quit Jiyao and open it again to repair it. Nothing will be deleted.',
    repaired: ({ salvaged, fromBackup, fromAudio, isWhole, folder }: Repair) =>
      [
        `The library was damaged and has been rebuilt, with ${count(salvaged + fromBackup + fromAudio, 'meeting')}.`,
        fromBackup > 0 && `${fromBackup} came from the backup.`,
        fromAudio > 0 && `Jiyao is making ${fromAudio} again from the audio.`,
        !isWhole && 'Recent lines and edits may be missing.',
        `The damaged file is kept in ${folder}`,
      ]
        .filter(Boolean)
        .join(' '),
  },
};

const zh: typeof en = {
  storage: {
    eraseStretch: '抹除一段…',
    eraseLine: '抹除…',
    title: '抹除这场会议中的一段',
    from: '从',
    to: '到',
    fromLine: '起始行',
    toLine: '结束行',
    askTimes: '请填写起止时间，例如 12:30 和 14:00。',
    askLines: (last) => `请填写起止行号，范围是 1 到 ${last}。`,
    nothing: '这一段里没有内容。',
    preview: '将被抹除的内容',
    item: '纪要',
    moreLines: (number) => `还有 ${number} 行`,
    takes: (lines, items) => `将抹除 ${lines} 行文字和 ${items} 条纪要。`,
    silences: (from, to) => `${from} 到 ${to} 的录音会变成静音。`,
    warning: '抹除后无法恢复。你自己写的标题、摘要和笔记会保留，请自行检查。',
    erase: '抹除',
    erasing: '正在抹除…',
    erased: '这一段已抹除。',
    damaged: '会议库已损坏。请退出 Jiyao 再重新打开，它会自动修复，不会删除任何文件。',
    repaired: ({ salvaged, fromBackup, fromAudio, isWhole, folder }) =>
      [
        `会议库曾经损坏，现已重建，共有 ${salvaged + fromBackup + fromAudio} 场会议。`,
        fromBackup > 0 && `其中 ${fromBackup} 场来自备份。`,
        fromAudio > 0 && `有 ${fromAudio} 场正在根据录音重新生成。`,
        !isWhole && '最近的文字和修改可能有缺失。',
        `损坏的文件保存在 ${folder}`,
      ]
        .filter(Boolean)
        .join(''),
  },
};

export const storage = { en, zh };
