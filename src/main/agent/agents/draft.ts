import { meetingSource, type FoundItem } from '../../../shared/ask.ts';
import { DOCUMENTS } from '../compose/documents.ts';
import { aside, meetingName, say } from '../compose/blocks.ts';
import { ME } from '../intent/people.ts';
import { branch, call, parallel, sequence } from '../plan.ts';
import { findSeries } from '../tools/find-series.ts';
import { itemLine, listItems } from '../tools/list-items.ts';
import { readNotes } from '../tools/read-notes.ts';
import { bestMatches, matcherOf } from '../topic.ts';
import { rowsOf, type Job, type Request } from './job.ts';
import { whichMeeting } from './which-meeting.ts';

export function draft(request: Request): Job {
  const { slots, words, earlier, question, follows } = request;
  const { document = 'email', topic } = slots;
  const { kinds, write } = DOCUMENTS[document];
  const pointedAt = slots.rows ? rowsOf(request) : [];
  // A meeting with the reader is the likeliest, and "next week" is when the agenda is needed.
  const period = slots.period && slots.period.from <= request.today ? slots.period : undefined;
  const where = { ...slots, period, meeting: slots.meeting === 'next' ? undefined : slots.meeting };
  // A letter's subject ("a thank-you to the supplier") need not name a meeting. A PRD's or a ticket's must.
  const mustMatch = topic && slots.isTopicNamed && (document === 'prd' || document === 'ticket');
  const finders = [
    slots.person && where,
    { ...where, person: undefined },
    !mustMatch && slots.person && topic && { ...where, topic: undefined },
    !mustMatch && topic && { ...where, person: undefined, topic: undefined },
  ].flatMap((wish) => (wish ? whichMeeting(request, wish) : []));
  const meetingId = (): string | undefined => finders.flatMap((finder) => finder.first())[0];

  const shown = call(listItems, () => ({ ids: pointedAt }));
  const notes = call(readNotes, () => ({
    meetingId: shown.result?.data.items[0]?.source.meetingId ?? meetingId()!,
  }));
  const series = call(findSeries, () => ({ meetingId: notes.result!.data.meetingId }));
  const carried = call(listItems, () => ({
    kinds,
    status: 'open' as const,
    meetingIds: series.result!.data.meetings.map(({ id }) => id),
  }));

  function matter(): FoundItem[] {
    if (shown.result) return shown.result.data.items;
    const { items, title } = notes.result!.data;
    const all = [
      ...items.filter(({ kind, done }) => kinds.includes(kind) && !done),
      ...(carried.result?.data.items ?? []),
    ];
    const share = matcherOf(topic ?? '');
    const isPart =
      (document === 'ticket' || document === 'message' || slots.purpose === 'reminder') && share(title) < 1;
    const about = isPart ? bestMatches(items, ({ text, source }) => share(`${text} ${source.text}`)) : [];
    const owed = all.filter(
      ({ kind, owner }) => slots.purpose === 'reminder' && kind === 'todo' && owner === slots.person,
    );
    return [about, owed].find(({ length }) => length > 0) ?? all;
  }

  return {
    plan: sequence(
      parallel(
        sequence(...finders.map(({ plan }) => branch(() => !meetingId(), plan))),
        branch(() => pointedAt.length > 0, shown),
      ),
      branch(
        () => shown.result?.data.total || meetingId(),
        sequence(
          notes,
          branch(() => document === 'agenda', sequence(series, carried)),
        ),
      ),
    ),
    reply() {
      if (!notes.result) return finders[0]!.notFound();
      const { data } = notes.result;
      const items = matter();
      const markdown = write({
        ...data,
        title: data.title || words.untitled,
        items,
        words,
        recipient: slots.person === ME ? undefined : slots.person,
        myName: request.myName,
        purpose: slots.purpose,
        isCasual: slots.tone === 'casual',
        isShort: slots.detail === 'brief',
      });
      const wish = [follows && earlier[0]?.turn.question, question].filter(Boolean).join('. ');
      const isLetter = document === 'email' || document === 'message';
      return {
        blocks: [
          aside(meetingName(data, words)),
          markdown ? { type: 'markdown', markdown } : say(words.nothing),
        ],
        sources: [meetingSource(data.meetingId, data), ...items.map(({ source }) => source)],
        focus: { meetingIds: [data.meetingId] },
        prose: isLetter
          ? {
              task: words.tasks.letter(wish),
              material: [data.title, ...items.map(itemLine)],
              letterFor: `${wish} ${request.myName}`,
            }
          : undefined,
      };
    },
  };
}
