import { viewOf } from '../compose/views.ts';
import { call, sequence } from '../plan.ts';
import { countItems } from '../tools/count-items.ts';
import { findMeetings } from '../tools/find-meetings.ts';
import { withScope, type Job, type Request } from './job.ts';
import { itemsAskedFor, whoAreYou } from './list.ts';

export function itemStats(request: Request): Job {
  const { filter, describe } = itemsAskedFor(
    request,
    request.slots.status === 'done' && /%|percent|rate|share/.test(request.question)
      ? undefined
      : request.slots.status,
  );
  const used = {
    ...filter,
    kinds: filter.kinds ?? ['todo' as const],
    topic: request.slots.isTopicNamed ? filter.topic : undefined,
  };
  const counts = call(countItems, () => used);
  const meetings = call(findMeetings, () => ({ ...used, topic: undefined, person: undefined }));
  return {
    plan: sequence(counts, meetings),
    reply() {
      const question = whoAreYou(
        request,
        counts.result!.data.owners.map(({ owner }) => owner),
      );
      const blocks = [
        ...question.blocks,
        ...withScope(request, describe(used), viewOf(counts.result!.data, request)),
      ];
      return { ...question, blocks, drawnFrom: meetings.result!.data.meetings.map(({ id }) => id) };
    },
  };
}
