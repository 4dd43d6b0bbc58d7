import type { Job } from '../../shared/activity.ts';
import type { Events } from '../events.ts';
import type { Task } from '../memory/jobs.ts';
import type { Library } from '../memory/library.ts';
import type { AudioStore } from '../recording/audio-store.ts';
import type { Take } from '../recording/take.ts';
import type { SettingsFile } from '../settings-file.ts';
import type { Engines } from './engines.ts';

/** The parts that work on a meeting needs. */
export interface Workbench {
  readonly home: string;
  readonly library: Library;
  readonly audio: AudioStore;
  readonly engines: Engines;
  readonly settings: SettingsFile;
  readonly events: Events;
}

/** A recording that is transcribed while it goes on. */
export interface Live {
  take: Take;
  wantsPartials: boolean;
  /** Called once the models are loaded. */
  onWarm?: (() => void) | undefined;
}

/** One run of a task. */
export interface Run {
  meetingId: string;
  task: Task;
  live?: Live | undefined;
  signal: AbortSignal;
  report(stage: Job['stage'], progress?: number | null): void;
  /** Resolves when no recording needs the CPU. */
  yieldToLive(): Promise<void>;
}
