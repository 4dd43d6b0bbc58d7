import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { parse } from '../src/main/agent/intent/parse.ts';
import { createAssistant, type Assistant } from '../src/main/assistant.ts';
import type { LanguageModel } from '../src/main/engines/language-model.ts';
import { storeTranscript } from '../src/main/jobs/store-transcript.ts';
import { Intent } from '../src/shared/ask.ts';
import { character, generatedMeeting, word } from './formats-meetings.ts';
import { percentile, type Row } from './report.ts';

const MEETINGS = 1000;
const TURNS = 40;
/** Labelled questions, as JSON lines. They lie beside the checkout, and no classifier is trained on them. */
const QUESTIONS =
  process.env.JIYAO_QUESTIONS ?? join(import.meta.dirname, '../../shared/data/ask/questions.jsonl');

const Labelled = z.object({ text: z.string(), previous: z.string().optional(), intent: Intent });
const ms = (value: number): string => `${value.toFixed(value < 10 ? 1 : 0)} ms`;

function intentRows(): Row[] {
  if (!existsSync(QUESTIONS))
    return [{ work: 'Intents', jiyao: 'not measured: set JIYAO_QUESTIONS to a file of labelled questions' }];
  const questions = readFileSync(QUESTIONS, 'utf8')
    .trim()
    .split('\n')
    .map((line) => Labelled.parse(JSON.parse(line)));
  const setting = { today: '2027-01-01', people: [] };
  const results = questions.map(({ text, previous, intent }) => {
    const before = previous ? parse(previous, setting) : undefined;
    const start = performance.now();
    const read = parse(text, { ...setting, previous: before }).intent;
    return {
      time: performance.now() - start,
      isRight: read === intent,
      isWrongAction: read !== intent && read !== 'unclear',
    };
  });
  const share = (field: 'isRight' | 'isWrongAction'): number =>
    results.filter((result) => result[field]).length / results.length;
  const times = results.map(({ time }) => time);
  return [
    {
      work: `Intent accuracy, ${results.length} questions`,
      jiyao: share('isRight').toFixed(3),
      target: 'at least 0.90',
      met: share('isRight') >= 0.9,
    },
    {
      work: 'Wrong actions',
      jiyao: share('isWrongAction').toFixed(3),
      target: 'at most 0.03',
      met: share('isWrongAction') <= 0.03,
    },
    {
      work: 'Read a question: median and P95',
      jiyao: `${ms(percentile(times, 0.5))} and ${ms(percentile(times, 0.95))}`,
      target: 'under 5 ms',
      met: percentile(times, 0.95) < 5,
    },
  ];
}

const RANKS = [20, 100, 500, 2500, 15_000];
const KINDS: Record<string, string[]> = {
  search: RANKS.flatMap((rank) => [
    `who mentioned ${word(rank)}`,
    `what did Ana say about ${word(rank + 1)} ${word(17)}`,
    `find where we talked about ${word(rank + 2)} ${word(rank + 3)} ${word(18)} in March 2025`,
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

async function libraryRows(assistant: Assistant): Promise<Row[]> {
  for (let seed = 0; seed < MEETINGS; seed++) {
    const meeting = generatedMeeting(seed, 1, seed % 2 ? 'zh' : 'en');
    storeTranscript(assistant.library, meeting, meeting);
  }
  (await assistant.agent()).warmUp();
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

/** Tokens are counted by the installed model's own tokenizer. Nothing is generated. */
async function promptRow(assistant: Assistant): Promise<Row> {
  const work = `Prompt at turn ${TURNS}, against the whole conversation`;
  const real = await assistant.languageModel({ language: 'en', download: false });
  if (!real) return { work, jiyao: 'not measured: no language model is installed' };
  let prompt = '';
  const silent: LanguageModel = {
    ...real,
    generate: async ({ messages }) => ({
      text: '',
      complete: Boolean((prompt = messages.map(({ content }) => content).join('\n'))),
    }),
  };
  assistant.languageModel = async () => silent;
  const agent = await assistant.agent();
  const instruction = 'From now on only show what concerns Ana';
  const searches = Array.from({ length: TURNS - 2 }, (_, turn) => `who mentioned ${word(300 + turn)}`);
  agent.clear();
  for (const text of [instruction, ...searches, `and what about ${word(400)}?`]) {
    await agent.ask({ text, meetingId: null }).finished;
    await new Promise(setImmediate);
  }
  const whole = agent
    .history()
    .map(({ question, text }) => `${question}\n${text}`)
    .join('\n');
  const [sent, all] = [await real.countTokens(prompt), await real.countTokens(whole)];
  const holds = prompt.includes(instruction);
  return {
    work,
    jiyao: `${sent} of ${all} tokens (${Math.round(100 - (100 * sent) / all)}% fewer); turn 1 ${holds ? 'holds' : 'is lost'}`,
    target: 'at least 60% fewer',
    met: holds && sent <= 0.4 * all,
  };
}

export default async function ask(): Promise<Row[]> {
  const home = mkdtempSync(join(tmpdir(), 'jiyao-bench-'));
  const assistant = createAssistant({ home });
  assistant.settings.update({ myName: 'Ana Ruiz' });
  try {
    return [...intentRows(), ...(await libraryRows(assistant)), await promptRow(assistant)];
  } finally {
    await assistant.close();
    rmSync(home, { recursive: true, force: true });
  }
}
