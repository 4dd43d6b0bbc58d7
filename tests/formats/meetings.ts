import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Events } from '../../src/main/events.ts';
import { readTranscript } from '../../src/main/formats/read-transcript.ts';
import { storeTranscript } from '../../src/main/jobs/store-transcript.ts';
import { Library } from '../../src/main/memory/library.ts';
import { scratchFolder } from '../support/folders.ts';

export function openLibrary() {
  const home = scratchFolder();
  const events = new Events();
  const library = new Library(home, events);
  onTestFinished(() => library.close());
  return { home, events, library };
}

export function saved(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

export const read = async (name, content) => (await readTranscript(saved(name, content)))[0];

export function store(library, transcript) {
  const { date = '2027-03-10', startedAt = `${date}T09:00:00.000Z` } = transcript;
  return storeTranscript(library, transcript, { startedAt, date, language: null }).meetingId;
}

export const segment = (id, startMs, speaker, text) => ({
  id,
  startMs,
  endMs: startMs === null ? null : startMs + 4000,
  speaker,
  text,
  channel: null,
  edited: false,
});

export function item(kind, text, said, rest = {}) {
  const { id: segmentId, startMs, endMs, speaker } = said;
  return {
    id: segmentId,
    kind,
    text,
    owner: null,
    due: null,
    acceptanceCriteria: [],
    modules: [],
    done: false,
    evidence: [segmentId],
    quotes: [{ segmentId, startMs, endMs, speaker, text: said.text }],
    confidence: 0.9,
    origin: 'model',
    history: [],
    version: 1,
    edited: false,
    ...rest,
  };
}

const segments = [
  segment(1, 1000, 'Ana', 'Shoppers have to be able to split a payment, or there is no point.'),
  segment(2, 65_000, 'Bo', "Okay, we'll go with the $5 minimum [laughs] for R&D's sake."),
  segment(3, 247_000, 'Bo', "I'll write the tests for gift_card by Friday."),
  segment(4, 3_700_000, 'Ana', 'Maybe the bank is slow in <5% of cases?'),
];

export const meeting = (change = {}) => ({
  id: 'abc123',
  title: 'Gift cards at checkout',
  startedAt: '2027-03-10T09:00:00.000Z',
  date: '2027-03-10',
  language: 'en',
  state: 'ready',
  durationMs: 3_704_000,
  summary: 'The team agreed on split payments.',
  topics: [{ title: 'Split payments', startMs: 1000, segmentId: 1 }],
  userNotes: '- ask *legal*\n    - and finance',
  tags: ['shop front'],
  private: false,
  template: 'general',
  notesAuthor: { by: 'model', model: 'qwen' },
  notesLanguage: 'en',
  hasAudio: false,
  gaps: [],
  transcribedMs: 3_704_000,
  notedMs: 3_704_000,
  segments,
  items: [
    item('requirement', 'A payment can be split.', segments[0], {
      acceptanceCriteria: ['The rest goes on a credit card'],
      modules: ['checkout', 'wallet'],
    }),
    item('decision', 'The minimum is $5.', segments[1]),
    item('todo', 'Write the tests', segments[2], { owner: 'Bo', due: '2027-03-12' }),
    item('risk', 'The bank may be slow.', segments[3], { confidence: 0.4 }),
  ],
  ...change,
});
