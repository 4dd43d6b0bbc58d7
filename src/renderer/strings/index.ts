import type { Problem } from '../../shared/errors.ts';
import { interfaceLanguage, type InterfaceLanguage } from '../../shared/interface-language.ts';
import { useApp } from '../state/app.ts';
import { ask } from './ask.ts';
import { clipboard } from './clipboard.ts';
import { common } from './common.ts';
import { corrections } from './corrections.ts';
import { library } from './library.ts';
import { meeting } from './meeting.ts';
import { models } from './models.ts';
import { recording } from './recording.ts';
import { settings } from './settings.ts';
import { storage } from './storage.ts';
import { PROBLEMS } from './problems.ts';

// oxlint-disable-next-line typescript/explicit-function-return-type -- the tables are the type
const inLanguage = (key: 'en' | 'zh') => ({
  /** Picks the wording of a template or a setting. */
  key,
  ...ask[key],
  ...clipboard[key],
  ...common[key],
  ...corrections[key],
  ...library[key],
  ...meeting[key],
  ...models[key],
  ...recording[key],
  ...settings[key],
  ...storage[key],
});
const STRINGS = { en: inLanguage('en'), 'zh-CN': inLanguage('zh') };
type Strings = typeof STRINGS.en;

export const currentLanguage = (): InterfaceLanguage =>
  interfaceLanguage(useApp.getState().settings?.interfaceLanguage ?? 'system', navigator.language);

export const strings = (): Strings => STRINGS[currentLanguage()];

export const useStrings = (): Strings => useApp(strings);

/** A problem in the interface's language. `ProblemText` adds the core's own line. */
export function explain({ code, message, file }: Problem): string {
  if (strings().key === 'en') return PROBLEMS.en[code] ?? message;
  const sentence = PROBLEMS.zh[code] ?? PROBLEMS.zh.unexpected!;
  return file ? `${file}：${sentence}` : sentence;
}
