import { PACKAGE_ROOT } from '../src/main/paths.ts';
import type { Screen } from '../tests/e2e/support/machine.ts';
import type { Profile } from '../tests/e2e/support/profile.ts';
import { open, usableMs } from './app-launch.ts';
import { word } from './formats-meetings.ts';
import type { Row } from './report.ts';

/** Each is done once, in this order, so every figure is that of a first time. See `probes.step`. */
const STEPS: [work: string, action: [selector: string, typed?: string], result: string][] = [
  ['open a meeting', ['.meeting-row'], '.line-text'],
  ['tick a task', ['.item > input'], '.item[data-done]'],
  ['open the next meeting', ['.meeting-row:not([aria-current=page])'], '.notes:not(:has([data-done])) .item'],
  ['search for the commonest word', ['#search', word(1)], '.hit-match'],
  ['jump to a match', ['.hit-match:last-child'], '.line[aria-current=true]'],
  [
    'open Tasks, with 10,000 of them',
    ['.ask-links button:last-child'],
    '.main input[type=checkbox]:not(.item > *)',
  ],
  ['open Settings', ['.sidebar-foot button:last-child'], '.setting'],
];

/** From the click or keystroke to the paint of its result, in the app on a large library. */
export async function featureRows(screen: Screen, profile: Profile): Promise<Row[]> {
  const running = await open(screen, profile, PACKAGE_ROOT);
  const row = (work: string, ms: number): Row => ({
    work: `In the app: ${work}`,
    jiyao: `${Math.round(ms)} ms`,
  });
  try {
    const rows = [row('launch with that library', await usableMs(running))];
    for (const [work, ...step] of STEPS)
      rows.push(row(work, await running.page.evaluate(`probes.step(...${JSON.stringify(step)})`)));
    return rows;
  } finally {
    await running.quit();
  }
}
