import type { Spoken } from '../../../shared/meeting.ts';
import { isPossibleName, looksLikeName, splitLabels, tally, tidyName } from './labels.ts';
import { CLOCK, clockMs, unwrap, type Line } from './lines.ts';
import { describesMeeting } from './preface.ts';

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
const ENDING = new RegExp(`^Transcription ended after (${CLOCK})`);
const SENTENCE_END = /[.?!…。？！]["”’)）]?$/;
/** A turn's further paragraphs become segments of their own from here on, so that evidence stays specific. */
const LONG_TURN = 1000;
const MAX_PREFACE_LINES = 30;

/** A line, less the name and time that open it. */
interface Opened {
  speaker?: string | undefined;
  startMs?: number | undefined;
  text: string;
}

type Turn = Pick<Spoken, 'startMs' | 'speaker'> & { lines: string[]; length: number };

export function readDialogue(all: Line[]): { preface: string[]; segments: Spoken[]; durationMs?: number } {
  const ending = all.findLast(({ text }) => ENDING.test(text));
  const lines = all.filter(({ text }) => !PRODUCT_LINE.test(text));
  const opened = open(lines);
  const start = findStart(lines, opened);
  return {
    preface: lines.slice(0, start).map(({ text }) => text),
    segments: toSegments(opened.slice(start)),
    ...(ending && { durationMs: clockMs(ENDING.exec(ending.text)![1]!, ending) }),
  };
}

/** A file has one layout: headings above the text, or labels in front of it. */
function open(lines: Line[]): Opened[] {
  const timed = findLeadingTimes(lines);
  const headings = findHeadings(lines, timed);
  const labels = splitLabels(timed.map(({ text }) => text));
  const count = (found: unknown[]): number => found.filter(Boolean).length;
  if (count(headings) > count(labels) / 2) {
    return timed.map((line, index) => headings[index] ?? (line.text ? { text: lines[index]!.text } : line));
  }
  return timed.map((line, index) => ({ ...line, ...labels[index] }));
}

function findHeadings(lines: Line[], timed: Opened[]): (Opened | undefined)[] {
  const found = lines.map(({ text }) => (NAME_AND_BRACKETS.exec(text) ?? NAME_AND_TIME.exec(text))?.groups);
  const counts = tally(found.map((groups) => groups?.name));
  let isTextDue = false;
  return lines.map((line, index) => {
    const { name = '', gap, time = '', text = '' } = found[index] ?? {};
    const speaker = tidyName(name);
    // "Let's meet at 10:30" has the shape of a heading too, so after a single space it takes more to be one.
    const signs = [looksLikeName(speaker), counts.get(name)! > 1];
    const isOneWord = !/\s|\p{sc=Han}{7}/u.test(name);
    const isName = gap !== ' ' || (isTextDue ? signs.every(Boolean) : signs.some(Boolean) || isOneWord);
    const isHeading = isName && isPossibleName(speaker) && !describesMeeting(line.text, name);
    isTextDue = isHeading ? text === '' : timed[index]!.text === '';
    return isHeading ? { speaker, startMs: clockMs(time, line), text } : undefined;
  });
}

/** "10:30 works for me" is speech, unless it is usual for lines to begin so. */
function findLeadingTimes(lines: Line[]): Opened[] {
  const found = lines.map(({ text }) => LEADING_TIME.map((form) => form.exec(text)).find(Boolean)?.groups);
  const isUsual = found.filter((groups) => groups?.text).length > Math.max(1, lines.length / 4);
  return lines.map((line, index) => {
    const { time, text = '' } = found[index] ?? {};
    const opens = time && (isUsual || text === '' || !line.text.startsWith(time));
    return opens ? { startMs: clockMs(time, line), text } : { text: line.text };
  });
}

const opensTurn = ({ speaker, startMs }: Opened): boolean => speaker !== undefined || startMs !== undefined;

/** Where the title, date and attendees end and speech begins. In doubt, a line is speech. */
function findStart(lines: Line[], opened: Opened[]): number {
  const top = lines.slice(0, MAX_PREFACE_LINES).map(({ text }) => text);
  const describes = (text: string): boolean => describesMeeting(text, text.split(/[:：]/)[0]!);
  const first = top.findIndex((text, index) => opensTurn(opened[index]!) && !describes(text));
  const above = first < 0 ? top : top.slice(0, first);
  const isSpeech = (text: string): boolean => SENTENCE_END.test(text) || text.length > 200;
  // Without any turn, a date far down is just something that was said.
  const described =
    (first < 0 ? above.slice(0, 5) : above).findLastIndex((text) => describes(text) && !isSpeech(text)) + 1;
  const hasSentences = above.slice(described).some(isSpeech);
  if (first >= 0 && !hasSentences) return first;
  const [title = '', next = ''] = above;
  const hasTitle = hasSentences && !isSpeech(title) && !/[,，]/.test(title) && !/^\p{Ll}/u.test(next);
  return described || Number(hasTitle);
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
