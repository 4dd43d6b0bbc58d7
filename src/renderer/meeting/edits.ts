import type { CommandInput } from '../../shared/contract.ts';
import { withTerm } from '../../shared/glossary.ts';
import type { Item, ItemContent } from '../../shared/item.ts';
import { UNDO_DELETE_MS } from '../../shared/limits.ts';
import type { Meeting, Segment } from '../../shared/meeting.ts';
import { act, setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt, showToast } from '../state/toasts.ts';
import { remember } from '../state/undo.ts';
import { showMeeting } from '../state/view.ts';
import { strings } from '../strings/index.ts';

type HeaderChange = CommandInput<'meetings.update'>['change'];

/** Leaves time for the undo to reach the core. */
const UNDO_MARGIN_MS = 1000;

export const changeMeeting = (meetingId: string, change: HeaderChange): Promise<boolean> =>
  act('meetings.update', { meetingId, change });

export const rememberMeeting = (meetingId: string, before: HeaderChange): void =>
  remember(() => send('meetings.update', { meetingId, change: before }));

export async function deleteMeeting(meetingId: string): Promise<void> {
  if (!(await act('meetings.delete', { meetingId }))) return;
  remember(() => send('meetings.restore', { meetingId }).then(() => showMeeting(meetingId)), {
    text: strings().meeting.deleted,
    expiresMs: UNDO_DELETE_MS - UNDO_MARGIN_MS,
  });
}

function offerForGlossary(term: string): void {
  const t = strings().glossary;
  const add = (): void =>
    void setPreference({ glossary: withTerm(useApp.getState().settings.glossary, { term, aliases: [] }) });
  showToast({ text: t.offer(term), action: { label: t.add, run: add } });
}

export const correctSegment = (meetingId: string, segment: Segment, text: string): Promise<boolean> =>
  attempt(async () => {
    const line = { meetingId, segmentId: segment.id };
    // Remembered first: the change shows before its reply comes, and can be undone from that moment.
    remember(() => send('segments.edit', { ...line, text: segment.text }));
    const { glossarySuggestions } = await send('segments.edit', { ...line, text });
    glossarySuggestions.forEach(offerForGlossary);
  });

export const attributeSegment = (meetingId: string, segment: Segment, speaker: string): Promise<boolean> =>
  attempt(async () => {
    const line = { meetingId, segmentId: segment.id };
    await send('segments.attribute', { ...line, speaker });
    remember(() => send('segments.attribute', { ...line, speaker: segment.speaker }));
  });

/** Merges the two when `to` is already a speaker's or an owner's name. */
export async function renameSpeaker(meeting: Meeting, from: string, to: string): Promise<void> {
  const { id: meetingId, segments, items } = meeting;
  const ownedBy = (name: string): Record<'segmentIds' | 'itemIds', number[]> => ({
    segmentIds: segments.filter(({ speaker }) => speaker === name).map(({ id }) => id),
    itemIds: items.filter(({ owner }) => owner === name).map(({ id }) => id),
  });
  const [moved, there] = [ownedBy(from), ownedBy(to)];
  if (!(await act('speakers.rename', { meetingId, from, to }))) return;
  if (there.segmentIds.length + there.itemIds.length === 0)
    return remember(() => send('speakers.rename', { meetingId, from: to, to: from }));
  remember(
    () => send('speakers.split', { meetingId, name: from, ...moved }),
    there.segmentIds.length > 0 ? { text: strings().speaker.merged(from, to) } : undefined,
  );
}

export const rewriteNotes = (meetingId: string): Promise<boolean> =>
  act('meetings.process', { meetingId, work: 'notes' });

/** `localTime` is the value of a datetime-local field. */
export async function moveMeeting({ id, date, startedAt, items }: Meeting, localTime: string): Promise<void> {
  const change = { date: localTime.slice(0, 10), startedAt: new Date(localTime).toISOString() };
  if (!(await changeMeeting(id, change))) return;
  rememberMeeting(id, { date, startedAt });
  if (change.date === date || !items.some(({ due, edited }) => due && !edited)) return;
  const t = strings().meeting;
  showToast({ text: t.duesAreStale, action: { label: t.rewrite, run: () => void rewriteNotes(id) } });
}

export const addItem = (meetingId: string, content: ItemContent, evidence: number[]): Promise<boolean> =>
  attempt(async () => {
    const { id: itemId } = await send('items.add', { meetingId, content, evidence });
    remember(() => send('items.delete', { meetingId, itemId }));
  });

export const changeItem = (meetingId: string, item: Item, change: Partial<ItemContent>): Promise<boolean> =>
  attempt(async () => {
    const before = Object.fromEntries(Object.entries(item).filter(([key]) => key in change));
    remember(() => send('items.update', { meetingId, itemId: item.id, change: before }));
    await send('items.update', { meetingId, itemId: item.id, change });
  });

export async function deleteItem(meetingId: string, itemId: number): Promise<void> {
  if (!(await act('items.delete', { meetingId, itemId }))) return;
  remember(() => send('items.restore', { meetingId, itemId }), { text: strings().item.deleted });
}
