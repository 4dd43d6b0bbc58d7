import { say } from '../compose/blocks.ts';
import { viewOf } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import { slotsOf } from '../intent/slots.ts';
import { branch, call, sequence, type Plan } from '../plan.ts';
import { listItems } from '../tools/list-items.ts';
import { OWN_LABELS } from '../tools/tool.ts';
import { filterOf, periodText, scopeText, withScope, type Job, type Reply, type Request } from './job.ts';
import { search } from './search.ts';
import { whichMeeting } from './which-meeting.ts';

type ItemFilter = Parameters<typeof listItems.run>[0];

const A_MEETING = /\b(?:meeting|call)\b|[那这][场次个]会|会[上里议]/i;
const MAX_NAME_CHOICES = 6;
/** How well items fit that hold only some of the topic's words. */
const PARTLY = 0.6;

/** The filter for the items that a question asks about, and the same in words. */
export function itemsAskedFor(
  request: Request,
  status = request.slots.status,
): { filter: ItemFilter; describe(filter: ItemFilter): string } {
  const { slots, words } = request;
  const kinds =
    slots.kind ??
    (slots.person || slots.due || slots.status === 'overdue' || slots.status === 'unassigned'
      ? ['todo']
      : undefined);
  const { from, to } = slots.due ?? {};
  const due = to && words.dueIn(from ? periodText({ from, to }) : words.upTo(to));
  return {
    filter: { ...filterOf(request), kinds, status, dueFrom: from, dueTo: to },
    describe: (filter) =>
      scopeText(
        request,
        filter,
        kinds?.map((kind) => words.kinds[kind]).join(words.comma),
        status && (status !== 'open' || (kinds?.includes('todo') ?? true)) ? words.status[status] : undefined,
        due,
      ),
  };
}

/** Asks who "I" am, when the answer had to be everyone's. */
export function whoAreYou(
  { slots, knowsMe, words }: Request,
  names: (string | null)[],
): Pick<Reply, 'blocks' | 'choices'> {
  if (slots.person !== ME || knowsMe || names.length === 0) return { blocks: [] };
  const likely = [...new Set(names)]
    .filter((name) => name !== null && !OWN_LABELS.includes(name))
    .slice(0, MAX_NAME_CHOICES);
  return {
    blocks: [say(words.whoAreYou)],
    choices: likely.map((name) => ({ label: words.iAm(name!), text: words.iAm(name!) })),
  };
}

export function list(request: Request): Job {
  const { slots, earlier, words } = request;
  const { filter, describe } = itemsAskedFor(request, slots.status ?? 'open');
  // After the summary of a meeting, "and the todos?" is about that meeting.
  const isBare = !slots.topic && !slots.person;
  const staysThere =
    !slots.period &&
    earlier[0]?.focus.meetingIds?.length === 1 &&
    (request.follows || (isBare && (earlier[0].turn.intent === 'summarize' || earlier[0].slots.listing)));
  const meeting = whichMeeting(request, staysThere ? { meeting: 'that' } : { ...slots, person: undefined });
  const namesMeeting =
    (slots.meeting !== undefined && (slots.meeting !== 'this' || request.meetingId !== null)) ||
    (slots.topic !== undefined && A_MEETING.test(request.question));
  let used = filter;
  const items = call(listItems, () => used);
  const listWith = (change: () => ItemFilter): Plan =>
    sequence(async () => void (used = { ...used, ...change() }), items);
  const inMeeting = sequence(
    meeting.plan,
    listWith(() => ({ topic: staysThere ? filter.topic : undefined, meetingIds: meeting.first() })),
  );
  const isOneMeeting = !slots.due && (staysThere || namesMeeting);
  const isInVain = (): boolean => items.result!.data.total === 0 && used.topic !== undefined;
  // "Which cities do we open in?" names no kind of item. If no item has its words, they may still have been said.
  const asSearch =
    !filter.kinds &&
    slots.topic &&
    search({ ...request, slots: slotsOf(request.question, 'search', request) });
  // Notes seldom repeat what their meeting was about, so its items are the ones on that subject.
  const otherwise = asSearch
    ? asSearch.plan
    : slots.isTopicNamed
      ? inMeeting
      : listWith(() => ({ topic: undefined }));
  return {
    plan: sequence(
      branch(() => isOneMeeting, inMeeting, items),
      branch(isInVain, otherwise),
    ),
    reply() {
      if (asSearch && isInVain()) return asSearch.reply();
      const { data } = items.result!;
      const question = whoAreYou(
        request,
        data.items.map(({ owner }) => owner),
      );
      const where = used.meetingIds !== filter.meetingIds && meeting.found()[0]?.title;
      const scope =
        used.meetingIds?.length === 0
          ? describe(filter)
          : [describe(used), where].filter(Boolean).join(' · ');
      return {
        ...question,
        fit: data.match < 1 ? PARTLY : 1,
        blocks: [
          ...question.blocks,
          ...(data.match < 1 ? [say(words.partly)] : []),
          ...withScope(request, scope, viewOf(data, request)),
        ],
        focus: { itemIds: data.items.map(({ id }) => id), meetingIds: used.meetingIds },
      };
    },
  };
}
