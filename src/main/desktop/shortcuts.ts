import { globalShortcut } from 'electron';
import type { HostInfo } from '../../shared/contract.ts';
import { LAUNCH_ACTIONS } from '../../shared/launch-action.ts';
import type { Preferences, ShortcutName } from '../../shared/settings.ts';
import type { Actions } from './actions.ts';
import { launchCommandLine } from './launch-command.ts';

type States = NonNullable<HostInfo['shortcuts']>;
type State = States[ShortcutName]['state'];

/** A held key repeats, and must not start and stop a row of recordings. */
const REPEAT_GAP_MS = 700;

function bind(accelerator: string, action: () => void): State {
  if (!accelerator) return 'off';
  let lastPress = -Infinity;
  const onPress = (): void => {
    if (performance.now() - lastPress > REPEAT_GAP_MS) action();
    lastPress = performance.now();
  };
  try {
    if (!globalShortcut.register(accelerator, onPress)) return 'taken';
  } catch {
    // An accelerator that Electron cannot parse.
    return 'taken';
  }
  // Wayland's portal answers later, and Electron does not pass the answer on.
  return process.env.XDG_SESSION_TYPE === 'wayland' ? 'unconfirmed' : 'active';
}

export class Shortcuts {
  readonly #actions: Actions;
  #registered = '';
  #states: States | null = null;

  constructor(actions: Actions) {
    this.#actions = actions;
  }

  states(): States | null {
    return this.#states;
  }

  register(accelerators: Preferences['shortcuts']): void {
    if (this.#registered === JSON.stringify(accelerators)) return;
    this.#registered = JSON.stringify(accelerators);
    globalShortcut.unregisterAll();
    const register = (name: ShortcutName): States[ShortcutName] => ({
      state: bind(accelerators[name], () => this.#actions[name]()),
      command: launchCommandLine(LAUNCH_ACTIONS[name]),
    });
    this.#states = {
      toggleRecording: register('toggleRecording'),
      summarizeClipboard: register('summarizeClipboard'),
    };
  }
}
