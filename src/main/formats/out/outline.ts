import { formatClock } from '../../../shared/clock.ts';
import type { Item, Quote } from '../../../shared/item.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { Meeting, Spoken } from '../../../shared/meeting.ts';
import type { Section, Template } from '../../../shared/template.ts';
import type { TranscribedMeeting } from '../transcript.ts';
import { linesOf, oneLine } from './plain.ts';
import { wordingFor, type Wording } from './wording.ts';

/** What the notes say and in which order. Markdown, HTML and Word only dress it; all of its text is plain. */

export interface Run {
  text: string;
  style?: 'name' | 'time' | 'doubt';
}

export interface Entry {
  /** Whether a task is done; undefined for any other entry. */
  done?: boolean;
  runs: Run[];
  quote?: Run[];
  details: Run[][];
}

export type Block =
  | { type: 'title' | 'heading' | 'paragraph' | 'aside'; runs: Run[] }
  | { type: 'list'; entries: Entry[] }
  | { type: 'typed'; lines: string[] };

export interface Outline {
  title: string;
  language: string;
  blocks: Block[];
}

export interface OutlineOptions {
  template: Template;
  transcript: boolean;
}

const MAX_QUOTE = 280;
/** Pairs of Chinese characters, longer words and numbers. */
const TERM = /(?=(\p{sc=Han}{2}))|[^\P{L}\p{sc=Han}]{4,}|\d+/gu;

const plain = (text: string): Run[] => [{ text: oneLine(text) }];
const styled = (style: Run['style'], text: string | null): Run[] =>
  text && oneLine(text) ? [{ text: oneLine(text), style }] : [];
const time = (ms: number | null | undefined): Run[] =>
  styled('time', typeof ms === 'number' ? formatClock(ms) : null);
const joined = (separator: string, ...parts: Run[][]): Run[] =>
  parts
    .filter((part) => part.some(({ text }) => text))
    .flatMap((part, index) => (index ? [{ text: separator }, ...part] : part));
