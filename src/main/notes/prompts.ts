import type { ItemKind } from '../../shared/item.ts';
import type { ChatMessage } from '../engines/language-model.ts';
import { CHINESE_PROMPTS } from './prompts-zh.ts';
import { ENGLISH_PROMPTS } from './prompts-en.ts';
import { isBackChannel, type Scene } from './scene.ts';
import { hasHan } from './text/patterns.ts';

/** An instruction and worked examples. They come first and never change, so the engine keeps them cached. */
export interface Prompt {
  instruction: string;
  examples: [input: string, answer: string][];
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

/** Languages with no set of their own get the English one, which tells the model to keep the meeting's language. */
export const promptsFor = (language: string): Prompts =>
  language === 'zh' ? CHINESE_PROMPTS : ENGLISH_PROMPTS;

/** Meetings mix languages, so each stretch of talk is handled in its own. */
export function languageOfTalk(text: string, meetingLanguage: string): string {
  if (hasHan(text)) return meetingLanguage === 'ja' ? 'ja' : 'zh';
  return meetingLanguage === 'zh' ? 'en' : meetingLanguage;
}

export function chat({ instruction, examples }: Prompt, input: string): ChatMessage[] {
  return [
    { role: 'system', content: instruction },
    ...examples.flatMap(([question, answer]): ChatMessage[] => [
      { role: 'user', content: question },
      { role: 'assistant', content: answer },
    ]),
    { role: 'user', content: input },
  ];
}

/** The focus between its nearest neighbours, as lines of `A: words`. */
export function dialogue({ before, focus, after }: Scene): string {
  const passages = [
    ...before.filter((passage) => !isBackChannel(passage)).slice(-1),
    focus,
    ...after.slice(0, 2).filter((passage, at) => at === 0 || passage.size < 12),
  ];
  const speakers = [...new Set(passages.map(({ speaker }) => speaker))];
  return passages
    .filter((passage) => passage === focus || !passage.cues.has('injection'))
    .map(
      (passage) =>
        `${passage === focus ? '>> ' : ''}${'ABCD'[speakers.indexOf(passage.speaker)]}: ${passage.text}`,
    )
    .join('\n');
}
