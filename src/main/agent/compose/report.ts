import type { FoundItem } from '../../../shared/ask.ts';
import type { ItemKind } from '../../../shared/item.ts';
import type { MeetingBrief } from '../../memory/figures.ts';
import type { Period } from '../intent/periods.ts';
import { meetingName, periodText } from './blocks.ts';
import { bullets, itemSection, paragraphs } from './markdown.ts';
import type { Style } from './words.ts';

/** A brief report keeps this many of each section's items: the surest. */
const BRIEF_ITEMS = 8;

interface Matter extends Period {
  meetings: MeetingBrief[];
  items: FoundItem[];
  /** From meetings before the period. */
  overdue: FoundItem[];
}

/** The report, and the items that it holds. */
export function writeReport(
  { meetings, items, overdue, ...period }: Matter,
  { words, isDetailed }: Style,
): { markdown: string; kept: FoundItem[] } {
  const of = (kind: ItemKind, done = false): FoundItem[] =>
    items.filter((item) => item.kind === kind && item.done === done);
  const groups: [string, FoundItem[]][] = [
    [words.kinds.decision, of('decision')],
    [words.sections.done, of('todo', true)],
    [words.sections.next, of('todo')],
    [words.sections.overdue, overdue],
    [words.kinds.requirement, of('requirement')],
    [words.kinds.risk, of('risk')],
    [words.kinds.question, of('question')],
  ];
  const sections = groups.map(([title, group]) => {
    const surest = group.toSorted((a, b) => b.confidence - a.confidence).slice(0, BRIEF_ITEMS);
    const kept = group.filter((item) => isDetailed || surest.includes(item));
    const count = kept.length < group.length ? ` (${kept.length}/${group.length})` : '';
    return { kept, text: itemSection(`## ${title}${count}`, kept, words, meetings.length > 1) };
  });
  const markdown = paragraphs(
    `# ${words.report(periodText(period))}`,
    ...sections.map(({ text }) => text),
    `## ${words.sections.meetings}`,
    bullets(meetings.map((meeting) => meetingName(meeting, words))),
  );
  return { markdown, kept: sections.flatMap(({ kept }) => kept) };
}
