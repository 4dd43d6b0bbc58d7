import { meetingSource, type Block } from '../../../shared/ask.ts';
import type { countItems } from '../tools/count-items.ts';
import type { findMeetings } from '../tools/find-meetings.ts';
import type { listItems } from '../tools/list-items.ts';
import type { meetingTime } from '../tools/meeting-time.ts';
import type { Notes } from '../tools/read-notes.ts';
import type { recallConversation } from '../tools/recall-conversation.ts';
import { SHOWN_PASSAGES, type searchTranscripts } from '../tools/search-transcripts.ts';
import type { talkShare } from '../tools/talk-share.ts';
import type { DataOf } from '../tools/tool.ts';
import { aside, firstOf, itemsUnder, itemTable, meetingName, quotes, say, section } from './blocks.ts';
import { duration, itemFiguresView, talkView, timeView } from './figures.ts';
import type { Style, Words } from './words.ts';

export type Shaped =
  | Notes
  | DataOf<typeof countItems | typeof findMeetings | typeof listItems | typeof meetingTime>
  | DataOf<typeof recallConversation | typeof searchTranscripts | typeof talkShare>;

function meetingsView({ meetings }: DataOf<typeof findMeetings>, words: Words): Block[] {
  const rows = meetings.map(({ id, title, date, durationMs }) => ({
    cells: [title || words.untitled, date, durationMs ? duration(durationMs, words) : ''],
    source: meetingSource(id, { title, date }),
  }));
  const columns = [words.columns.meeting, words.columns.date, words.columns.length];
  return rows.length > 0 ? [{ type: 'table', columns, rows }] : [];
}

function notesView(notes: Notes, { words, isDetailed }: Style): Block[] {
  const sections = (['decision', 'todo', 'requirement', 'risk', 'question'] as const).flatMap((kind) => {
    const items = notes.items.filter((item) => item.kind === kind);
    return itemsUnder(words.kinds[kind], isDetailed || kind === 'decision' || kind === 'todo', items, words);
  });
  const topics = notes.topics.map(({ title, startMs, segmentId }) => ({
    cells: [title],
    source: { ...meetingSource(notes.meetingId, notes), segmentId, startMs, text: title },
  }));
  return [
    aside([meetingName(notes, words), notes.people.join(words.comma)].filter(Boolean).join(' · ')),
    say(notes.summary || words.noSummary),
    ...(notes.latest.length > 0 ? [section(words.justNow, true, quotes([notes.latest]))] : []),
    ...sections,
    ...(topics.length > 1
      ? [section(words.topics, isDetailed, { type: 'table', columns: [words.topics], rows: topics })]
      : []),
  ];
}

function passagesView(
  { passages, later, marks }: DataOf<typeof searchTranscripts>,
  { words, isDetailed }: Style,
): Block[] {
  const shown = later.length > 0 ? 1 : isDetailed ? passages.length : SHOWN_PASSAGES;
  const rest = passages.slice(shown);
  return [
    ...(passages.length > 0 ? [quotes(passages.slice(0, shown), marks)] : []),
    ...(later.length > 0 ? [section(words.later, true, quotes([later], marks))] : []),
    ...(rest.length > 0 ? [section(words.more(rest.length), isDetailed, quotes(rest, marks))] : []),
  ];
}

/** A result's shape picks its view. An empty result has none. */
export function viewOf(data: Shaped, style: Style): Block[] {
  const { words } = style;
  switch (data.shape) {
    case 'meetings':
      return meetingsView(data, words);
    case 'items':
      return data.total > 0 ? [itemTable(data.items, words), ...firstOf(data.items, data.total, words)] : [];
    case 'notes':
      return notesView(data, style);
    case 'passages':
      return passagesView(data, style);
    case 'recalled':
      return data.lines.length > 0
        ? [section(words.earlier, true, ...data.lines.map(({ text }) => say(text)))]
        : [];
    case 'meetingFigures':
      return timeView(data, words);
    case 'talk':
      return talkView(data, words);
    case 'itemFigures':
      return itemFiguresView(data, words);
  }
}
