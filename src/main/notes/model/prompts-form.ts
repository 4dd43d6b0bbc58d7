import type { ItemKind } from '../../../shared/item.ts';

/** An instruction and worked examples. They come first and never change, so the engine keeps them cached. */
export interface Prompt {
  instruction: string;
  examples: [input: string, answer: string][];
  /** What follows the input, where a model would otherwise lose track of what is asked. The examples have theirs. */
  reminder?(input: string): string;
}

/** What a text is in the notes: an item, an acceptance criterion, or the name of a module or topic. */
export type Part = ItemKind | 'criterion' | 'name';

export interface Prompts {
  planner: Prompt;
  reviewer: Prompt;
  /** Its input is two decisions, numbered. */
  arbiter: Prompt;
  writer: Prompt;
  /** The writer's input. It names no speaker: a name in the wording would be out of reach of a rename. */
  ask(kind: ItemKind, earlier: string, said: string): string;
  /** It leaves the refused note out, which a small model would only copy. */
  retry(complaint: string): string;
  title: Prompt;
  /** Into this set's language. */
  translator: Prompt;
  /** The translator's input. Without its label, a bare Chinese task may come out as a report. */
  labelled(part: Part, text: string): string;
}

/** An example's answer, as the engine binds the model's own. */
export const note = (text: string): string => JSON.stringify({ note: text });

/** Repeats the marked line at the end: a small model judges the last line that it read, whichever is marked. */
export function pointed(lead: string, { instruction, examples }: Prompt): Prompt {
  const reminder = (dialogue: string): string => `\n\n${lead}${/^>> \w+: (.*)/m.exec(dialogue)?.[1]}`;
  return {
    instruction,
    examples: examples.map(([input, answer]) => [input + reminder(input), answer]),
    reminder,
  };
}
