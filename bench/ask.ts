import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parse } from '../src/main/agent/intent/parse.ts';
import { createAssistant, type Assistant } from '../src/main/assistant.ts';
import type { LanguageModel } from '../src/main/engines/language-model.ts';
import { Intent } from '../src/shared/ask.ts';
import { Profile } from '../tests/e2e/support/profile.ts';
import { coreRows, fill, ms, paintRows } from './ask-library.ts';
import { word } from './formats-meetings.ts';
import { percentile, type Row } from './report.ts';

const TURNS = 40;
/** Labelled questions, as JSON lines. They lie beside the checkout, and no classifier is trained on them. */
const QUESTIONS =
  process.env.JIYAO_QUESTIONS ?? join(import.meta.dirname, '../../shared/data/ask/questions.jsonl');

const Labelled = z.object({ text: z.string(), previous: z.string().optional(), intent: Intent });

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
  const profile = await Profile.create();
  profile.set({ myName: 'Ana Ruiz', notesModel: null });
  const assistant = createAssistant({ home: profile.home });
  try {
    fill(assistant);
    const rows = [...intentRows(), ...(await coreRows(assistant)), await promptRow(assistant)];
    (await assistant.agent()).clear();
    await assistant.close();
    return [...rows, ...(await paintRows(profile))];
  } finally {
    await assistant.close();
    profile.remove();
  }
}
