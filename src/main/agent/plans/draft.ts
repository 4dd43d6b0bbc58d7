import { meetingSource, type FoundItem } from '../../../shared/ask.ts';
import { aside, meetingName, say } from '../compose/blocks.ts';
import { DOCUMENTS } from '../compose/documents.ts';
import type { Slots } from '../intent/slots.ts';
import type { Run } from '../orchestrator/run.ts';
import { bestMatches, matcherOf } from '../text/topic.ts';
import { itemLine, listItems } from '../tools/list-items.ts';
import { readNotes, type Notes } from '../tools/read-notes.ts';
import { itemsPointedAt, type Reply, type Request } from './request.ts';
import { otherPerson } from './scope.ts';
import { firstMeeting, leftOpenBefore, noSuchMeeting } from './which-meeting.ts';

/** Where to look for the meeting behind a document, in order. One with its reader is the likeliest. */
function wishesOf({ slots, today }: Request): Slots[] {
  const { document, period, meeting, isTopicNamed } = slots;
  // "Next week" and "the next meeting" are when an agenda is needed.
  const where = {
    ...slots,
    period: period && period.from <= today ? period : undefined,
    meeting: meeting === 'next' ? undefined : meeting,
  };
  // A letter's subject ("a thank-you to the supplier") need not name a meeting. A PRD's or a ticket's must.
  const mustMatch = isTopicNamed && (document === 'prd' || document === 'ticket');
  const topics = new Set(mustMatch ? [slots.topic] : [slots.topic, undefined]);
  const people = [...new Set([slots.person, undefined])];
  return [...topics].flatMap((topic) => people.map((person) => ({ ...where, topic, person })));
}

/** The items that a document is written from. */
async function itemsFor({ slots }: Request, run: Run, notes: Notes): Promise<FoundItem[]> {
  const { document = 'email', topic = '', purpose, person } = slots;
  const { kinds } = DOCUMENTS[document];
  const open = notes.items.filter(({ kind, done }) => kinds.includes(kind) && !done);
  if (document === 'agenda') return [...open, ...(await leftOpenBefore(run, notes.meetingId, kinds))];

  const share = matcherOf(topic);
  const isShort = document === 'ticket' || document === 'message' || purpose === 'reminder';
  const about = bestMatches(notes.items, ({ text, source }) => share(`${text} ${source.text}`));
  if (isShort && share(notes.title) < 1 && about.length > 0) return about;
  const owed = open.filter(({ kind, owner }) => kind === 'todo' && owner === person);
  return purpose === 'reminder' && owed.length > 0 ? owed : open;
}

export async function draft(request: Request, run: Run): Promise<Reply> {
  const { slots, words, earlier, question, follows, myName } = request;
  const { document = 'email' } = slots;
  const pointedAt = slots.rows ? (await run.call(listItems, { ids: itemsPointedAt(request) })).items : [];
  const meetingId =
    pointedAt[0]?.source.meetingId ?? (await firstMeeting(request, run, ...wishesOf(request)))?.id;
  if (!meetingId) return noSuchMeeting(request, run);

  const notes = await run.call(readNotes, { meetingId });
  const items = pointedAt.length > 0 ? pointedAt : await itemsFor(request, run, notes);
  const markdown = DOCUMENTS[document].write({
    ...notes,
    title: notes.title || words.untitled,
    items,
    words,
    recipient: otherPerson(slots),
    myName,
    purpose: slots.purpose,
    isCasual: slots.tone === 'casual',
    isShort: slots.detail === 'brief',
  });
  const wish = [follows && earlier[0]?.turn.question, question].filter(Boolean).join('. ');
  const letter = {
    task: words.tasks.letter(wish),
    material: [notes.title, ...items.map(itemLine)],
    letterFor: `${wish} ${myName}`,
  };
  return {
    blocks: [
      aside(meetingName(notes, words)),
      markdown ? { type: 'markdown', markdown } : say(words.nothing),
    ],
    sources: [meetingSource(meetingId, notes), ...items.map(({ source }) => source)],
    focus: { meetingIds: [meetingId] },
    prose: document === 'email' || document === 'message' ? letter : undefined,
  };
}
