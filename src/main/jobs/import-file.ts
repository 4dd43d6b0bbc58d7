import { basename } from 'node:path';
import type { Choices, Task } from '../memory/jobs.ts';
import { inspectFile, type InspectOptions } from './inspect-file.ts';
import type { JobQueue } from './queue.ts';
import { storeTranscript } from './store-transcript.ts';
import type { Workbench } from './workbench.ts';

export interface ImportOptions extends Choices, InspectOptions {
  removeWhenDone?: boolean | undefined;
}

export interface Imported {
  meetingId: string;
  /** Resolves when the notes are final. */
  ready: Promise<void>;
}

/** Checks a file and queues the meetings in it. The same file, unchanged, takes up its interrupted import. */
export async function importFile(
  workbench: Workbench,
  queue: JobQueue,
  file: string,
  options: ImportOptions,
): Promise<Imported[]> {
  const { date, name, removeWhenDone = false, ...choices } = options;
  const { path, version, meetings } = await inspectFile(workbench.engines.media, file, {
    date,
    name,
    language: choices.language,
  });
  const { library, settings } = workbench;
  const { template } = settings.get();
  const isAudio = meetings.some(({ transcript }) => !transcript);
  const task: Task = {
    work: 'complete',
    source: { path, name: basename(name ?? file), version, isAudio, isTemporary: removeWhenDone },
    choices,
  };

  const meetingIds = library.atomically(() => {
    const interrupted = queue
      .abandoned()
      .filter(
        ({ meetingId, task: { source } }) =>
          source?.path === path && source.version === version && library.meetings.find(meetingId),
      );
    const ids =
      interrupted.length > 0
        ? interrupted.map(({ meetingId }) => library.meetings.update(meetingId, { date }).id)
        : meetings.map(({ header, transcript }) =>
            transcript
              ? storeTranscript(library, { template, ...transcript }, header).meetingId
              : library.meetings.create({ ...header, template, state: 'processing' }).id,
          );
    for (const id of ids) queue.claim(id, task);
    return ids;
  });
  return meetingIds.map((meetingId) => ({ meetingId, ready: queue.run(meetingId, task) }));
}
