import { z } from 'zod';
import type { Intent } from '../../../shared/ask.ts';
import type { ChatMessage, LanguageModel } from '../../engines/language-model.ts';
import { coverage } from '../../notes/text/terms.ts';
import { buildPrompt, type PromptParts } from './budget.ts';
import { SURE, type Guess } from '../intent/classifier.ts';
import { fieldIn } from './prose.ts';
import type { Tool } from '../tools/tool.ts';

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

type Task = Pick<PromptParts, 'task' | 'examples'>;

async function messagesFor({ model }: Adviser, task: Task): Promise<ChatMessage[]> {
  return (await buildPrompt(model, { language: 'en', system, ...task }, ANSWER_TOKENS)).messages;
}

async function fill(adviser: Adviser, task: Task, field: string): Promise<string> {
  const { model, signal } = adviser;
  const messages = await messagesFor(adviser, task);
  const { text } = await model.generate({
    messages,
    field,
    maxTokens: ANSWER_TOKENS,
    urgency: 'question',
    signal,
  });
  return fieldIn(text);
}

/** How likely each option is. A server that gives no probabilities names one. */
async function weigh(adviser: Adviser, task: Task, options: string[]): Promise<number[]> {
  const { model, signal } = adviser;
  const messages = await messagesFor(adviser, task);
  const odds = await model.weigh?.({ messages, options, urgency: 'question', signal });
  const answer = odds ? '' : await fill(adviser, task, 'answer');
  return odds ?? options.map((option) => (option === answer ? 0.9 : 0.1 / options.length));
}

function choose(adviser: Adviser, ask: string, options: string[]): Promise<number[]> {
  const task = `${ask} Answer with one of: ${options.join(', ')}.\nRequest: ${adviser.question}`;
  return weigh(adviser, { task }, options);
}

/** The model's opinion counts together with the classifier's, so it settles a doubt and overrules nothing. */
export async function settleIntent(adviser: Adviser, guesses: Guess[]): Promise<Guess | undefined> {
  const open = guesses.filter(({ intent }, rank) => rank < 3 || intent === 'unclear');
  if (!MEANINGS[open[0]!.intent]) return undefined;
  const candidates = open.filter(({ intent }) => MEANINGS[intent]);
  const meanings = candidates.map(({ intent }) => `${intent}: ${MEANINGS[intent]}`).join('\n');
  const odds = await choose(
    adviser,
    `${meanings}\n\nWhich kind is this request?`,
    candidates.map(({ intent }) => intent),
  );
  const joint = candidates.map(({ confidence }, at) => confidence * odds[at]!);
  const best = Math.max(...joint);
  const covered = candidates.reduce((sum, { confidence }) => sum + confidence, 0);
  const confidence = (covered * best) / joint.reduce((a, b) => a + b);
  return confidence >= SURE ? { intent: candidates[joint.indexOf(best)]!.intent, confidence } : undefined;
}

const NO_TOOL = { name: 'none', description: 'No tool can answer it.', example: 'tell me a joke' };

const Form = z.object({
  properties: z.record(
    z.string(),
    z.object({ description: z.string().optional(), enum: z.array(z.string()).optional() }),
  ),
});

export interface Picked {
  tool: Tool;
  input: unknown;
}

/** Picks one of `tools` by its description, and fills those of its described arguments that `known` lacks. */
export async function pickTool(
  adviser: Adviser,
  tools: Tool[],
  known: Record<string, unknown>,
): Promise<Picked | undefined> {
  const options = [...tools, NO_TOOL];
  const listed = options.map(({ name, description }) => `${name}: ${description}`).join('\n');
  // From descriptions alone, a small model names the same tool for nearly everything.
  const examples = options.map(({ name, example }, at) => ({
    task: at === 0 ? `${listed}\n\nName the tool for each request.\n${example}` : example!,
    answer: name,
  }));
  const odds = await weigh(
    adviser,
    { task: adviser.question, examples },
    options.map(({ name }) => name),
  );
  const tool = tools[odds.findIndex((chance) => chance >= 0.5)];
  if (!tool) return undefined;
  const input = { ...known };
  for (const [field, { description, enum: values }] of Object.entries(
    Form.parse(z.toJSONSchema(tool.input)).properties,
  )) {
    if (!description || input[field] !== undefined) continue;
    if (values) {
      const chances = await choose(adviser, `Choose ${description}.`, values);
      input[field] = values[chances.findIndex((chance) => chance >= SURE)];
    } else {
      const text = await fill(
        adviser,
        { task: `Copy from this request ${description}, or write none.\nRequest: ${adviser.question}` },
        field,
      );
      if (coverage(text, adviser.question) === 1) input[field] = text;
    }
  }
  const parsed = tool.input.safeParse(input);
  return parsed.success ? { tool, input: parsed.data } : undefined;
}
