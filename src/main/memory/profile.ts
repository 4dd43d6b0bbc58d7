import { z } from 'zod';
import { Profile } from '../../shared/ask.ts';
import { write, type Database } from './database.ts';

/** Applies `change`, and gives the whole profile. */
export function profileOf(db: Database, change: Partial<Profile> = {}): Profile {
  for (const [key, value] of Object.entries(change)) {
    if (value !== undefined)
      write(db, () => db.prepare('REPLACE INTO profile VALUES (?, ?)').run(key, value));
  }
  const stored = z
    .array(z.tuple([z.string(), z.string()]))
    .parse(db.prepare('SELECT * FROM profile').raw().all());
  return Profile.parse({ name: '', detail: 'brief', ...Object.fromEntries(stored) });
}