const section = (heading: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [{ type: 'heading', runs: plain(heading) }, ...blocks] : [];
const remark = (type: 'aside' | 'paragraph', text: string): Block[] =>
  text ? [{ type, runs: plain(text) }] : [];
const list = (entries: Entry[]): Block[] => (entries.length > 0 ? [{ type: 'list', entries }] : []);

export const participants = (segments: Spoken[]): string[] =>
  [...new Set(segments.map(({ speaker }) => oneLine(speaker ?? '')))].filter(Boolean);

export function notesOutline(meeting: Meeting, { template, transcript }: OutlineOptions): Outline {
  const words = wordingFor(meeting);
  const sections = template.sections.flatMap(({ section: name, heading }) =>
    section(heading[words.language], sectionBlocks(meeting, name, words)),
  );
  const typed = linesOf(meeting.userNotes.trimEnd());
  const { state, notesAuthor } = meeting;
  const status = state === 'ready' ? sections.length === 0 && words.nothing : words.unfinished;
  const author =
    notesAuthor?.by === 'built-in' && sections.length > 0 ? words.builtIn[notesAuthor.reason] : '';
  return outline(meeting, words, [
    { type: 'aside', runs: facts(meeting, words) },
    ...remark('aside', gapsOf(meeting, words)),
    ...remark('paragraph', status || ''),
    ...sections,
    ...remark('aside', author),
    ...section(words.ownNotes, typed.some(Boolean) ? [{ type: 'typed', lines: typed }] : []),
    ...section(words.transcript, transcript ? spokenBlocks(meeting.segments, words) : []),
  ]);
}

export function transcriptOutline(meeting: TranscribedMeeting): Outline {
  const words = wordingFor(meeting);
  const lines = spokenBlocks(meeting.segments, words);
  return outline(meeting, words, lines.length > 0 ? lines : remark('aside', words.noSpeech));
}

function outline(meeting: TranscribedMeeting, words: Wording, blocks: Block[]): Outline {
  const title = oneLine(meeting.title) || words.untitled;
  const language = words.language === 'zh' ? 'zh' : (meeting.language ?? 'en');
  return { title, language, blocks: [{ type: 'title', runs: plain(title) }, ...blocks] };
}

function facts({ date, durationMs, segments }: Meeting, words: Wording): Run[] {
  const length = durationMs ? words.minutes(Math.max(1, Math.round(durationMs / 60_000))) : '';
  return joined(' · ', plain(date), plain(length), plain(participants(segments).join(words.listComma)));
}

function gapsOf({ gaps }: Meeting, words: Wording): string {
  const each = gaps.map(({ atMs, lostMs }) =>
    words.gap(formatClock(Math.max(lostMs, 1000)), formatClock(atMs)),
  );
  return each.length > 0 ? words.notRecorded + words.colon + each.join(words.listComma) : '';
}

function sectionBlocks(meeting: Meeting, name: Section, words: Wording): Block[] {
  if (name === 'summary') {
    return linesOf(meeting.summary)
      .filter(oneLine)
      .map((line) => ({ type: 'paragraph', runs: plain(line) }));
  }
  if (name === 'topics') {
    const topics = meeting.topics.filter(({ title }) => oneLine(title));
    return list(
      topics.map(({ startMs, title }) => ({ runs: joined(' ', time(startMs), plain(title)), details: [] })),
    );
  }
  return list(meeting.items.filter(({ kind }) => kind === name).map((item) => itemEntry(item, words)));
}

function itemEntry(item: Item, words: Wording): Entry {
  const [quote] = item.quotes;
  const isDoubtful = item.confidence < DOUBTFUL_BELOW && !item.edited;
  const assignment = joined(
    words.comma,
    styled('name', item.owner),
    plain(item.due ? words.due(item.due) : ''),
  );
  const detail = (label: string, text: string): Run[][] =>
    oneLine(text) ? [plain(label + words.colon + text)] : [];
  return {
    done: item.kind === 'todo' ? item.done : undefined,
    runs: joined(
      ' · ',
      joined(
        words.colon,
        styled('doubt', isDoubtful ? words.doubtful : null),
        joined(' — ', plain(item.text), assignment),
      ),
      time(quote?.startMs),
    ),
    quote: quote && !repeats(quote, item) ? quoteRuns(quote, item, words) : undefined,
    details: [
      ...item.acceptanceCriteria.flatMap((criterion) => detail(words.acceptance, criterion)),
      ...detail(words.modules, item.modules.map(oneLine).join(words.listComma)),
    ],
  };
}

const letters = (text: string): string => text.toLowerCase().replaceAll(/[^\p{L}\p{N}]/gu, '');

/** An item in the speaker's very words needs no quote below it. */
const repeats = (quote: Quote, item: Item): boolean => [letters(item.text), ''].includes(letters(quote.text));

function quoteRuns({ speaker, text }: Quote, item: Item, words: Wording): Run[] {
  return joined(words.colon, plain(speaker ?? ''), plain(excerpt(oneLine(text), item.text)));
}

/** Of a long turn, the stretch from the sentence that shares the most with the item. */
function excerpt(quote: string, itemText: string): string {
  // In bytes, a Chinese character counts for about as many letters as it stands for.
  if (Buffer.byteLength(quote) <= MAX_QUOTE) return quote;
  const terms = (text: string): string[] =>
    [...text.toLowerCase().matchAll(TERM)].map(([word, pair]) => pair ?? word);
  const wanted = new Set(terms(itemText));
  const sentences = quote.split(/(?<=[.?!] |[。？！])/);
  const scores = sentences.map(
    (sentence) => new Set(terms(sentence).filter((term) => wanted.has(term))).size,
  );
  const best = scores.reduce((top, score, index) => (score > scores[top]! ? index : top), 0);
  const sentence = sentences[best]!.trim();
  const shown =
    sentence.length > MAX_QUOTE ? sentence.slice(0, MAX_QUOTE).replace(/ \S{0,30}$/, '') : sentence;
  return `${best > 0 ? '… ' : ''}${shown}${best < sentences.length - 1 || shown !== sentence ? ' …' : ''}`;
}

function spokenBlocks(segments: Spoken[], words: Wording): Block[] {
  return segments
    .filter(({ text }) => oneLine(text))
    .map(({ startMs, speaker, text }) => ({
      type: 'paragraph',
      runs: joined(' ', time(startMs), joined(words.colon, styled('name', speaker), plain(text))),
    }));
}
