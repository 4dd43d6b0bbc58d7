import type { ChatMessage } from '../../engines/language-model.ts';
import { CHINESE_PROMPTS } from './prompts-zh.ts';
import { ENGLISH_PROMPTS } from './prompts-en.ts';
import type { Prompt, Prompts } from './prompts-form.ts';
import { promptsIn } from './prompts-other.ts';
import { isBackChannel, type Scene } from '../talk/scene.ts';
import { hasHan } from '../text/patterns.ts';

export function promptsFor(language: string): Prompts {
  if (language === 'zh') return CHINESE_PROMPTS;
  return language === 'en' ? ENGLISH_PROMPTS : promptsIn(language);
}

/** Meetings mix languages, so each stretch of talk is handled in its own. */
export function languageOfTalk(text: string, meetingLanguage: string): string {
  if (hasHan(text)) return meetingLanguage === 'ja' ? 'ja' : 'zh';
  return meetingLanguage === 'zh' ? 'en' : meetingLanguage;
}

export function chat({ instruction, examples, reminder }: Prompt, input: string): ChatMessage[] {
  return [
    { role: 'system', content: instruction },
    ...examples.flatMap(([question, answer]): ChatMessage[] => [
      { role: 'user', content: question },
      { role: 'assistant', content: answer },
    ]),
    { role: 'user', content: input + (reminder?.(input) ?? '') },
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
