import type { Block } from '../../../shared/ask.ts';
import { aside, periodText, say } from '../compose/blocks.ts';
import { ME, OWN_LABELS } from '../intent/people.ts';
import type { Slots } from '../intent/slots.ts';
import type { ItemFilter } from '../tools/list-items.ts';
import type { Filter } from '../tools/tool.ts';
import type { Reply, Request } from './request.ts';

const MAX_NAME_CHOICES = 6;

/** Every meeting in the library is the user's, whether or not they spoke in it. */
export const otherPerson = ({ person }: Slots): string | undefined => (person === ME ? undefined : person);

/** Words that were only left over narrow nothing down. */
export const namedTopic = ({ topic, isTopicNamed }: Slots): string | undefined =>
  isTopicNamed ? topic : undefined;

/** The slots as a tool's filter. A question about a period is not about the open meeting alone. */
export function filterOf({ slots, meetingId, knowsMe }: Request): Filter {
  const { topic, person, period } = slots;
  return {
    topic,
    person: knowsMe ? person : otherPerson(slots),
    ...period,
    meetingIds: meetingId && !period ? [meetingId] : undefined,
  };
}

function kindsOf({ kind, person, due, status, topic }: Slots): ItemFilter['kinds'] {
  if (kind) return kind;
  if (person || due || status === 'overdue' || status === 'unassigned') return ['todo'];
  // A decision or a requirement is never "still open".
  return status === 'open' && !topic ? ['todo', 'question', 'risk'] : undefined;
}

export function itemFilterOf(request: Request): ItemFilter {
  const { slots } = request;
  const { status, due } = slots;
  return { ...filterOf(request), kinds: kindsOf(slots), status, dueFrom: due?.from, dueTo: due?.to };
}

/** Says what was looked at, so that a misread question shows. `meeting` names the one that the filter holds. */
export function scopeText({ words, meetingId }: Request, filter: ItemFilter, meeting?: string): string {
  const { topic, person, from, to, meetingIds, kinds, status, dueFrom, dueTo } = filter;
  const parts = [
    kinds?.map((kind) => words.kinds[kind]).join(words.comma),
    status && (status !== 'open' || (kinds?.includes('todo') ?? true)) && words.status[status],
    dueTo && words.dueIn(dueFrom ? periodText({ from: dueFrom, to: dueTo }) : words.upTo(dueTo)),
    meeting,
    person === ME ? words.me : person,
    topic && `“${topic}”`,
    from && to && periodText({ from, to }),
    meetingId && !meetingIds && words.allMeetings,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** The findings under their scope, or that there are none. */
export function withScope({ words }: Request, scope: string, blocks: Block[]): Block[] {
  if (blocks.length === 0) return [say(scope ? words.nothingFor(scope) : words.nothing)];
  return scope ? [aside(scope), ...blocks] : blocks;
}

/** Asks who "I" am, where the reply had to be about everyone. */
export function askingWhoIAm(
  { slots, knowsMe, words }: Request,
  owned: { owner: string | null }[],
  reply: Reply,
): Reply {
  if (slots.person !== ME || knowsMe || owned.length === 0) return reply;
  const choices = [...new Set(owned.flatMap(({ owner }) => owner ?? []))]
    .filter((name) => !OWN_LABELS.includes(name))
    .slice(0, MAX_NAME_CHOICES)
    .map((name) => ({ label: words.iAm(name), text: words.iAm(name) }));
  return { ...reply, blocks: [say(words.whoAreYou), ...reply.blocks], choices };
}
