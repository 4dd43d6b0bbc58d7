import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { summaryTask } from '../src/main/agent/clipboard/errand.ts';
import { createAssistant, type Assistant } from '../src/main/assistant.ts';
import { defaultThreads } from '../src/main/engines/speech-engine.ts';
import { PACKAGE_ROOT, resourcePath } from '../src/main/paths.ts';
import type { TextSummary } from '../src/shared/activity.ts';
import { HOTKEYS } from '../tests/e2e/support/desktop-app.ts';
import { noDesktop, Screen } from '../tests/e2e/support/machine.ts';
import { Profile } from '../tests/e2e/support/profile.ts';
import { open, timing } from './app-launch.ts';
import { percentile, type Row } from './report.ts';

const WORDS = 500;
const PRESSES = 5;
const CHINESE = '经过讨论，公司决定在三月切换到新的支付系统。目前最大的风险是两家银行的接口还没有通过联调。';
const SPOKEN = readFileSync(resourcePath('samples', 'planning-meeting.vtt'), 'utf8').match(
  /(?<=<v \w+>).+/g,
)!;

/** Numbered from `first`, because a repeated sentence is read only once, and a repeated prompt is cached. */
function textOf(sentences: string[], isEnough: (text: string) => boolean, first = 0): string {
  let text = '';
  for (let i = first; !isEnough(text); i++) text += `${i} ${sentences[i % sentences.length]}\n`;
  return text;
}
const prose = (run: number): string => textOf(SPOKEN, (text) => text.split(/\s/).length >= WORDS, 101 * run);

/** From the request to the first change that `isShown`. */
async function timeTo(
  assistant: Assistant,
  text: string,
  notesModel: string | undefined,
  isShown: (summary: TextSummary) => boolean,
): Promise<number> {
  const [agent, stop] = [await assistant.agent(), new AbortController()];
  const start = performance.now();
  let shownAt = Number.NaN;
  const summarized = agent.summarize({
    text,
    signal: stop.signal,
    findModel: (language) => assistant.languageModel({ notesModel, language, download: false }),
    onChange(summary) {
      if (!isShown(summary) || stop.signal.aborted) return;
      shownAt = performance.now();
      stop.abort();
    },
  });
  await summarized.catch((error: unknown) => stop.signal.aborted || Promise.reject(error));
  return shownAt - start;
}

async function coreRows(assistant: Assistant): Promise<Row[]> {
  const texts = {
    '500 English words, first use': prose(0),
    '850 Chinese characters, first use': textOf(CHINESE.split(/(?<=。)/), ({ length }) => length >= 850),
    '1.9 million characters': textOf(SPOKEN, ({ length }) => length >= 1_900_000),
  };
  const rows: Row[] = [];
  for (const [name, text] of Object.entries(texts)) {
    const ms = await timeTo(assistant, text, 'none', ({ keySentences }) => keySentences.length > 0);
    rows.push({ work: `Key sentences of ${name}, in the core`, jiyao: `${Math.round(ms)} ms` });
  }
  return rows;
}

/** The first run of each side starts its process and loads the model. */
async function firstTokenRows(assistant: Assistant): Promise<Row[]> {
  const model = assistant.models.find('notes', {
    choice: assistant.settings.get().notesModel,
    language: 'en',
  });
  if (!model)
    return [{ work: "The model's first token", jiyao: 'not measured: no language model is installed' }];
  const texts = [1, 2, 3, 4].map(prose);
  const ours: number[] = [];
  for (const text of texts)
    ours.push(await timeTo(assistant, text, model.path, (summary) => summary.text !== ''));
  assistant.engines.close();

  const prompts = texts.map((text) => `${text}\n${summaryTask('en')}`);
  const peer = fork(new URL('./clipboard-peer.ts', import.meta.url), [
    model.path,
    String(defaultThreads()),
    ...prompts,
  ]);
  const bare = z.array(z.number()).parse((await once(peer, 'message'))[0]);
  const row = (when: string, pick: (times: number[]) => number): Row => ({
    work: `First token of a summary of ${WORDS} words by ${model.name}, ${when}`,
    jiyao: `${(pick(ours) / 1000).toFixed(1)} s`,
    peer: `a bare node-llama-cpp call on the whole text: ${(pick(bare) / 1000).toFixed(1)} s`,
    target: 'no later',
    met: pick(ours) <= pick(bare),
  });
  return [
    row('with loading', (times) => times[0]!),
    row('loaded, median of 3', (times) => percentile(times.slice(1), 0.5)),
  ];
}

/** The wall-clock time of the frame that first shows the text that begins with this number. */
const paintedAt = (first: number): string => `new Promise((resolve) => {
  const shows = () => [...document.querySelectorAll('.key-sentences li')].some((line) => parseInt(line.textContent) >= ${first});
  const look = () => shows() ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look);
  requestAnimationFrame(look);
})`;
/** The main page opens the window and draws into it, so the first frame is watched from there. */
const WATCH_FIRST_PAINT = `{
  const { open } = window;
  globalThis.painted = new Promise((resolve) => {
    window.open = (...args) => {
      const opened = open(...args);
      const shows = () => opened.document.styleSheets.length && opened.document.querySelector('.key-sentences li');
      const look = () => shows() ? setTimeout(() => resolve(Date.now())) : opened.requestAnimationFrame(look);
      look();
      return opened;
    };
  });
}; 0`;

export async function screenRows(): Promise<Row[]> {
  if (noDesktop) return [{ work: 'Key sentences on screen', jiyao: `skipped: ${noDesktop}` }];
  const [screen, profile] = await Promise.all([Screen.open(), Profile.create()]);
  const { page, quit } = await open(screen, profile, PACKAGE_ROOT).catch((error: unknown) => {
    screen.close();
    profile.remove();
    throw error;
  });
  async function press(run: number): Promise<number> {
    await screen.copy(prose(run));
    // A sooner press would be taken for a held key.
    await sleep(1000);
    const pressedAt = Date.now();
    screen.xdotool('key', '--delay', '0', HOTKEYS.summarize);
    return pressedAt;
  }
  try {
    await page.evaluate(WATCH_FIRST_PAINT);
    const firstPress = await press(0);
    await sleep(2000);
    const summary = page
      .context()
      .pages()
      .find((other) => other !== page)!;
    const first = (await page.evaluate<number>('painted')) - firstPress;
    const later: number[] = [];
    for (let run = 1; run <= PRESSES; run++) {
      await summary.evaluate(`void (globalThis.painted = ${paintedAt(101 * run)})`);
      const pressedAt = await press(run);
      later.push((await summary.evaluate<number>('painted')) - pressedAt);
    }
    return [
      timing(`Hotkey to the key sentences of ${WORDS} words on screen, in a new window`, [first], 0.5, 100),
      timing('The same in a window that exists, median', later, 0.5, 100),
    ];
  } finally {
    await quit();
    screen.close();
    profile.remove();
  }
}

export default async function clipboard(): Promise<Row[]> {
  const assistant = createAssistant();
  try {
    return [...(await coreRows(assistant)), ...(await screenRows()), ...(await firstTokenRows(assistant))];
  } finally {
    await assistant.close();
  }
}
