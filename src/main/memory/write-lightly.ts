import { write, type Database } from './database.ts';

/** For what a power cut may lose: an answer must not wait for the disk. The library stays whole either way. */
export function writeLightly(db: Database, change: () => void): void {
  const level = db.pragma('synchronous', { simple: true });
  db.pragma('synchronous = NORMAL');
  try {
    write(db, change);
  } finally {
    db.pragma(`synchronous = ${Number(level)}`);
  }
}
