import { setTimeout as sleep } from 'node:timers/promises';
import type { Assistant } from '../src/main/assistant.ts';
import { storeTranscript } from '../src/main/jobs/store-transcript.ts';
import { PACKAGE_ROOT } from '../src/main/paths.ts';
import { noDesktop, Screen } from '../tests/e2e/support/machine.ts';
import type { Profile } from '../tests/e2e/support/profile.ts';
import { open, timing } from './app-launch.ts';
import { character, generatedMeeting, word } from './formats-meetings.ts';
import { percentile, type Row } from './report.ts';

const MEETINGS = 1000;

export const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

const RANKS = [20, 100, 500, 2500, 15_000];
const KINDS: Record<string, string[]> = {
  search: RANKS.flatMap((rank) => [
    `who mentioned ${word(rank)}`,
    `what did Ana say about ${word(rank + 1)} ${word(17)}`,
    `find where we talked about ${word(rank + 2)} ${word(rank + 3)} ${word(18)} in March 2025`,
    // Real words have synonyms to look for.
    `when do we launch the ${word(rank + 4)} website`,
    `谁提到了${character(rank % 3000)}${character(40)}`,
  ]),
  lists: [
    'what are my todos',
    'list all open tasks',
    'show every decision',
    "Bo's todos from June 2025",
    `decisions about ${word(20)}`,
    `tasks about ${word(900)}`,
    '张三有哪些待办',
    "what's overdue",
  ],
  statistics: [
    'how many meetings have I had',
    'how many hours of meetings in 2025',
    'who talks the most',
    'who spoke most in May 2025',
    'how many open todos per person',
    'what was my longest meeting',
    '站会平均多久',
    '一周哪天会最多',
  ],
  'other questions': [
    'summarize the last meeting',
    `summarize the meeting about ${word(700)}`,
    'what changed since the last sync',
    'monthly report for June 2025',
    'write a follow-up email',
    'agenda for the next meeting',
    'export the last meeting as PDF',
    'hmm',
  ],
};

/** From the question to its first blocks, as the window receives them. */
async function timeToAnswer(assistant: Assistant, text: string): Promise<number> {
  const agent = await assistant.agent();
  const start = performance.now();
  let shownAt = 0;
  const onChange = ({ blocks }: { blocks: unknown[] }): void =>
    void (shownAt ||= blocks.length > 0 ? performance.now() : 0);
  assistant.events.on('ask.changed', onChange);
  const { turn } = await agent.ask({ text, meetingId: null }, { notesModel: 'none' }).finished;
  assistant.events.off('ask.changed', onChange);
  if (turn.state !== 'done') throw new Error(`${text}: ${turn.text}`);
  return shownAt - start;
}

export function fill(assistant: Assistant): void {
  for (let seed = 0; seed < MEETINGS; seed++) {
    const meeting = generatedMeeting(seed, 1, seed % 2 ? 'zh' : 'en');
    storeTranscript(assistant.library, meeting, meeting);
  }
}

export async function coreRows(assistant: Assistant): Promise<Row[]> {
  (await assistant.agent()).warmUp({ isAboutToAsk: true });
  const rows: Row[] = [];
  for (const [kind, questions] of Object.entries(KINDS)) {
    const times: number[] = [];
    for (const text of [...questions, ...questions, ...questions])
      times.push(await timeToAnswer(assistant, text));
    const [slow, limit] = [percentile(times, 0.95), kind === 'other questions' ? 100 : 70];
    rows.push({
      work: `${MEETINGS} hour-long meetings, ${kind}, question to answer: median and P95 of ${times.length}`,
      jiyao: `${ms(percentile(times, 0.5))} and ${ms(slow)}`,
      target: `P95 under ${limit} ms`,
      met: slow < limit,
    });
  }
  return rows;
}

/** From the Enter key to the frame that shows the answer. */
const TO_PAINT = `new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
  const count = () => document.querySelectorAll('.ask-foot').length;
  const before = count();
  const look = () => count() > before ? setTimeout(() => resolve(performance.now() - timeStamp)) : requestAnimationFrame(look);
  requestAnimationFrame(look);
}, { once: true, capture: true }))`;

export async function paintRows(profile: Profile): Promise<Row[]> {
  const work = `${MEETINGS} hour-long meetings, Enter to the answer on screen`;
  if (noDesktop) return [{ work, jiyao: `skipped: ${noDesktop}` }];
  const screen = await Screen.open();
  const { page, quit } = await open(screen, profile, PACKAGE_ROOT).catch((error: unknown) => {
    screen.close();
    throw error;
  });
  const times: number[] = [];
  try {
    await page.locator('.ask-links button').first().click();
    for (const question of Object.values(KINDS).flat()) {
      await page.locator('.ask textarea').fill(question);
      await page.evaluate(`void (globalThis.toPaint = ${TO_PAINT})`);
      await sleep(200);
      await page.keyboard.press('Enter');
      times.push(await page.evaluate<number>('toPaint'));
    }
  } finally {
    await quit();
    screen.close();
  }
  return [timing(`${work}, median`, times, 0.5, 100), timing('The same, P95', times, 0.95, 100)];
}
