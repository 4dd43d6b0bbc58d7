import type { Spoken } from '../../../shared/meeting.ts';
import { Unreadable } from '../transcript.ts';
import { readCueText, type Voice } from './cue-text.ts';
import { isPossibleName, looksLikeName, splitLabel, splitLabels } from './labels.ts';
import { CLOCK, clockMs, unwrap, type Line } from './lines.ts';

/**
 * WebVTT, SRT and the older Teams document: a timing line, then text. Players' parsers discard whatever strays
 * from the specification, such as text after a blank line, so the cues are found here and only their text is parsed.
 */

const TIMING = new RegExp(String.raw`^\[?(${CLOCK})\s*(?:[-–—]{1,3} ?>|→)\s*(${CLOCK})(?:\](.*)|\s.*)?$`);
const BROKEN_TIMING = /^-?\d[\d:：.,\s]*[:：][\w:：.,\s]*-->/;
const SIGNATURE = /^WEBVTT\b[\s-]*/;
const HEADER_FIELD = /^(?:Kind|Language|X-TIMESTAMP-MAP)[:=]/;
const COMMENT = /^(?:NOTE(?:\s|$)|STYLE$|REGION$)/;
const GENERATED_ID = /^(?:\d+|[\da-f-]{36}\S*)$/i;

interface Cue {
  startMs: number;
  endMs: number;
  afterBlank: boolean;
  lines: Line[];
}
type Utterance = Pick<Cue, 'startMs' | 'endMs'> & Voice;

export const hasCues = (lines: Line[]): boolean =>
  SIGNATURE.test(lines[0]?.text ?? '') || lines.some(({ text }) => TIMING.test(text));

export function readCues(lines: Line[]): { preface: string[]; segments: Spoken[] } {
  const isVtt = lines.some(({ text }) => SIGNATURE.test(text));
  const { head, cues } = findCues(isVtt ? withoutComments(lines) : lines);
  dropIdentifiers(head, cues, isVtt);
  const utterances = cues.flatMap(({ startMs, endMs, lines }) =>
    readCueText(lines.map(({ text }) => text)).map((voice) => ({ startMs, endMs, ...voice })),
  );
  return {
    preface: head
      .map(({ text }) => text.replace(SIGNATURE, ''))
      .filter((text) => text && !HEADER_FIELD.test(text)),
    segments: withSpeakers(utterances.filter(({ lines }) => lines.length > 0)).filter(
      ({ text }) => text !== '',
    ),
  };
}

/** Comments run to the next blank line; style rules and regions to the first cue. */
function withoutComments(lines: Line[]): Line[] {
  let skipping: 'comment' | 'style' | undefined;
  return lines.filter(({ text, afterBlank }, index) => {
    if (text.includes('-->') || (afterBlank && skipping === 'comment')) skipping = undefined;
    const startsBlock = afterBlank && !TIMING.test(lines[index - 1]?.text ?? '');
    if (startsBlock && COMMENT.test(text)) skipping = text.startsWith('NOTE') ? 'comment' : 'style';
    return !skipping;
  });
}

function findCues(lines: Line[]): { head: Line[]; cues: Cue[] } {
  const head: Line[] = [];
  const cues: Cue[] = [];
  for (const line of lines) {
    const [, start, end, sameLine = ''] = TIMING.exec(line.text) ?? [];
    if (start && end) {
      const startMs = clockMs(start, line);
      const text = sameLine.trim();
      cues.push({
        startMs,
        endMs: Math.max(startMs, clockMs(end, line)),
        afterBlank: line.afterBlank,
        lines: text ? [{ ...line, text, afterBlank: false }] : [],
      });
    } else if (BROKEN_TIMING.test(line.text.slice(0, 80))) {
      throw new Unreadable(`line ${line.number} should give two times, as in 00:01:02.500 --> 00:01:04.000`);
    } else (cues.at(-1)?.lines ?? head).push(line);
  }
  return { head, cues };
}

/** The line above a timing names that cue, unless it is the last of the words before. */
function dropIdentifiers(head: Line[], cues: Cue[], isVtt: boolean): void {
  const above = [head, ...cues.map(({ lines }) => lines)].slice(0, -1);
  const numbered = above.filter((lines) => GENERATED_ID.test(lines.at(-1)?.text ?? ''));
  const isDoubleSpaced = cues.every(({ lines }) => lines[0]?.afterBlank);
  cues.forEach((cue, index) => {
    const lines = above[index]!;
    const last = lines.at(-1);
    if (!last || SIGNATURE.test(last.text)) return;
    const opensBlock = last.afterBlank && !cue.afterBlank && !isDoubleSpaced;
    const isNumber = GENERATED_ID.test(last.text) && numbered.length > cues.length / 2;
    if (isNumber || (opensBlock && (isVtt || GENERATED_ID.test(last.text)))) lines.pop();
  });
}

const toSpoken = ({ lines, ...rest }: Utterance): Spoken => ({ ...rest, text: unwrap(lines) });

function withSpeakers(utterances: Utterance[]): Spoken[] {
  if (utterances.some(({ speaker }) => speaker !== null)) return utterances.map(toSpoken);
  if (!hasNameLines(utterances)) return withLabels(utterances.flatMap(splitAtLabels).map(toSpoken));
  return utterances.map(({ lines, ...cue }) =>
    toSpoken(lines.length > 1 ? { ...cue, speaker: lines[0]!, lines: lines.slice(1) } : { ...cue, lines }),
  );
}

/** Older Teams documents give the speaker a line of their own. */
function hasNameLines(utterances: Utterance[]): boolean {
  const names = utterances.filter(({ lines }) => lines.length > 1).map(({ lines }) => lines[0]!);
  const distinct = [...new Set(names)];
  const recur = distinct.length <= names.length / 4;
  const isName = (name: string): boolean =>
    isPossibleName(name) && !/[:：]|\p{Ll}[.,]$/u.test(name) && (recur || looksLikeName(name));
  return names.length > utterances.length * 0.8 && distinct.every(isName);
}

/** One caption can hold the lines of two people. */
function splitAtLabels(utterance: Utterance): Utterance[] {
  const parts: Utterance[] = [];
  for (const line of utterance.lines) {
    const before = parts.at(-1);
    const startsTurn =
      /[.?!。？！]$/.test(before?.lines.at(-1) ?? '') && looksLikeName(splitLabel(line)?.speaker ?? '');
    if (before && !startsTurn) before.lines.push(line);
    else parts.push({ ...utterance, lines: [line] });
  }
  return parts;
}

/** Zoom labels every cue whose speaker it knows. Captions label only a change of speaker. */
function withLabels(segments: Spoken[]): Spoken[] {
  const labels = splitLabels(segments.map(({ text }) => text));
  const labelsEveryCue = labels.some((label, index) => label && label.speaker === labels[index - 1]?.speaker);
  let speaker: string | null = null;
  return segments.map((segment, index) => {
    speaker = labels[index]?.speaker ?? (labelsEveryCue ? null : speaker);
    return { ...segment, speaker, text: labels[index]?.text ?? segment.text };
  });
}
