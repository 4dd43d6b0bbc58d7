import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished } from 'vitest';
import { formatClock } from '../../src/shared/clock.ts';
import { whisperCheckpoint } from '../models/checkpoints.ts';
import { mockHub } from '../models/setup.ts';
import { scratchPlaces } from '../support/assistant.ts';
import { writeWav } from '../support/audio.ts';
import { noEvaluationData } from '../support/folders.ts';
import {
  expectAudio,
  expectEdits,
  expectOneCopy,
  expectSoundDatabases,
  expectTrueCoverage,
} from './checks.ts';
import { HEARING } from './hearing.ts';
import { open } from './open.ts';
import { expectWholeFiles, prepareSaving } from './saving.ts';

const RELEASED = join(import.meta.dirname, '../fixtures/libraries/format-5');
const { meetings: RELEASED_MEETINGS } = JSON.parse(
  readFileSync(join(RELEASED, 'contents.json'), 'utf8'),
).contents;
const MODEL = 'test/whisper';
let checkpoint, modelHash;

async function dribble(response, bytes) {
  for (let at = 0; at < bytes.length && !response.destroyed; at += 1 << 18) {
    response.write(bytes.subarray(at, at + (1 << 18)));
    await sleep(25);
  }
  response.end();
}

async function prepare(work, hearing) {
  const places = scratchPlaces({ speakers: hearing === 'whisper' && !noEvaluationData });
  const hub = await mockHub(work === 'download' ? { [MODEL]: (checkpoint ??= whisperCheckpoint()) } : {});
  hub.send = dribble;
  const plan = { work, hearing, places, choices: { threads: 1 }, vault: join(places.folder, 'vault') };
  if (work === 'save') plan.commands = prepareSaving(plan.vault, RELEASED_MEETINGS);
  if (work === 'migrate' || work === 'save') cpSync(join(RELEASED, 'data'), places.home, { recursive: true });
  open(places).settings.update({ notesModel: 'none', exportFolder: work === 'export' ? plan.vault : null });
  if (work === 'download') {
    rmSync(places.modelFolder, { recursive: true });
    plan.choices.speechModel = MODEL;
  }
  if (work === 'import' || work === 'download')
    plan.file = writeWav(join(places.folder, 'meeting.wav'), (await HEARING[hearing].audio()).mix);
  if (work === 'export') {
    const cues = HEARING[hearing].lines.map(
      ({ startMs, endMs, text }) => `${formatClock(startMs)}.000 --> ${formatClock(endMs)}.999\n${text}`,
    );
    writeFileSync((plan.file = join(places.folder, 'meeting.vtt')), ['WEBVTT', ...cues].join('\n\n'));
  }
  return plan;
}

/** Runs the victim to its end or its death, and gives the latest of each thing that it reported. */
async function run(plan) {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'victim.ts'), JSON.stringify(plan)], {
    // Most of a start is spent on stripping types.
    env: { ...process.env, NODE_COMPILE_CACHE: join(tmpdir(), 'node-compile-cache') },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const closed = once(child, 'close');
  const seen = { edits: [], notices: [], offeredMs: 0 };
  for await (const line of createInterface(child.stdout)) {
    const { saved, notice, ...fact } = JSON.parse(line);
    if (saved) seen.edits.push(saved);
    if (notice) seen.notices.push(notice);
    if (fact.killMe) setTimeout(() => child.kill('SIGKILL'), plan.fault.delayMs);
    if (fact.killedWorker) seen.struckIn = seen.phase;
    Object.assign(seen, fact);
  }
  const [status, signal] = await closed;
  if (signal === 'SIGKILL') return { ...seen, struckIn: seen.phase, isDead: true };
  expect([status, signal], 'how the victim ended').toEqual([0, null]);
  return seen;
}

/** The next start: it is asked for nothing, and must finish whatever was left. */
async function restart({ places, hearing }, { isDead, notices }, checkFirst) {
  const next = open(places, HEARING[hearing].spawn);
  expectSoundDatabases(next);
  const { library } = next;
  const meetings = () => library.meetings.list().map(({ id }) => library.meeting(id));
  const unfinished = () => library.jobs.list().filter(({ task }) => task.work !== 'polish');
  checkFirst(meetings(), isDead ? [] : unfinished());

  next.resume();
  await next.queue.idle();
  const finished = meetings();
  expect([...notices.filter(({ level }) => level === 'error'), ...next.notices]).toEqual([]);
  expect([unfinished(), finished.filter(({ state }) => state !== 'ready')]).toEqual([[], []]);
  await next.close();
  expectSoundDatabases(open(places));
  return finished;
}

async function checkMigration(plan, seen) {
  const released = RELEASED_MEETINGS.map(({ id, title, userNotes, segments, items }) => ({
    id,
    title,
    userNotes,
    segments,
    items,
  }));
  await restart(plan, seen, (meetings) => expect(meetings).toMatchObject(released));
  const backups = readdirSync(join(plan.places.home, 'backups'));
  expect(backups.filter((name) => name !== 'daily.sqlite')).toEqual(['format-5.sqlite']);
}

async function checkMeeting(plan, seen) {
  const { work, places, vault } = plan;
  const { lines, audio } = HEARING[plan.hearing];
  const [meeting, ...others] = await restart(plan, seen, (meetings, leftByTheLiving) => {
    for (const found of meetings) expectTrueCoverage(found, lines);
    // Losing a worker needs no restart.
    expect(leftByTheLiving).toEqual([]);
  });
  expect(others).toEqual([]);
  // A meeting that the victim never confirmed may be there or not.
  if (seen.meetingId) expect(meeting?.id).toBe(seen.meetingId);
  if (!meeting) return 0;
  expectTrueCoverage(meeting, lines);
  expectEdits(meeting, seen.edits);
  if (work === 'export') return (expectOneCopy(vault, meeting), 0);

  const sources = await audio();
  const lostMs = (work === 'record' ? seen.offeredMs : sources.mix.length / 16) - meeting.durationMs;
  expect(lostMs, 'audio lost, in ms').toBeLessThanOrEqual(work === 'record' && seen.isDead ? 1000 : 0);
  if (meeting.durationMs > 0) expectAudio(places.home, meeting, sources);
  if (work === 'download') {
    const [model, ...rest] = readdirSync(places.modelFolder).filter((name) => !name.startsWith('.'));
    const hash = createHash('sha256')
      .update(readFileSync(join(places.modelFolder, model)))
      .digest('hex');
    // The first round of all is the one with no fault.
    expect([hash, rest]).toEqual([(modelHash ??= hash), []]);
  }
  return lostMs;
}

const CHECKS = {
  migrate: checkMigration,
  save: ({ vault }, seen) => expectWholeFiles(vault, RELEASED_MEETINGS, seen),
};

/** One piece of work with at most one kill, then a restart, then every check. */
export async function playRound(work, hearing, fault) {
  const plan = { ...(await prepare(work, hearing)), fault };
  const seen = await run(plan);
  const lostMs = await (CHECKS[work] ?? checkMeeting)(plan, seen);
  return { ...seen, lostMs: lostMs ?? 0 };
}
