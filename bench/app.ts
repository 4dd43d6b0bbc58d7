import { PACKAGE_ROOT } from '../src/main/paths.ts';
import { HOTKEYS } from '../tests/e2e/support/desktop-app.ts';
import { longTranscript } from '../tests/e2e/support/long-transcript.ts';
import { noDesktop, Screen } from '../tests/e2e/support/machine.ts';
import { Profile } from '../tests/e2e/support/profile.ts';
import { testModel } from '../tests/support/models.ts';
import { emptyApp, open, timing, usableMs } from './app-launch.ts';
import { percentile, type Row } from './report.ts';

const RUNS = 5;
const FRAME_MS = 1000 / 60;
const SCROLL = { frames: 600, pixels: 50 };
const TYPED = 'Ask the payment provider about their limits before the launch, and tell the team. '.repeat(2);

async function emptyAppMs(screen: Screen, profile: Profile): Promise<number> {
  const entry = emptyApp(profile);
  const times: number[] = [];
  while (times.length < 3) {
    const running = await open(screen, profile, entry);
    times.push(await usableMs(running).finally(running.quit));
  }
  return percentile(times, 0.5);
}

/** Each run is a fresh process, so every figure is that of a first time. */
async function firstTimes(screen: Screen, profile: Profile): Promise<Row[]> {
  const launches: number[] = [];
  const opens: number[] = [];
  const hotkeys: number[] = [];
  let frames: number[] = [];
  for (let run = 1; run <= RUNS; run++) {
    const running = await open(screen, profile, PACKAGE_ROOT);
    const { page, quit } = running;
    launches.push(await usableMs(running));
    opens.push(await page.evaluate<number>(`probes.step(['.meeting-row'], '.line-text')`));
    if (run === RUNS)
      frames = await page.evaluate(`probes.scrollFrameMs(${SCROLL.frames}, ${SCROLL.pixels})`);

    await page.evaluate('void (probes.capturing = probes.capturingAt())');
    const pressedAt = Date.now();
    screen.xdotool('key', '--delay', '0', HOTKEYS.record);
    hotkeys.push((await page.evaluate<number>('probes.capturing')) - pressedAt);
    await quit();
    await profile.jiyao('delete', (await profile.meetings())[0]!.id);
  }
  const dropped = frames.reduce((sum, ms) => sum + Math.max(0, Math.round(ms / FRAME_MS) - 1), 0);
  return [
    {
      ...timing('Launch to a usable window, median', launches, 0.5, 1000),
      peer: `an empty Electron window: ${Math.round(await emptyAppMs(screen, profile))} ms`,
    },
    timing('Hotkey to capturing, median', hotkeys, 0.5, 300),
    timing('Open a meeting of 10,000 segments, median', opens, 0.5, 200),
    {
      work: `Scroll it at ${SCROLL.pixels * 60} pixels a second`,
      jiyao: `${dropped} dropped in ${SCROLL.frames} frames`,
      target: 'none',
      met: dropped === 0,
    },
  ];
}

async function typing(screen: Screen, profile: Profile): Promise<Row> {
  const { page, quit } = await open(screen, profile, PACKAGE_ROOT, await profile.microphone());
  screen.xdotool('key', HOTKEYS.record);
  await page.locator('li.line').first().waitFor({ timeout: 60_000 });
  await page
    .getByRole('textbox', { name: 'My notes' })
    .pressSequentially(TYPED, { delay: 100, timeout: 60_000 });
  const delays = await page.evaluate<number[]>('probes.keyToPaintMs');
  await quit();
  return timing('Key to paint while both models run, 95th percentile', delays, 0.95, 50);
}

export default async function benchApp(): Promise<Row[]> {
  if (noDesktop) return [{ work: 'The desktop app', jiyao: `skipped: ${noDesktop}` }];
  const [screen, profile] = await Promise.all([Screen.open(), Profile.create()]);
  try {
    await profile.import(profile.file('long.vtt', longTranscript(10_000)), '--date', '2024-05-06');
    profile.useModels((await testModel('speech')).id, (await testModel('notes')).id);
    profile.set({ systemAudio: false });
    return [...(await firstTimes(screen, profile)), await typing(screen, profile)];
  } finally {
    screen.close();
    profile.remove();
  }
}
