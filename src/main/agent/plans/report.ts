import { meetingSource } from '../../../shared/ask.ts';
import { aside, firstOf } from '../compose/blocks.ts';
import { writeReport } from '../compose/report.ts';
import { viewOf } from '../compose/views.ts';
import { dayAfter, periodsIn } from '../intent/periods.ts';
import { DIGEST } from '../model/prose.ts';
import type { Run } from '../orchestrator/run.ts';
import { listItems } from '../tools/list-items.ts';
import { meetingTime } from '../tools/meeting-time.ts';
import { idsOf, type Reply, type Request } from './request.ts';
import { namedTopic, otherPerson, scopeText, withScope } from './scope.ts';
import { meetingsIn } from './which-meeting.ts';

export async function report(request: Request, run: Run): Promise<Reply> {
  const { slots, words, today } = request;
  const { from, to } = slots.period ?? periodsIn('this week', today)[0]!;
  const about = { topic: namedTopic(slots), person: otherPerson(slots) };
  const privacy = aside(words.privateLeftOut);
  const all = await meetingsIn(run, about);
  const meetings = all.filter(({ date }) => date >= from && date <= to).reverse();
  if (meetings.length === 0)
    return { blocks: [...withScope(request, scopeText(request, { ...about, from, to }), []), privacy] };

  const meetingIds = idsOf(all);
  const [time, noted, overdue] = await Promise.all([
    run.call(meetingTime, { from, to, meetingIds }),
    run.step(listItems, { from, to, meetingIds }),
    run.call(listItems, { to: dayAfter(from, -1), dueTo: to, status: 'overdue', meetingIds }),
  ]);
  const { items, total } = noted.data;
  const { markdown, kept } = writeReport({ from, to, meetings, items, overdue: overdue.items }, request);
  return {
    blocks: [
      ...viewOf(time, request),
      { type: 'markdown', markdown },
      ...firstOf(items, total, words),
      privacy,
    ],
    sources: [
      ...meetings.map((meeting) => meetingSource(meeting.id, meeting)),
      ...kept.map(({ source }) => source),
    ],
    prose:
      total > 0 ? { task: words.tasks.report, material: noted.summary.split('\n'), ...DIGEST } : undefined,
  };
}
