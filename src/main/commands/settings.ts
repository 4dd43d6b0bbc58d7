import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';

export function settingsCommands({
  settings,
  library,
}: Assistant): Handlers<'settings.get' | 'settings.update'> {
  return {
    'settings.get': () => settings.get(),
    'settings.update': (change) => {
      if (change.rememberVoices === false) library.voices.forgetFinished();
      return settings.update(change);
    },
  };
}
