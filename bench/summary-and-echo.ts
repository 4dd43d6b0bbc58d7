import { readFileSync } from 'node:fs';
import { createAssistant } from '../src/main/assistant.ts';
import { forkChild } from '../src/main/engines/child.ts';
import { MediaEngine } from '../src/main/engines/media-engine.ts';
import { resourcePath } from '../src/main/paths.ts';
import { EchoCanceller } from '../src/main/speech/echo.ts';
import { concat } from '../src/main/speech/pcm.ts';
import { toMs, toSamples } from '../src/shared/audio.ts';
import type { Row } from './report.ts';

const CHINESE = '经过讨论，公司决定在三月切换到新的支付系统。目前最大的风险是两家银行的接口还没有通过联调。';

/** Numbered, because a repeated sentence is read only once. */
function textOf(sentences: string[], characters: number): string {
  let text = '';
  for (let i = 0; text.length < characters; i++) text += `${i} ${sentences[i % sentences.length]}\n`;
  return text;
}

async function keySentencesMs(text: string): Promise<number> {
  const assistant = createAssistant();
  const agent = await assistant.agent();
  const start = performance.now();
  let shownAt = 0;
  await agent.summarize({
    text,
    signal: new AbortController().signal,
    findModel: async () => null,
    onChange: () => (shownAt ||= performance.now()),
  });
  await assistant.close();
  return Math.round(shownAt - start);
}

async function echoLoad(): Promise<Row> {
  const media = new MediaEngine(forkChild);
  const far = concat(await Array.fromAsync(media.decode(resourcePath('samples', 'planning-meeting.opus'))));
  media.close();
  const mic = far.map((_, i) => (far[i - toSamples(40)] ?? 0) / 2);
  const [canceller, chunk, start] = [new EchoCanceller(), toSamples(100), performance.now()];
  for (let at = 0; at < far.length; at += chunk)
    canceller.process(mic.subarray(at, at + chunk), far.subarray(at, at + chunk));
  const share = (performance.now() - start) / toMs(far.length);
  return {
    work: 'Echo cancellation while the far side talks',
    jiyao: `${(share * 100).toFixed(1)}% of one core`,
  };
}

export default async function run(): Promise<Row[]> {
  const english = readFileSync(resourcePath('samples', 'planning-meeting.vtt'), 'utf8').match(
    /(?<=<v \w+>).+/g,
  )!;
  const rows: Row[] = [];
  for (const [name, text] of [
    ['500 English words, first use', textOf(english, 2800)],
    ['850 Chinese characters, first use', textOf(CHINESE.split(/(?<=。)/), 850)],
  ] as const) {
    const ms = await keySentencesMs(text);
    rows.push({ work: `Key sentences of ${name}`, jiyao: `${ms} ms`, target: '100 ms', met: ms <= 100 });
  }
  rows.push({
    work: 'Key sentences of 1.9 million characters',
    jiyao: `${await keySentencesMs(textOf(english, 1_900_000))} ms`,
  });
  return [...rows, await echoLoad()];
}
