import type { ItemKind } from '../../shared/item.ts';
import type { ChatMessage } from '../engines/language-model.ts';
import type { Passage } from './passages.ts';
import { CHINESE_PROMPTS } from './prompts-zh.ts';
import { ENGLISH_PROMPTS } from './prompts-en.ts';
import { sameTurn } from './scene.ts';
import { hasHan, joinText } from './text/patterns.ts';

/** An instruction and worked examples. They come first and never change, so the engine keeps them cached. */
export interface Prompt {
  instruction: string;
  examples: [input: string, answer: string][];
}

export interface Prompts {
  planner: Prompt;
  writer: Prompt;
  /** The writer's last line for each kind. */
  ask: Record<ItemKind, string>;
  retry(note: string, complaint: string): string;
  title: Prompt;
  /** Into this set's language. */
  translator: Prompt;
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

/** Lines of `A: words`. Letters keep names from leaking into the wording, where a rename could not reach them. */
export function dialogue(passages: Passage[], marked: Passage[] = []): string {
  const speakers = [...new Set(passages.map(({ speaker }) => speaker))];
  const turns: Passage[][] = [];
  for (const passage of passages.filter(({ cues }) => !cues.has('injection'))) {
    const last = turns.at(-1)?.[0];
    if (last && sameTurn(last, passage) && marked.includes(last) === marked.includes(passage))
      turns.at(-1)!.push(passage);
    else turns.push([passage]);
  }
  const line = (turn: Passage[]): string => {
    const letter = String.fromCodePoint(65 + (speakers.indexOf(turn[0]!.speaker) % 26));
    return `${marked.includes(turn[0]!) ? '>> ' : ''}${letter}: ${joinText(turn.map(({ text }) => text))}`;
  };
  return turns.map(line).join('\n');
}
