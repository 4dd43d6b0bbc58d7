import { say, viewOf } from '../compose/views.ts';
import { ME } from '../intent/people.ts';
import { branch, call, sequence } from '../plan.ts';
import { listItems } from '../tools/list-items.ts';
import { OWN_LABELS } from '../tools/tool.ts';
import { filterOf, periodText, scopeText, withScope, type Job, type Reply, type Request } from './job.ts';
import { whichMeeting } from './which-meeting.ts';

type ItemFilter = Parameters<typeof listItems.run>[0];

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
  const { slots, earlier } = request;
  const { filter, describe } = itemsAskedFor(request, slots.status ?? 'open');
  // After the summary of a meeting, "and the todos?" is about that meeting.
  const isBare = !slots.topic && !slots.person;
  const staysThere =
    !slots.period &&
    (request.follows
      ? earlier[0]!.focus.meetingIds?.length === 1
      : isBare && earlier[0]?.turn.intent === 'summarize');
  const meeting = whichMeeting(request, staysThere ? { meeting: 'that' } : { ...slots, person: undefined });
  const isOneMeeting =
    !slots.due &&
    (staysThere || (slots.meeting !== undefined && (slots.meeting !== 'this' || request.meetingId !== null)));
  let used = filter;
  const items = call(listItems, () => used);
  const narrow = async (): Promise<void> => {
    used = {
      ...filter,
      topic: staysThere ? filter.topic : undefined,
      meetingIds: meeting
        .found()
        .slice(0, 1)
        .map(({ id }) => id),
    };
  };
  const widen = async (): Promise<void> => void (used = { ...used, topic: undefined });
  return {
    plan: sequence(
      branch(() => isOneMeeting, sequence(meeting.plan, narrow)),
      items,
      branch(
        () => items.result!.data.total === 0 && used.topic && !slots.isTopicNamed,
        sequence(widen, items),
      ),
    ),
    reply() {
      const { data } = items.result!;
      const question = whoAreYou(
        request,
        data.items.map(({ owner }) => owner),
      );
      const title = isOneMeeting ? meeting.found()[0]?.title : undefined;
      return {
        ...question,
        fit: data.match < 1 ? PARTLY : 1,
        blocks: [
          ...question.blocks,
          ...(data.match < 1 ? [say(request.words.partly)] : []),
          ...withScope(request, [describe(used), title].filter(Boolean).join(' · '), viewOf(data, request)),
        ],
        focus: { itemIds: data.items.map(({ id }) => id), meetingIds: used.meetingIds },
      };
    },
  };
}
