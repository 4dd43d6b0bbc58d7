import { z } from 'zod';
import { write, type Database } from './database.ts';

const ExportedFile = z.object({ folder: z.string(), name: z.string(), sha256: z.string() });
type ExportedFile = z.infer<typeof ExportedFile>;

/** What has been written to the export folder, and to earlier ones. */
export class ExportedFiles {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  of(meetingId: string): ExportedFile[] {
    const sql = 'SELECT folder, name, sha256 FROM exported_files WHERE meeting_id = ?';
    return ExportedFile.array().parse(this.#db.prepare(sql).all(meetingId));
  }

  /** The finished meetings that `folder` should have and has never had. */
  missingFrom(folder: string): string[] {
    const sql = `
      SELECT id FROM meetings WHERE state = 'ready' AND NOT private AND deleted_at IS NULL
        AND NOT EXISTS (SELECT 1 FROM exported_files WHERE meeting_id = id AND folder = ?)
      ORDER BY started_at`;
    return z.string().array().parse(this.#db.prepare(sql).pluck().all(folder));
  }

  /** The private meetings that still have a copy somewhere. */
  exposed(): string[] {
    const sql = 'SELECT DISTINCT id FROM exported_files JOIN meetings ON id = meeting_id WHERE private';
    return z.string().array().parse(this.#db.prepare(sql).pluck().all());
  }

  remember(meetingId: string, { folder, name, sha256 }: ExportedFile): void {
    const sql = 'REPLACE INTO exported_files VALUES (?, ?, ?, ?)';
    write(this.#db, () => this.#db.prepare(sql).run(meetingId, folder, name, sha256));
  }

  forget(meetingId: string, folder: string): void {
    const sql = 'DELETE FROM exported_files WHERE meeting_id = ? AND folder = ?';
    write(this.#db, () => this.#db.prepare(sql).run(meetingId, folder));
  }
}
