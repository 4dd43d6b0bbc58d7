import { meetingSource, type FoundItem } from '../../../shared/ask.ts';
import type { ItemKind } from '../../../shared/item.ts';
import { bullets, itemSection, paragraphs } from '../compose/markdown.ts';
import { aside, meetingName } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import { dayAfter, periodsIn } from '../intent/periods.ts';
import { call, parallel, sequence } from '../plan.ts';
import { DIGEST } from '../prose.ts';
import { findMeetings } from '../tools/find-meetings.ts';
import { listItems } from '../tools/list-items.ts';
import { meetingTime } from '../tools/meeting-time.ts';
import { periodText, scopeText, withScope, type Job, type Request } from './job.ts';

/** A brief report keeps this many of each section's items: the surest. */
const BRIEF_ITEMS = 8;

export function report(request: Request): Job {
  const { slots, words, today, isDetailed } = request;
  const { from, to } = slots.period ?? periodsIn('this week', today)[0]!;
  const topic = slots.isTopicNamed ? slots.topic : undefined;
  const person = slots.person === ME ? undefined : slots.person;
  const all = call(findMeetings, () => ({ topic, person }));
  const meetingIds = (): string[] => all.result!.data.meetings.map(({ id }) => id);
  const time = call(meetingTime, () => ({ from, to, meetingIds: meetingIds() }));
  const noted = call(listItems, () => ({ from, to, meetingIds: meetingIds() }));
  const late = call(listItems, () => ({
    to: dayAfter(from, -1),
    dueTo: to,
    status: 'overdue' as const,
    meetingIds: meetingIds(),
  }));

  return {
    plan: sequence(all, parallel(time, noted, late)),
    reply() {
      const meetings = all.result!.data.meetings.filter(({ date }) => date >= from && date <= to).reverse();
      const privacy = aside(words.privateLeftOut);
      if (meetings.length === 0)
        return {
          blocks: [...withScope(request, scopeText(request, { topic, person, from, to }), []), privacy],
        };
      const { items, total } = noted.result!.data;
      const of = (kind: ItemKind, done = false): FoundItem[] =>
        items.filter((item) => item.kind === kind && item.done === done);
      const groups: [string, FoundItem[]][] = [
        [words.kinds.decision, of('decision')],
        [words.sections.done, of('todo', true)],
        [words.sections.next, of('todo')],
        [words.sections.overdue, late.result!.data.items],
        [words.kinds.requirement, of('requirement')],
        [words.kinds.risk, of('risk')],
        [words.kinds.question, of('question')],
      ];
      const sections = groups.map(([title, group]) => {
        const surest = new Set(
          group.toSorted((a, b) => b.confidence - a.confidence).slice(0, isDetailed ? Infinity : BRIEF_ITEMS),
        );
        const kept = group.filter((item) => surest.has(item));
        return {
          kept,
          text: itemSection(
            `## ${title}${kept.length < group.length ? ` (${kept.length}/${group.length})` : ''}`,
            kept,
            words,
            meetings.length > 1,
          ),
        };
      });
      const markdown = paragraphs(
        `# ${words.report(periodText({ from, to }))}`,
        ...sections.map(({ text }) => text),
        `## ${words.sections.meetings}`,
        bullets(meetings.map((meeting) => meetingName(meeting, words))),
      );
      const cut = total > items.length ? [aside(words.firstOf(items.length, total))] : [];
      return {
        blocks: [...viewOf(time.result!.data, request), { type: 'markdown', markdown }, ...cut, privacy],
        sources: [
          ...meetings.map((meeting) => meetingSource(meeting.id, meeting)),
          ...sections.flatMap(({ kept }) => kept.map(({ source }) => source)),
        ],
        prose:
          total > 0
            ? { task: words.tasks.report, material: noted.result!.summary.split('\n'), ...DIGEST }
            : undefined,
      };
    },
  };
}
