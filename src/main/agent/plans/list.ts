import { say } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import type { Run } from '../orchestrator/run.ts';
import { listItems, type ItemFilter } from '../tools/list-items.ts';
import { asSearch, idsOf, type Reply, type Request } from './request.ts';
import { askingWhoIAm, itemFilterOf, scopeText, withScope } from './scope.ts';
import { search } from './search.ts';
import { A_MEETING, firstMeeting, meetingPointedAt } from './which-meeting.ts';

/** How well items fit that hold only some of the topic's words. */
const PARTLY = 0.6;

/** After the summary of a meeting, "and the todos?" is about that meeting. */
function staysInMeeting({ slots, follows, earlier: [last] }: Request): boolean {
  if (slots.period || last?.focus.meetingIds?.length !== 1) return false;
  const wasAboutIt = last.turn.intent === 'summarize' || last.slots.listing !== undefined;
  return follows || (wasAboutIt && !slots.topic && !slots.person);
}

function namesMeeting(request: Request): boolean {
  const { meeting, topic } = request.slots;
  const isPointing = meeting === 'this' ? request.meetingId : (meeting ?? meetingPointedAt(request));
  return Boolean(isPointing || (topic && A_MEETING.test(request.question)));
}

async function listed(request: Request, run: Run, filter: ItemFilter, meeting?: string): Promise<Reply> {
  const data = await run.call(listItems, filter);
  const isPartial = data.match < 1;
  return askingWhoIAm(request, data.items, {
    blocks: [
      ...(isPartial ? [say(request.words.partly)] : []),
      ...withScope(request, scopeText(request, filter, meeting), viewOf(data, request)),
    ],
    fit: isPartial ? PARTLY : 1,
    focus: { itemIds: idsOf(data.items), meetingIds: filter.meetingIds },
  });
}

export async function list(request: Request, run: Run): Promise<Reply> {
  const { slots } = request;
  const filter = { ...itemFilterOf(request), status: slots.status ?? 'open' };
  const stays = staysInMeeting(request);
  async function inMeeting(): Promise<Reply> {
    const meeting = await firstMeeting(
      request,
      run,
      stays ? { meeting: 'that' } : { ...slots, person: undefined },
    );
    if (!meeting) return { blocks: withScope(request, scopeText(request, filter), []) };
    const topic = stays ? filter.topic : undefined;
    return listed(request, run, { ...filter, topic, meetingIds: [meeting.id] }, meeting.title);
  }
  if (!slots.due && (stays || namesMeeting(request))) return inMeeting();

  const reply = await listed(request, run, filter);
  if (!filter.topic || reply.focus?.itemIds?.length) return reply;
  // "Which cities do we open in?" names no kind of item. If no item has its words, they may still have been said.
  const said = !filter.kinds && asSearch(request);
  if (said) return search(said, run);
  // Notes seldom repeat what their meeting was about, so its items are the ones on that subject.
  return slots.isTopicNamed ? inMeeting() : listed(request, run, { ...filter, topic: undefined });
}
