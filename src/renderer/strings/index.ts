import type { Problem } from '../../shared/errors.ts';
import { interfaceLanguage, type InterfaceLanguage } from '../../shared/interface-language.ts';
import { useApp } from '../state/app.ts';
import { en, type Strings } from './en.ts';
import { zhCN } from './zh-CN.ts';

export const currentLanguage = (): InterfaceLanguage =>
  interfaceLanguage(useApp.getState().settings?.interfaceLanguage ?? 'system', navigator.language);

export const strings = (): Strings => (currentLanguage() === 'en' ? en : zhCN);

export const useStrings = (): Strings => useApp(strings);

/** A problem in the interface's language. The core's English line is kept where it names a file or a cause. */
export function explain({ code, message }: Problem): string {
  const { problems, otherProblem } = strings();
  const known = problems[code] ?? otherProblem;
  return typeof known === 'string' ? known : known(message);
}
