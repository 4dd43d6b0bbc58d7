import { useApp } from '../state/app.ts';
import { currentLanguage } from '../strings/index.ts';

const en = {
  name: 'Ask',
  question: 'Your question',
  placeholder: 'Ask about your meetings…',
  send: 'Send',
  stop: 'Stop',
  options: 'Ask options',
  detailed: 'Detailed answers',
  clear: 'New conversation',
  conversation: 'Conversation',
  scope: 'What to ask about',
  all: 'All meetings',
  thisMeeting: 'This meeting',
  running: 'The running meeting',
  emptyTitle: 'Ask about anything that was said',
  emptyHint: 'Answers come from your meetings, and lead back to the moment.',
  examples: {
    all: [
      'What did I promise this week?',
      'What changed since the last sync?',
      'Write my weekly report',
      'How many hours was I in meetings this month?',
    ],
    one: ['What did I miss?', 'What did we decide?', 'Who talked the most?', 'Draft a follow-up email'],
  },
  thinking: 'Reading the question…',
  byModel: 'In the model’s words',
  stopped: 'Stopped',
  confidence: (percent: string) => `Confidence ${percent}`,
  sources: (count: number) => `${count} ${count === 1 ? 'source' : 'sources'}`,
  steps: (count: number) => `${count} ${count === 1 ? 'step' : 'steps'}`,
  stepStates: {
    running: 'running',
    done: 'done',
    cached: 'earlier result',
    failed: 'failed',
    cancelled: 'cancelled',
  },
  tools: {
    search_transcripts: 'Search transcripts',
    list_items: 'List items',
    count_items: 'Count items',
    change_items: 'Change items',
    find_meetings: 'Find meetings',
    earlier_in_series: 'Find earlier meetings',
    read_notes: 'Read the notes',
    meeting_time: 'Add up meeting time',
    talk_share: 'Add up talk time',
    recall_conversation: 'Look back in this conversation',
    recording_state: 'Check the recording',
  } as Record<string, string>,
  save: 'Save',
  commands: {
    start: 'Start recording',
    pause: 'Pause',
    resume: 'Resume',
    stop: 'Stop recording',
    mute: 'Mute',
    unmute: 'Unmute',
  },
};

const zhCN: typeof en = {
  name: '提问',
  question: '你的问题',
  placeholder: '问问会议里的事…',
  send: '发送',
  stop: '停止',
  options: '提问选项',
  detailed: '详细回答',
  clear: '新对话',
  conversation: '对话',
  scope: '提问范围',
  all: '所有会议',
  thisMeeting: '这场会议',
  running: '正在进行的会议',
  emptyTitle: '会上说过的，都可以问',
  emptyHint: '回答来自你的会议，点一下就能回到原话。',
  examples: {
    all: ['我这周答应了什么？', '跟上次比有什么变化？', '写一下本周周报', '这个月开了多少小时的会？'],
    one: ['我错过了什么？', '定了哪些事？', '谁说话最多？', '写一封跟进邮件'],
  },
  thinking: '正在理解问题…',
  byModel: '模型的表述',
  stopped: '已停止',
  confidence: (percent) => `置信度 ${percent}`,
  sources: (count) => `${count} 个来源`,
  steps: (count) => `${count} 步`,
  stepStates: { running: '进行中', done: '完成', cached: '稍早的结果', failed: '失败', cancelled: '已取消' },
  tools: {
    search_transcripts: '搜索转写',
    list_items: '列出事项',
    count_items: '统计事项',
    change_items: '修改事项',
    find_meetings: '查找会议',
    earlier_in_series: '查找同系列会议',
    read_notes: '读取纪要',
    meeting_time: '统计会议时长',
    talk_share: '统计发言时长',
    recall_conversation: '回看这次对话',
    recording_state: '查看录音状态',
  },
  save: '保存',
  commands: {
    start: '开始录音',
    pause: '暂停',
    resume: '继续',
    stop: '结束录音',
    mute: '静音',
    unmute: '取消静音',
  },
};

/** A hook for one screen's strings, in the interface's language. */
export const stringsHook =
  <Strings>(english: Strings, chinese: Strings) =>
  (): Strings =>
    useApp(() => (currentLanguage() === 'en' ? english : chinese));

export const useAskStrings = stringsHook(en, zhCN);
