import type { Problem } from '../../shared/errors.ts';
import { interfaceLanguage, type InterfaceLanguage } from '../../shared/interface-language.ts';
import { useApp } from '../state/app.ts';
import { en, type Strings } from './en.ts';
import { PROBLEMS } from './problems.ts';
import { zhCN } from './zh-CN.ts';

export const currentLanguage = (): InterfaceLanguage =>
  interfaceLanguage(useApp.getState().settings?.interfaceLanguage ?? 'system', navigator.language);

export const strings = (): Strings => (currentLanguage() === 'en' ? en : zhCN);

export const useStrings = (): Strings => useApp(strings);

/** A problem in the interface's language. `ProblemText` adds the core's own line. */
export function explain({ code, message, file }: Problem): string {
  if (strings().key === 'en') return PROBLEMS.en[code] ?? message;
  const sentence = PROBLEMS.zh[code] ?? PROBLEMS.zh.unexpected!;
  return file ? `${file}：${sentence}` : sentence;
}
