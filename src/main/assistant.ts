import type { SpawnChild } from './engines/child.ts';
import type { Events } from './events.ts';
import type { Library } from './memory/library.ts';
import type { SettingsFile } from './settings-file.ts';

export interface AssistantSetup {
  spawn: SpawnChild;
}

export interface Assistant {
  readonly home: string;
  readonly events: Events;
  readonly settings: SettingsFile;
  readonly library: Library;
}
