// Saves a small library that uses every table, as a fixture for today's format: node tests/memory/save-library.ts
// It needs Whisper base and the speaker model in the model folder.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAssistant } from '../../src/main/assistant.ts';
import { createCommands } from '../../src/main/commands/index.ts';
import { MIGRATIONS } from '../../src/main/memory/migrations/index.ts';
import { resourcePath } from '../../src/main/paths.ts';
import { clip, fromSample, join16, quiet, writeWav } from '../support/audio.ts';
import { contentsOf } from './library-contents.ts';

const CHINESE = `仓库搬迁会
王磊：我们决定月底把仓库搬到东区。
李娜：好的，我周五之前联系搬运公司。
王磊：改一下，联系搬运公司改到下周二之前。
李娜：有个风险，新仓库的电梯还没有验收。
`;

const work = join(tmpdir(), 'jiyao-fixture');
const fixture = join(import.meta.dirname, '../fixtures/libraries', `format-${MIGRATIONS.length}`);
const home = join(work, 'data');
rmSync(work, { recursive: true, force: true });
mkdirSync(join(home, 'templates'), { recursive: true });
writeFileSync(join(home, 'templates/retro.json'), '{ "name": "Retro", "sections": ["risk", "todo"] }\n');
writeFileSync(join(work, 'move.txt'), CHINESE);

const assistant = createAssistant({ home });
const { library } = assistant;
const core = createCommands(assistant);
assistant.settings.update({
  welcomed: true,
  myName: 'Maria',
  theme: 'dark',
  speechModel: 'whisper-base',
  notesModel: 'none',
  rememberVoices: true,
  glossary: [{ term: 'canary', aliases: ['电梯'] }],
  exportFolder: join(work, 'notes'),
});

async function importFile(path, date) {
  const [{ meetingId, ready }] = await assistant.startImport(path, { date });
  await ready;
  return meetingId;
}

function play(mic, system) {
  for (let at = 0; at < mic.length; at += 1600)
    assistant.recorder.append(mic.slice(at, at + 1600), system?.slice(at, at + 1600) ?? null);
}

const call = assistant.record({ date: '2027-03-08' });
play(join16(fromSample(0, 7), quiet(6.5)), join16(quiet(7), fromSample(7, 13.5)));
assistant.recorder.stopNow();
await call.ready;
library.speakers.identify(call.meetingId, library.segments.list(call.meetingId).at(-1).speaker, 'David');

await importFile(writeWav(join(work, 'memo.wav'), fromSample(42, 48.5)), '2027-03-09');

const meetingId = await importFile(resourcePath('samples', 'planning-meeting.vtt'), '2027-03-10');
const { segments, items } = library.meeting(meetingId);
const change = { title: 'Checkout planning', userNotes: 'Check the ledger.\n- gift cards?', tags: ['shop'] };
core['meetings.update']({ meetingId, change: { ...change, template: 'retro' } });
library.segments.edit(meetingId, segments[5].id, 'About one in four. The others get through the page.');
await core['items.update']({ meetingId, itemId: items[0].id, change: { owner: 'Helen', done: true } });
await core['items.delete']({ meetingId, itemId: items.at(-1).id });
await core['items.add']({
  meetingId,
  content: {
    ...items[1],
    text: 'Keep the old page for a month',
    acceptanceCriteria: ['A switch'],
    modules: ['web'],
  },
  evidence: [segments[6].id],
});

const chinese = await importFile(join(work, 'move.txt'), '2027-03-11');
core['meetings.update']({ meetingId: chinese, change: { private: true, summary: '月底搬仓库。' } });
await assistant.queue.idle();

// A recording that still waits for its transcript when the program ends.
assistant.record({ date: '2027-03-12', recordOnly: true }).ready.catch(() => {});
play(join16(clip('yes'), quiet(0.5)));

await core['ask.profile']({ detail: 'detailed' });
for (const text of ['What did we say about the payment service?', 'What are the open todos?'])
  await (await assistant.agent()).ask({ text, meetingId: null }).finished;
await assistant.close();

const reopened = createAssistant({ home });
const saved = { savedAt: Date.now(), contents: await contentsOf(reopened) };
await reopened.close();
cpSync(home, join(fixture, 'data'), {
  recursive: true,
  filter: (path) => !/backups|\.lock$|leases/.test(path),
});
writeFileSync(join(fixture, 'contents.json'), `${JSON.stringify(saved)}\n`);
rmSync(work, { recursive: true });
