import type { Spoken } from '../../../shared/meeting.ts';
import { isPossibleName, looksLikeName, splitLabels, tidyName } from './labels.ts';
import { CLOCK, clockMs, unwrap, type Line } from './lines.ts';
import { describesMeeting, isDivider } from './preface.ts';

/** Text in which each turn opens with a name, a time or both. */

const BRACKETED = String.raw`[(（[【]\s*(?<time>${CLOCK})\s*[)）\]】]`;
/** Tencent Meeting: `Name(00:00:05): text`. */
const NAME_AND_BRACKETS = new RegExp(
  String.raw`^(?<name>[^:：]{1,80}?)\s*${BRACKETED}\s*(?:[:：]\s*(?<text>.*))?$`,
);
/** Otter, Feishu and Teams: `Name  33:10`, with the text below. */
const NAME_AND_TIME = new RegExp(
  String.raw`^(?<name>[^:：]{0,79}[^:：\s])(?<gap>\s+)(?<time>${CLOCK})\s*[:：]?$`,
);
/** Google Meet's bare `00:01:04`, and `[00:01:04] Name: text`. */
const LEADING_TIME = [
  new RegExp(String.raw`^${BRACKETED}\s*(?<text>.*)$`),
  new RegExp(String.raw`^(?<time>${CLOCK})(?:\s+(?:[-–] )?(?<text>.*))?$`),
];
const PRODUCT_LINE =
  /^(?:Transcription ended after [\d:]+|Transcribed by \S+$|This editable transcript was computer generated|[^:：]{1,80} (?:started|stopped) transcription$)/;
const SENTENCE_END = /[.?!…。？！]["”’)）]?$/;
/** A turn's further paragraphs become segments of their own from here on, so that evidence stays specific. */
const LONG_TURN = 1000;

/** A line, less the name and time that open it. */
interface Opened {
  speaker?: string | undefined;
  startMs?: number | undefined;
  text: string;
}

type Turn = Pick<Spoken, 'startMs' | 'speaker'> & { lines: string[]; length: number };

export function readDialogue(all: Line[]): { preface: string[]; segments: Spoken[] } {
  const lines = all.filter(({ text }) => !PRODUCT_LINE.test(text));
  const opened = open(lines);
  const start = findStart(lines, opened);
  return {
    preface: lines.slice(0, start).map(({ text }) => text),
    segments: toSegments(opened.slice(start)),
  };
}

/** A file has one layout: headings above the text, or labels in front of it. */
function open(lines: Line[]): Opened[] {
  const headings = findHeadings(lines);
  const timed = findLeadingTimes(lines);
  const labels = splitLabels(timed.map(({ text }) => text));
  const count = (found: unknown[]): number => found.filter(Boolean).length;
  if (count(headings) > count(labels) / 2) {
    return timed.map((line, index) => headings[index] ?? (line.text ? { text: lines[index]!.text } : line));
  }
  return timed.map((line, index) => ({ ...line, ...labels[index] }));
}

function findHeadings(lines: Line[]): (Opened | undefined)[] {
  const found = lines.map(({ text }) => (NAME_AND_BRACKETS.exec(text) ?? NAME_AND_TIME.exec(text))?.groups);
  const counts = new Map<string | undefined, number>();
  for (const groups of found) counts.set(groups?.name, (counts.get(groups?.name) ?? 0) + 1);
  let isTextDue = false;
  return lines.map((line, index) => {
    const { name = '', gap, time = '', text = '' } = found[index] ?? {};
    const speaker = tidyName(name);
    // "Let's meet at 10:30" has the shape of a heading too.
    const isName =
      gap !== ' ' ||
      (!isTextDue && (looksLikeName(speaker) || counts.get(name)! > 1 || !/\s|\p{sc=Han}{7}/u.test(name)));
    const isHeading = isName && isPossibleName(speaker) && !describesMeeting(line.text, name);
    isTextDue = isHeading && text === '';
    return isHeading ? { speaker, startMs: clockMs(time, line), text } : undefined;
  });
}

/** "10:30 works for me" is speech, unless most lines begin with a time. */
function findLeadingTimes(lines: Line[]): Opened[] {
  const found = lines.map(({ text }) => LEADING_TIME.map((form) => form.exec(text)).find(Boolean)?.groups);
  const isUsual = found.filter(Boolean).length > lines.length / 3;
  return lines.map((line, index) => {
    const { time, text = '' } = found[index] ?? {};
    const opens = time && (isUsual || text === '' || !line.text.startsWith(time));
    return opens ? { startMs: clockMs(time, line), text } : { text: line.text };
  });
}

const opensTurn = ({ speaker, startMs }: Opened): boolean => speaker !== undefined || startMs !== undefined;

/** Where the title, date and attendees end and speech begins. */
function findStart(lines: Line[], opened: Opened[]): number {
  const describes = (index: number): boolean =>
    describesMeeting(lines[index]!.text, lines[index]!.text.split(/[:：]/)[0]!);
  const first = opened.findIndex((line, index) => opensTurn(line) && !describes(index));
  const above = lines.slice(0, Math.max(first, 0));
  const lastDescription = above.findLastIndex(
    (line, index) =>
      isDivider(line.text) || (index < 20 && describes(index) && !SENTENCE_END.test(line.text)),
  );
  const sentence = above.findIndex(
    ({ text }, index) =>
      index > lastDescription && (text.length > 200 || (index > 0 && SENTENCE_END.test(text))),
  );
  if (sentence < 0) return above.length;
  // Unlabelled speech: only a line that is no sentence can be the title.
  return Math.max(lastDescription + 1, Number(sentence > 0 && !SENTENCE_END.test(above[0]!.text)));
}

function toSegments(opened: Opened[]): Spoken[] {
  const turns: Turn[] = [];
  let speaker: string | null = null;
  let startMs: number | null = null;
  let isOpen = false;
  for (const line of opened) {
    if (opensTurn(line)) {
      speaker = line.speaker ?? null;
      startMs = line.startMs ?? startMs;
      isOpen = false;
    }
    if (line.text === '') continue;
    const turn = turns.at(-1);
    if (isOpen && turn && continues(turn, line.text)) {
      turn.lines.push(line.text);
      turn.length += line.text.length;
    } else turns.push({ startMs, speaker, lines: [line.text], length: line.text.length });
    startMs = null;
    isOpen = true;
  }
  return turns.map((turn) => ({
    startMs: turn.startMs,
    endMs: null,
    speaker: turn.speaker,
    text: unwrap(turn.lines),
  }));
}

function continues(turn: Turn, text: string): boolean {
  const isFinished = SENTENCE_END.test(turn.lines.at(-1)!);
  if (turn.speaker === null && turn.startMs === null)
    return !isFinished && /^\p{Ll}/u.test(text) && turn.length < LONG_TURN;
  return turn.length < (isFinished ? LONG_TURN : 4 * LONG_TURN);
}
