import type { Meeting } from '../../shared/meeting.ts';
import type { Events } from '../events.ts';
import { openDatabase, write, type Database } from './database.ts';
import { ExportedFiles } from './exported-files.ts';
import { Items } from './items.ts';
import { Jobs } from './jobs.ts';
import { Meetings } from './meetings.ts';
import { openLibraryFile } from './repair.ts';
import { Search } from './search.ts';
import { Segments } from './segments.ts';
import { Speakers } from './speakers.ts';
import { Voices } from './voices.ts';

/** Everything remembered. Each write announces itself on `events`. */
export class Library {
  readonly db: Database;
  readonly meetings: Meetings;
  readonly speakers: Speakers;
  readonly segments: Segments;
  readonly items: Items;
  readonly search: Search;
  readonly exportedFiles: ExportedFiles;
  readonly voices: Voices;
  readonly jobs: Jobs;
  readonly #file: { db: Database; presence: Database } | undefined;

  /** With no `home`, a scratch library that lives in memory. */
  constructor(home: string | null, events: Events) {
    this.#file = home === null ? undefined : openLibraryFile(home, events);
    this.db = this.#file?.db ?? openDatabase(null);
    this.voices = new Voices(this.db);
    this.jobs = new Jobs(this.db);
    this.search = new Search(this.db);
    this.exportedFiles = new ExportedFiles(this.db);
    this.meetings = new Meetings(this.db, events);
    this.speakers = new Speakers(this.db, events);
    this.segments = new Segments(this.db, events, this.speakers);
    this.items = new Items(this.db, events, this.speakers, this.segments);
  }

  meeting(id: string): Meeting {
    return { ...this.meetings.get(id), segments: this.segments.list(id), items: this.items.list(id) };
  }

  /** All of the writes in `change`, or none. */
  atomically<Result>(change: () => Result): Result {
    return write(this.db, change);
  }

  close(): void {
    this.db.close();
    this.#file?.presence.close();
  }
}
