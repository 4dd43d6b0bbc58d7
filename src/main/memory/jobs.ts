import { z } from 'zod';
import { jsonColumn } from './columns.ts';
import { write, type Database } from './database.ts';

/** What the command line can set for one run, over the settings. */
export const Choices = z.object({
  language: z.string().optional(),
  speechModel: z.string().optional(),
  notesModel: z.string().optional(),
  threads: z.number().optional(),
});
export type Choices = z.infer<typeof Choices>;

export const Task = z.object({
  /** `complete` does whatever is missing. `polish` is `transcript` at idle time, and leaves the notes alone. */
  work: z.enum(['complete', 'notes', 'transcript', 'polish']),
  /** Set while a meeting exists only because a file is being imported. `version` tells whether the file changed. */
  source: z
    .object({
      path: z.string(),
      name: z.string(),
      version: z.string(),
      isAudio: z.boolean(),
      isTemporary: z.boolean(),
    })
    .optional(),
  /** The meeting was transcribed as it went on, so `polish` follows. */
  isLive: z.boolean().optional(),
  choices: Choices,
});
export type Task = z.infer<typeof Task>;

const Rows = z.array(
  z.object({ meetingId: z.string(), task: jsonColumn(Task), lease: z.string().nullable() }),
);
export type StoredJob = z.infer<typeof Rows>[number];

/** Work that must be finished, even by another process after a crash. */
export class Jobs {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  list(): StoredJob[] {
    return Rows.parse(
      this.#db.prepare('SELECT meeting_id AS meetingId, task, lease FROM jobs ORDER BY rowid').all(),
    );
  }

  put({ meetingId, task, lease }: StoredJob): void {
    this.#run('REPLACE INTO jobs VALUES (?, ?, ?, ?)', meetingId, task.work, JSON.stringify(task), lease);
  }

  /** Leaves a job, if it is still there, for a later start. */
  release(meetingId: string, work: Task['work']): void {
    this.#run('UPDATE jobs SET lease = NULL WHERE meeting_id = ? AND work = ?', meetingId, work);
  }

  remove(meetingId: string, work: Task['work']): void {
    this.#run('DELETE FROM jobs WHERE meeting_id = ? AND work = ?', meetingId, work);
  }

  #run(sql: string, ...values: unknown[]): void {
    write(this.#db, () => this.#db.prepare(sql).run(...values));
  }
}
