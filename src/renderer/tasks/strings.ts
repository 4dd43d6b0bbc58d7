import { stringsHook } from '../ask/strings.ts';

const en = {
  name: 'Tasks',
  groupBy: 'Group by',
  groups: { owner: 'By owner', date: 'By date' },
  nobody: 'No owner',
  dates: { overdue: 'Overdue', today: 'Today', week: 'Next seven days', later: 'Later', none: 'No date' },
  emptyTitle: 'Nothing is open',
  emptyHint: 'Todos from all of your meetings gather here until they are ticked.',
  stillOpen: (count: number) => `Still open from earlier meetings · ${count}`,
};

export const useTaskStrings = stringsHook<typeof en>(en, {
  name: '任务',
  groupBy: '分组方式',
  groups: { owner: '按负责人', date: '按日期' },
  nobody: '无负责人',
  dates: { overdue: '已逾期', today: '今天', week: '未来七天', later: '以后', none: '无截止日期' },
  emptyTitle: '没有未完成的任务',
  emptyHint: '所有会议里的待办都会汇总到这里，直到你勾掉。',
  stillOpen: (count) => `此前会议的遗留事项 · ${count}`,
});
