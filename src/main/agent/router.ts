import type { Intent } from '../../shared/ask.ts';
import { compare } from './agents/compare.ts';
import { draft } from './agents/draft.ts';
import { exportJob } from './agents/export.ts';
import type { Job, Request } from './agents/job.ts';
import { list } from './agents/list.ts';
import { record } from './agents/record.ts';
import { report } from './agents/report.ts';
import { search } from './agents/search.ts';
import { stats } from './agents/stats.ts';
import { summary } from './agents/summary.ts';
import { update } from './agents/update.ts';
import { changeItems } from './tools/change-items.ts';
import { countItems } from './tools/count-items.ts';
import { findMeetings } from './tools/find-meetings.ts';
import { findSeries } from './tools/find-series.ts';
import { keySentences } from './tools/key-sentences.ts';
import { listItems } from './tools/list-items.ts';
import { meetingTime } from './tools/meeting-time.ts';
import { readCode } from './tools/read-code.ts';
import { readNotes } from './tools/read-notes.ts';
import { recallConversation } from './tools/recall-conversation.ts';
import { recordingState } from './tools/recording-state.ts';
import { searchTranscripts } from './tools/search-transcripts.ts';
import { takeNotes } from './tools/take-notes.ts';
import { talkShare } from './tools/talk-share.ts';
import type { Tool } from './tools/tool.ts';

/** What each agent may call. Each has its own memory: a prompt holds the turns of one agent only. */
export const AGENTS = {
  meetings: {
    tools: [
      searchTranscripts,
      listItems,
      findMeetings,
      meetingTime,
      talkShare,
      countItems,
      findSeries,
      readNotes,
      recallConversation,
      changeItems,
      recordingState,
    ],
    hidePrivate: false,
  },
  report: { tools: [findMeetings, listItems, meetingTime], hidePrivate: true },
  documents: { tools: [findMeetings, findSeries, readNotes, listItems], hidePrivate: false },
  /** It remembers only the text at hand, and never on the disk. */
  clipboard: { tools: [keySentences, takeNotes, readCode], hidePrivate: true },
} satisfies Record<string, { tools: Tool[]; hidePrivate: boolean }>;

export type AgentName = keyof typeof AGENTS;

export const ALL_TOOLS = [...new Set<Tool>(Object.values(AGENTS).flatMap(({ tools }): Tool[] => tools))];

/** The tools that a model may pick when no rule gives a plan. */
export const MODEL_TOOLS = (AGENTS.meetings.tools as Tool[]).filter(
  ({ example, access }) => example && !access,
);

/** For each intent, its agent and the rule that plans its answer. A rule gives null when it has no plan. */
export const ROUTES: Record<
  Exclude<Intent, 'unclear'>,
  { agent: AgentName; planFor(request: Request): Job | null }
> = {
  search: { agent: 'meetings', planFor: search },
  list_items: { agent: 'meetings', planFor: list },
  summarize: { agent: 'meetings', planFor: summary },
  stats: { agent: 'meetings', planFor: stats },
  compare: { agent: 'meetings', planFor: compare },
  update_item: { agent: 'meetings', planFor: update },
  export: { agent: 'meetings', planFor: exportJob },
  record: { agent: 'meetings', planFor: record },
  report: { agent: 'report', planFor: report },
  draft: { agent: 'documents', planFor: draft },
};
