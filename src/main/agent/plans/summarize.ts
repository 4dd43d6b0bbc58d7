import { meetingSource } from '../../../shared/ask.ts';
import { firstOf, summarySection } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { DIGEST } from '../model/prose.ts';
import type { Run } from '../orchestrator/run.ts';
import { itemLine } from '../tools/list-items.ts';
import { readNotes } from '../tools/read-notes.ts';
import { idsOf, type Reply, type Request } from './request.ts';
import { meetingsMeant, noSuchMeeting } from './which-meeting.ts';

/** "What happened yesterday?" is about each of that day's meetings, up to this many. */
const MAX_MEETINGS = 8;

export async function summarize(request: Request, run: Run): Promise<Reply> {
  const { slots, words } = request;
  const meetings = await meetingsMeant(request, run);
  if (meetings.length === 0) return noSuchMeeting(request, run);

  const isPeriod = slots.period && !slots.topic && (slots.meeting ?? 'this') === 'this';
  const meetingIds = idsOf(meetings).slice(0, isPeriod ? MAX_MEETINGS : 1);
  const all = await Promise.all(meetingIds.map((meetingId) => run.call(readNotes, { meetingId })));
  const cited = { sources: all.map((notes) => meetingSource(notes.meetingId, notes)), focus: { meetingIds } };
  if (all.length > 1) {
    const sections = all.map((notes) => summarySection(notes, true, words));
    return { ...cited, blocks: [...sections, ...firstOf(all, meetings.length, words)] };
  }
  const material = all[0]!.items.map(itemLine);
  const prose = material.length > 0 ? { task: words.tasks.summary, material, ...DIGEST } : undefined;
  return { ...cited, blocks: viewOf(all[0]!, request), prose };
}
