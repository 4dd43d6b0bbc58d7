// Each seed is one kill. `npm run test:faults` plays 200, and FAULT_SEEDS=41 or FAULT_SEEDS=1-50 chooses others.
import { createHash } from 'node:crypto';
import { afterAll, beforeAll, test } from 'vitest';
import { loadWhisper } from '../support/assistant.ts';
import { playRound } from './round.ts';

const PHASES = [
  { phase: 'recording', work: 'record', hasWorkers: true, hearsSpeech: true },
  { phase: 'finishing', work: 'record', hasWorkers: true, hearsSpeech: true },
  { phase: 'compressing', work: 'record', hasWorkers: true },
  { phase: 'importing', work: 'import', hasWorkers: true, hearsSpeech: true },
  { phase: 'migrating', work: 'migrate' },
  // A download happens in its worker, whose reports are its only steps here.
  { phase: 'downloading', work: 'download', hasWorkers: true, stepMs: 150 },
  { phase: 'exporting', work: 'export' },
  // These are over before a kill from outside would arrive.
  { phase: 'saving one', work: 'save', isBrief: true },
  { phase: 'saving all', work: 'save', isBrief: true },
];
const isLong = import.meta.env.MODE === 'long';
const [first, last = first] = (process.env.FAULT_SEEDS ?? (isLong ? '1-200' : `1-${PHASES.length}`))
  .split('-')
  .map(Number);

function draw(seed) {
  const chance = (name) => createHash('sha256').update(`${seed} ${name}`).digest().readUInt32BE() / 2 ** 32;
  const { phase, work, hasWorkers, hearsSpeech, stepMs, isBrief } = PHASES[seed % PHASES.length];
  return {
    seed,
    phase,
    work,
    target: hasWorkers && chance('target') < 0.3 ? 'worker' : 'app',
    hearing: hearsSpeech && seed > PHASES.length && chance('hearing') < 0.2 ? 'whisper' : 'tones',
    share: chance('share'),
    delayMs: isBrief || (!stepMs && chance('when') < 0.6) ? 0 : Math.ceil(chance('delay') * (stepMs ?? 20)),
  };
}

/** How many steps each phase has, from a run without a fault. */
const stepCounts = new Map();
const kills = [];

beforeAll(loadWhisper);

test.for(Array.from({ length: last - first + 1 }, (_, at) => draw(first + at)))(
  'seed $seed: the $target is killed while $phase, hearing $hearing',
  { timeout: 300_000 },
  async ({ phase, work, target, hearing, share, delayMs }) => {
    const key = `${work} ${hearing}`;
    if (!stepCounts.has(key)) stepCounts.set(key, (await playRound(work, hearing)).steps);
    // Runs differ a little, so a kill that comes after the phase has ended is tried again, earlier.
    for (let step = Math.floor(share * stepCounts.get(key)[phase]), tries = 0; tries < 10; tries++) {
      const fault = { phase, target, step, delayMs: tries === 0 ? delayMs : 0 };
      const { struckIn, killedWorker, lostMs, edits } = await playRound(work, hearing, fault);
      if (struckIn === phase) return void kills.push({ phase, hearing, killedWorker, lostMs, edits });
      step = Math.floor(step * 0.9);
    }
    throw new Error('No kill came within the phase.');
  },
);

/** The table in docs/reliability.md. */
afterAll(() => {
  if (!isLong) return;
  const row = (name, rounds) => [
    name[0].toUpperCase() + name.slice(1),
    rounds.filter(({ killedWorker }) => !killedWorker).length,
    rounds.filter(({ killedWorker }) => killedWorker).length,
    rounds.filter(({ hearing }) => hearing === 'whisper').length,
    rounds.reduce((sum, { edits }) => sum + edits.length, 0),
    `${Math.max(0, ...rounds.map(({ lostMs }) => lostMs)) / 1000} s`,
  ];
  const of = (phase) => kills.filter((kill) => kill.phase === phase);
  const head = [
    'Phase',
    'App killed',
    'Worker killed',
    'Of these, on Whisper',
    'Edits confirmed',
    'Most audio lost',
  ];
  const rows = [
    head,
    head.map(() => '---'),
    ...PHASES.map(({ phase }) => row(phase, of(phase))),
    row('all', kills),
  ];
  console.log(rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
});
