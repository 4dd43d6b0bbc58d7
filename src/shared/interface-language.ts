import type { Preferences } from './settings.ts';

export type InterfaceLanguage = Exclude<Preferences['interfaceLanguage'], 'system'>;

export function interfaceLanguage(
  setting: Preferences['interfaceLanguage'],
  systemLocale: string,
): InterfaceLanguage {
  if (setting !== 'system') return setting;
  return systemLocale.startsWith('zh') ? 'zh-CN' : 'en';
}
