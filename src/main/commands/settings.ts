import type { Handlers } from '../../shared/contract.ts';
import type { Settings } from '../../shared/settings.ts';
import type { Assistant } from '../assistant.ts';

export function updateSettings(assistant: Assistant, change: Partial<Settings>): Settings {
  if (change.rememberVoices === false) assistant.library.voices.forgetRemembered();
  return assistant.settings.update(change);
}

export function settingsCommands(assistant: Assistant): Handlers<'settings.get' | 'settings.update'> {
  return {
    'settings.get': () => assistant.settings.get(),
    'settings.update': (change) => updateSettings(assistant, change),
  };
}
