import { z } from 'zod';
import type { Intent } from '../../shared/ask.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import { coverage } from '../notes/text/terms.ts';
import { buildPrompt } from './budget.ts';
import { SURE, type Guess } from './intent/classifier.ts';
import type { Tool } from './tools/tool.ts';

/** Where the rules cannot decide, a model answers one small question at a time, and only about the user's own words. */
export interface Adviser {
  model: LanguageModel;
  question: string;
  signal: AbortSignal;
}

const ANSWER_TOKENS = 24;
const system = 'You route questions about recorded meetings. Answer with only what is asked for.';

/** What a model may take a question for. None of these changes anything. */
const MEANINGS: Partial<Record<Intent, string>> = {
  search: 'find a fact or something that was said in a meeting',
  list_items: 'list tasks, decisions, risks, requirements or open questions',
  summarize: 'tell what one meeting was about',
  stats: 'count meetings, hours or talk time',
  compare: 'tell how two meetings differ',
  report: 'write a report on a week or a month',
  draft: 'write an email or a document',
  unclear: 'not about meetings, or too vague',
};

async function fill({ model, signal }: Adviser, task: string, field: string): Promise<string> {
  const { messages } = await buildPrompt(model, { language: 'en', system, task }, ANSWER_TOKENS);
  const { text } = await model.generate({
    messages,
    field,
    maxTokens: ANSWER_TOKENS,
    urgency: 'question',
    signal,
  });
  return /:\s*"([^"]*)"/.exec(text)?.[1]?.trim() ?? '';
}

/** How likely each option is. A server that gives no probabilities names one. */
async function weigh(adviser: Adviser, ask: string, options: Record<string, string>): Promise<number[]> {
  const { model, question, signal } = adviser;
  const names = Object.keys(options);
  const listed = Object.entries(options).map(([name, meaning]) => (meaning ? `${name}: ${meaning}` : name));
  const task = [
    ...listed,
    '',
    `${ask} Answer with one of: ${names.join(', ')}.`,
    `Request: ${question}`,
  ].join('\n');
  const { messages } = await buildPrompt(model, { language: 'en', system, task }, ANSWER_TOKENS);
  const odds = await model.weigh?.({ messages, options: names, urgency: 'question', signal });
  const answer = odds ? '' : await fill(adviser, task, 'answer');
  return odds ?? names.map((name) => (name === answer ? 0.9 : 0.1 / names.length));
}

/** The model's opinion counts together with the classifier's, so it settles a doubt and overrules nothing. */
export async function settleIntent(adviser: Adviser, guesses: Guess[]): Promise<Guess | undefined> {
  const open = guesses.filter(({ intent }, rank) => rank < 3 || intent === 'unclear');
  if (!MEANINGS[open[0]!.intent]) return undefined;
  const candidates = open.filter(({ intent }) => MEANINGS[intent]);
  const odds = await weigh(
    adviser,
    'Which kind is this request?',
    Object.fromEntries(candidates.map(({ intent }) => [intent, MEANINGS[intent]!])),
  );
  const joint = candidates.map(({ confidence }, at) => confidence * odds[at]!);
  const best = Math.max(...joint);
  const covered = candidates.reduce((sum, { confidence }) => sum + confidence, 0);
  const confidence = (covered * best) / joint.reduce((a, b) => a + b);
  return confidence >= SURE ? { intent: candidates[joint.indexOf(best)]!.intent, confidence } : undefined;
}

const Form = z.object({
  properties: z.record(
    z.string(),
    z.object({ description: z.string().optional(), enum: z.array(z.string()).optional() }),
  ),
});

/** Picks one of `tools` by its description, and fills those of its described arguments that `known` lacks. */
export async function pickTool(
  adviser: Adviser,
  tools: Tool[],
  known: Record<string, unknown>,
): Promise<{ tool: Tool; input: unknown } | undefined> {
  const descriptions = Object.fromEntries(tools.map(({ name, description }) => [name, description]));
  const odds = await weigh(adviser, 'Which tool answers this request?', {
    ...descriptions,
    none: 'No tool can answer it.',
  });
  const tool = tools[odds.findIndex((chance) => chance >= 0.5)];
  if (!tool) return undefined;
  const input = { ...known };
  for (const [field, { description, enum: values }] of Object.entries(
    Form.parse(z.toJSONSchema(tool.input)).properties,
  )) {
    if (!description || input[field] !== undefined) continue;
    if (values) {
      const chances = await weigh(
        adviser,
        `Choose ${description}.`,
        Object.fromEntries(values.map((value) => [value, ''])),
      );
      input[field] = values[chances.findIndex((chance) => chance >= SURE)];
    } else {
      const text = await fill(
        adviser,
        `Copy from this request ${description}, or write none.\nRequest: ${adviser.question}`,
        field,
      );
      if (coverage(text, adviser.question) === 1) input[field] = text;
    }
  }
  const parsed = tool.input.safeParse(input);
  return parsed.success ? { tool, input: parsed.data } : undefined;
}
