import type { Intent } from '../../shared/ask.ts';
import { keySentences } from './clipboard/key-sentences.ts';
import { readCode } from './clipboard/read-code.ts';
import { takeNotes } from './clipboard/take-notes.ts';
import { compare } from './plans/compare.ts';
import { draft } from './plans/draft.ts';
import { prepareExport } from './plans/export.ts';
import { list } from './plans/list.ts';
import { LISTINGS } from './plans/listings.ts';
import { record } from './plans/record.ts';
import { report } from './plans/report.ts';
import type { Plan, Request } from './plans/request.ts';
import { canSearch, search } from './plans/search.ts';
import { canCount, stats } from './plans/stats.ts';
import { summarize } from './plans/summarize.ts';
import { update } from './plans/update.ts';
import { changeItems } from './tools/change-items.ts';
import { countItems } from './tools/count-items.ts';
import { findMeetings } from './tools/find-meetings.ts';
import { findSeries } from './tools/find-series.ts';
import { listItems } from './tools/list-items.ts';
import { meetingTime } from './tools/meeting-time.ts';
import { readNotes } from './tools/read-notes.ts';
import { recallConversation } from './tools/recall-conversation.ts';
import { recordingState } from './tools/recording-state.ts';
import { searchTranscripts } from './tools/search-transcripts.ts';
import { talkShare } from './tools/talk-share.ts';
import type { Tool } from './tools/tool.ts';

export type AgentName = 'meetings' | 'report' | 'documents' | 'clipboard';

/** What each agent may call. Each has its own memory: a prompt holds the turns of one agent only. */
export const AGENTS: Record<AgentName, { tools: Tool[]; hidePrivate: boolean }> = {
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
};

export const ALL_TOOLS = [...new Set(Object.values(AGENTS).flatMap(({ tools }) => tools))];

/** The tools that a model may pick when no plan fits. */
export const MODEL_TOOLS = AGENTS.meetings.tools.filter(({ example, access }) => example && !access);

interface Route {
  agent: AgentName;
  plan: Plan;
  fits?(request: Request): boolean;
}

const ROUTES: Record<Exclude<Intent, 'unclear'>, Route> = {
  search: { agent: 'meetings', plan: search, fits: canSearch },
  list_items: { agent: 'meetings', plan: list },
  summarize: { agent: 'meetings', plan: summarize },
  stats: { agent: 'meetings', plan: stats, fits: canCount },
  compare: { agent: 'meetings', plan: compare },
  update_item: { agent: 'meetings', plan: update },
  export: { agent: 'meetings', plan: prepareExport },
  record: { agent: 'meetings', plan: record },
  report: { agent: 'report', plan: report },
  draft: { agent: 'documents', plan: draft },
};

/** The agent and the plan that answer a question, if any fits it. */
export function routeOf(intent: keyof typeof ROUTES, request: Request): Route | undefined {
  const { listing } = request.slots;
  const route: Route = listing ? { agent: 'meetings', plan: LISTINGS[listing] } : ROUTES[intent];
  return (route.fits?.(request) ?? true) ? route : undefined;
}
