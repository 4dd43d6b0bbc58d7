import { causeOf } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { systemCause } from '../formats/system-error.ts';
import { updateCopy, type ExportParts } from './export-copy.ts';

export interface ExportFollower {
  /** After a crash, any copy may lack its meeting's last change. */
  checkAll(): void;
  /** Writes what is pending first. */
  stop(): void;
}

/** Changes come in bursts, and are announced before their transaction ends. */
const SETTLE_MS = 1000;
const MEETING_EVENTS = [
  'meeting.changed',
  'meeting.reloaded',
  'segments.changed',
  'item.changed',
  'item.removed',
] as const;

/** Keeps a Markdown copy of every finished meeting in the export folder. */
export function followExportFolder(parts: ExportParts & { events: Events }): ExportFollower {
  const { library, settings, events } = parts;
  const pending = new Set<string>();
  const failed = new Set<string>();
  let hasChanges = false;
  let lastProblem: string | undefined;
  let timer: NodeJS.Timeout | undefined;

  function schedule(): void {
    hasChanges = true;
    timer ??= setTimeout(work, SETTLE_MS).unref();
  }

  /** One meeting a turn, so that filling a new folder does not hold up a recording. */
  function work(): void {
    timer = step() ? setTimeout(work).unref() : undefined;
  }

  function step(): boolean {
    if (hasChanges) {
      hasChanges = false;
      attempt(() => {
        const folder = settings.get().exportFolder;
        const missing = folder ? library.exportedFiles.missingFrom(folder) : [];
        for (const id of [...library.exportedFiles.exposed(), ...failed, ...missing]) pending.add(id);
        failed.clear();
      });
    }
    const [id] = pending;
    if (id === undefined) return false;
    pending.delete(id);
    if (!attempt(() => updateCopy(parts, id))) failed.add(id);
    return true;
  }

  function attempt(action: () => void): boolean {
    try {
      action();
      return true;
    } catch (error) {
      const cause = systemCause(error) ?? causeOf(error);
      const message = `Cannot update the export folder: ${cause}. The notes are safe in the library.`;
      if (message !== lastProblem) events.emit('notice', { level: 'error', code: 'export-folder', message });
      lastProblem = message;
      return false;
    }
  }

  function onChange(change: { meetingId: string } | { id: string }): void {
    pending.add('meetingId' in change ? change.meetingId : change.id);
    schedule();
  }

  function onSettings(): void {
    lastProblem = undefined;
    schedule();
  }

  for (const name of MEETING_EVENTS) events.on(name, onChange);
  events.on('settings.changed', onSettings);

  return {
    checkAll() {
      if (settings.get().exportFolder) for (const { id } of library.meetings.list()) pending.add(id);
      schedule();
    },
    stop() {
      for (const name of MEETING_EVENTS) events.off(name, onChange);
      events.off('settings.changed', onSettings);
      clearTimeout(timer);
      while (step());
    },
  };
}
