import Sqlite from 'better-sqlite3';
import { z } from 'zod';
import { isDamage } from '../../shared/errors.ts';
import type { Database } from './database.ts';

/** Copies what can still be read of a damaged library into a new one, and fills the holes from a backup. */

const Row = z.record(z.string(), z.unknown());
type Row = z.infer<typeof Row>;
const Names = z.string().array();

/** Triggers make these again. A conversation is left behind, as a turn that lost its meetings could not be erased. */
const NOT_COPIED = /^(?:sqlite_|search|turn|tool_results)/;
const TOTALS = ['talk_ms', 'talk_characters'];
const LAST_ROWID = 2 ** 31;

/** Null when the file is no database at all. */
export function openRemains(file: string): Database | null {
  const db = new Sqlite(file, { readonly: true }).unsafeMode();
  try {
    // With this, SQLite also reads a file that was cut short or has a broken schema.
    db.pragma('writable_schema = ON');
    db.prepare('SELECT 1 FROM sqlite_schema').get();
    return db;
  } catch (error) {
    db.close();
    if (isUnreadable(error)) return null;
    throw error;
  }
}

const isUnreadable = (error: unknown): boolean =>
  isDamage(error) ||
  (error instanceof Sqlite.SqliteError && /^SQLITE_(?:ERROR|TOOBIG|NOMEM)$/.test(error.code));

/** Calls `onRow` for each readable row, and gives the ranges of row ids that could not be read. */
function readTable(db: Database | null, table: string, onRow: (row: Row) => void): [number, number][] {
  if (!db) return [[0, Infinity]];
  const holes: [number, number][] = [];
  let [next, step] = [0, 1];
  let holeStart: number | undefined;
  while (next < LAST_ROWID) {
    try {
      const rows = db.prepare(`SELECT rowid AS _rowid, * FROM ${table} WHERE rowid >= ? ORDER BY rowid`);
      for (const value of rows.iterate(next)) {
        const { _rowid: rowid, ...row } = Row.parse(value);
        if (holeStart !== undefined) holes.push([holeStart, Number(rowid)]);
        [next, step, holeStart] = [Math.max(next, Number(rowid)) + 1, 1, undefined];
        onRow(row);
      }
      break;
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      holeStart ??= next;
      // Row by row past one bad page, and ever faster past many.
      next += Math.floor((step *= 1.01));
    }
  }
  return holeStart === undefined ? holes : [...holes, [holeStart, Infinity]];
}

/** Takes rows of any format, as later formats only add columns and tables. A row that makes no sense is left out. */
function inserter(target: Database, table: string, addMeeting: (id: string) => void): (row: Row) => boolean {
  const all = Names.parse(target.prepare('SELECT name FROM pragma_table_info(?)').pluck().all(table));
  const columns = all.filter((name) => !TOTALS.includes(name));
  const has = (parent: string): Sqlite.Statement => target.prepare(`SELECT 1 FROM ${parent} WHERE id = ?`);
  const [hasMeeting, hasSpeaker] = [has('meetings'), has('speakers')];
  let insert: Sqlite.Statement | undefined;
  return (row) => {
    const names = columns.filter((name) => name in row);
    insert ??= target.prepare(
      `INSERT INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
    );
    if (typeof row.meeting_id === 'string' && !hasMeeting.get(row.meeting_id)) addMeeting(row.meeting_id);
    const valueOf = (name: string): unknown =>
      /^(?:speaker|owner)_id$/.test(name) && !hasSpeaker.get(row[name]) ? null : row[name];
    try {
      return insert.run(names.map(valueOf)).changes > 0;
    } catch (error) {
      if (error instanceof Sqlite.SqliteError && /^SQLITE_(?:CONSTRAINT|ERROR)/.test(error.code))
        return false;
      throw error;
    }
  };
}

interface Sources {
  damaged: Database | null;
  backup: Database | null;
  /** Makes a meeting for rows whose own is lost. */
  addMeeting(id: string): void;
}

/** Gives how many meetings came from the backup, and whether the damaged file could be read whole. */
export function salvage(
  target: Database,
  { damaged, backup, addMeeting }: Sources,
): { fromBackup: number; isWhole: boolean } {
  const sql = `SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid`;
  const tables = Names.parse(target.prepare(sql).pluck().all()).filter((name) => !NOT_COPIED.test(name));
  // The backups may not have been scrubbed of these yet. The table is copied too, so that they still will be.
  const erased = new Set<unknown>();
  readTable(damaged, 'erasures', (row) => erased.add(row.meeting_id));
  // An older format lacks tables, and has lost nothing by that.
  const listed = new Set<unknown>();
  const isListWhole =
    readTable(damaged, 'sqlite_schema', ({ name }) => listed.add(name)).length === 0 && listed.size > 0;
  let [fromBackup, isWhole] = [0, true];
  for (const table of tables.filter((name) => listed.has(name) || !isListWhole)) {
    const holes = readTable(damaged, table, inserter(target, table, addMeeting));
    if (holes.length === 0) continue;
    isWhole = false;
    const insert = inserter(target, table, addMeeting);
    readTable(backup, table, (row) => {
      const { id, meeting_id: meetingId = id } = row;
      // A numbered row that lies in no hole was removed since the backup.
      const isLost = typeof id !== 'number' || holes.some(([start, end]) => id >= start && id < end);
      if (isLost && !erased.has(meetingId) && insert(row) && table === 'meetings') fromBackup++;
    });
  }
  return { fromBackup, isWhole };
}
