import { maskSecrets, secretsIn } from '../../../shared/secrets.ts';
import type { ChatMessage, LanguageModel } from '../../engines/language-model.ts';

/** The other 5% is a reserve, for the labels and the chat template. */
const SHARES = { system: 0.05, task: 0.3, material: 0.25, recent: 0.2, folded: 0.15 };
const RESERVE = 0.05;
/** A CPU reads a prompt slowly, so this bounds the wait for the first word. */
const LOCAL_TOKENS = 1300;

export const QUOTE_TAG = /<\/?text>/gi;

const LABELS = {
  en: { folded: 'Earlier in this conversation:', recent: 'Latest turns:' },
  zh: { folded: '此前的对话：', recent: '最近几轮：' },
};

/** Each list has its most important line first. A part that is not needed is left out. */
export interface PromptParts {
  language: string;
  system: string;
  task: string;
  /** Fixed exchanges that show how the task is done. They are charged to its share. */
  examples?: { task: string; answer: string }[];
  /** The tools' summaries. */
  material?: string[];
  /** Lets the material have what the other parts leave of the budget. */
  wantsMore?: boolean;
  /** Puts the lines of the material that fit into the order for reading. */
  arrange?(lines: string[]): string[];
  recent?: string[];
  folded?: string[];
}

export interface Prompt {
  messages: ChatMessage[];
  /** The material as the model sees it, against which its answer is checked. */
  material: string;
}

/** The first lines that fit, by the model's own count. A line that is too long alone is cut. */
async function fit(
  model: LanguageModel,
  all: string[],
  budget: number,
): Promise<{ lines: string[]; tokens: number }> {
  const secrets = secretsIn(all.join('\n'));
  for (let lines = all.map((line) => maskSecrets(line, secrets)); lines.length > 0;) {
    const tokens = await model.countTokens(lines.join('\n'));
    if (tokens <= budget) return { lines, tokens };
    const keep = (length: number): number => Math.floor((length * budget) / tokens);
    lines =
      lines.length > 1
        ? lines.slice(0, Math.max(1, keep(lines.length)))
        : [lines[0]!.slice(0, keep(lines[0]!.length)).toWellFormed()].filter(Boolean);
  }
  return { lines: [], tokens: 0 };
}

/** Builds every prompt of the agent. No secret gets into one. */
export async function buildPrompt(
  model: LanguageModel,
  parts: PromptParts,
  answerTokens: number,
): Promise<Prompt> {
  const total = Math.min(model.contextTokens - answerTokens, model.remoteHost ? Infinity : LOCAL_TOKENS);
  let tokens = 0;
  async function take(lines: string[] = [], budget: number): Promise<string[]> {
    const taken = await fit(model, lines, Math.floor(budget));
    tokens += taken.tokens;
    return taken.lines;
  }
  const system = await take([parts.system], total * SHARES.system);
  const examples = (parts.examples ?? []).flatMap(({ task, answer }): ChatMessage[] => [
    { role: 'user', content: task },
    { role: 'assistant', content: answer },
  ]);
  const shown =
    examples.length > 0 ? await model.countTokens(examples.map(({ content }) => content).join('\n')) : 0;
  tokens += shown;
  const task = await take([parts.task], total * SHARES.task - shown);
  const recent = (await take(parts.recent, total * SHARES.recent)).reverse();
  const folded = await take(parts.folded, total * SHARES.folded);
  const lines = await take(
    parts.material,
    parts.wantsMore ? total * (1 - RESERVE) - tokens : total * SHARES.material,
  );
  const material = (parts.arrange?.(lines) ?? lines).join('\n').replaceAll(QUOTE_TAG, '');

  const labels = parts.language === 'zh' ? LABELS.zh : LABELS.en;
  const sections = [
    folded.length > 0 && [labels.folded, ...folded].join('\n'),
    recent.length > 0 && [labels.recent, ...recent].join('\n'),
    material && `<text>\n${material}\n</text>`,
    ...task,
  ];
  const messages: ChatMessage[] = [
    { role: 'system', content: system.join('') },
    ...examples,
    { role: 'user', content: sections.filter(Boolean).join('\n\n') },
  ];
  return { messages, material };
}
