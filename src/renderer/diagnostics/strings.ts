import { stringsHook } from '../ask/strings.ts';

const en = {
  name: 'Diagnostics',
  hint: 'The latest work of Ask, here and on the command line. It holds no meeting text, and stays on this computer.',
  tools: 'Tools',
  columns: ['Tool', 'Calls', 'P50', 'P95', 'Errors', 'Breaker'],
  breakers: { closed: 'Closed', open: 'Open', halfOpen: 'Half open' },
  tryTool: 'Try a tool',
  run: 'Run',
  commas: 'separated by commas',
  result: 'Result',
  transitions: 'Transitions',
  noTransitions: 'None yet. Ask something.',
};

export const useDiagnosticsStrings = stringsHook<typeof en>(en, {
  name: '诊断',
  hint: '“提问”最近的运行情况，包括命令行。不含会议内容，也不会离开这台电脑。',
  tools: '工具',
  columns: ['工具', '调用', 'P50', 'P95', '错误率', '熔断器'],
  breakers: { closed: '正常', open: '已熔断', halfOpen: '试探中' },
  tryTool: '试用工具',
  run: '运行',
  commas: '用逗号分隔',
  result: '结果',
  transitions: '状态转换',
  noTransitions: '还没有记录，先提个问题吧。',
});
