import { setTimeout as sleep } from 'node:timers/promises';
import { PACKAGE_ROOT } from '../src/main/paths.ts';
import { HOTKEYS } from '../tests/e2e/support/desktop-app.ts';
import type { Screen } from '../tests/e2e/support/machine.ts';
import { fakeMicrophone, Profile } from '../tests/e2e/support/profile.ts';
import { testModel } from '../tests/support/models.ts';
import { emptyApp, startElectron } from './app-launch.ts';
import { family, ofThreads, readProc } from './processes.ts';
import { sum, type Row } from './report.ts';

const LIMIT_MB = 300;
/** A bare Electron window is not at zero either. */
const LIMIT_CPU_SHARE = 0.002;
const MEETING_MS = 13_000;
const WATCH_MS = 5000;
/** V8 gives back what it no longer needs about a minute after the last work. */
const REST_MS = 75_000;
const COPIED =
  'The office moves to Lisbon in March. Pack your desk by Friday. Movers come on Monday. '.repeat(12);
/** The waits before unloading are minutes long. In the main process, each of them passes 20 times as fast. */
const HURRY = `const { setTimeout: wait } = globalThis;
  const hurried = (run, ms, ...rest) => wait(run, ms >= 30000 && ms <= 600000 ? ms / 20 : ms, ...rest);
  globalThis.setTimeout = Object.assign(hurried, wait);`;

const workers = (pid: number): number =>
  family(pid).filter((member) => readProc(`${member}/cmdline`).includes('node.mojom.NodeService')).length;

/** Proportional set size: memory that several processes share counts once. */
const megabytes = (pid: number): number =>
  Math.round(
    (sum(
      family(pid).map((member) => Number(/^Pss: +(\d+)/m.exec(readProc(`${member}/smaps_rollup`))?.[1] ?? 0)),
    ) *
      1024) /
      1e6,
  );

async function cpuShare(pid: number): Promise<number> {
  const spentMs = (): number =>
    sum(family(pid).flatMap((member) => ofThreads(member, 'schedstat').map((line) => parseInt(line) || 0))) /
    1e6;
  const before = spentMs();
  await sleep(WATCH_MS);
  return Math.max(0, spentMs() - before) / WATCH_MS;
}

async function emptyAppMegabytes(screen: Screen, profile: Profile): Promise<number> {
  const { pid, quit } = startElectron(screen, profile, [emptyApp(profile)]);
  await sleep(2500);
  const figure = megabytes(pid);
  await quit();
  return figure;
}

export interface Resting {
  /** Waits for what remains of the rest, measures, and quits. */
  rows(): Promise<Row[]>;
}

/**
 * Records a meeting and summarizes the clipboard with real models, then leaves the app in the tray. No debugger is
 * attached: it would keep the page awake. Start no other Electron meanwhile, since it would share the memory.
 */
export async function putToRest(screen: Screen): Promise<Resting> {
  const profile = await Profile.create();
  profile.useModels((await testModel('speech')).id, (await testModel('notes')).id);
  profile.set({ systemAudio: false });
  const peer = `an empty Electron window: ${await emptyAppMegabytes(screen, profile)} MB`;
  const microphone = fakeMicrophone(await profile.microphone());
  const { pid, quit } = startElectron(screen, profile, [
    '--require',
    profile.file('hurry.cjs', HURRY),
    PACKAGE_ROOT,
    ...microphone,
  ]);

  await Promise.all([sleep(3000), screen.copy(COPIED)]);
  screen.xdotool('key', 'ctrl+w', HOTKEYS.record);
  await sleep(MEETING_MS);
  screen.xdotool('key', HOTKEYS.record, HOTKEYS.summarize);
  await sleep(3000);
  const busy = { workers: workers(pid), megabytes: megabytes(pid) };
  screen.xdotool('key', 'Escape');
  const rested = sleep(REST_MS);

  async function rows(): Promise<Row[]> {
    await rested;
    const [share, figure, left] = [await cpuShare(pid), megabytes(pid), workers(pid)];
    await quit();
    profile.remove();
    return [
      {
        work: 'Idle in the tray after a meeting and a summary: all processes, PSS',
        jiyao: `${figure} MB (at work: ${busy.megabytes} MB)`,
        peer,
        target: `${LIMIT_MB} MB`,
        met: figure < LIMIT_MB,
      },
      {
        work: 'Workers left then',
        jiyao: `${left} of ${busy.workers}`,
        target: 'none',
        met: busy.workers > 0 && left === 0,
      },
      {
        work: 'CPU use then',
        jiyao: `${(share * 100).toFixed(2)}% of a core`,
        target: `under ${LIMIT_CPU_SHARE * 100}%`,
        met: share < LIMIT_CPU_SHARE,
      },
    ];
  }
  return { rows };
}
