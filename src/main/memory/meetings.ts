import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { MeetingHeader } from '../../shared/meeting.ts';
import type { Events } from '../events.ts';
import { assignments, booleanColumn, jsonColumn } from './columns.ts';
import { write, type Database } from './database.ts';

const { shape } = MeetingHeader;
const Row = MeetingHeader.extend({
  topics: jsonColumn(shape.topics),
  tags: jsonColumn(shape.tags),
  gaps: jsonColumn(shape.gaps),
  notesAuthor: jsonColumn(shape.notesAuthor),
  private: booleanColumn,
  hasAudio: booleanColumn,
});
const Edits = z.object({ title: booleanColumn, summary: booleanColumn });

const SELECT = `
  SELECT id, title, started_at AS startedAt, date, language, state, duration_ms AS durationMs, summary, topics,
    user_notes AS userNotes, tags, gaps, private, template, coalesce(notes_author, 'null') AS notesAuthor,
    notes_language AS notesLanguage, has_audio AS hasAudio, transcribed_ms AS transcribedMs, noted_ms AS notedMs
  FROM meetings WHERE deleted_at IS NULL`;

export type MeetingChange = { [Key in keyof Omit<MeetingHeader, 'id'>]?: MeetingHeader[Key] | undefined };
export type NewMeeting = Pick<MeetingHeader, 'startedAt' | 'date' | 'state'> & MeetingChange;

export const newMeetingId = (): string => randomBytes(5).toString('hex');

export class Meetings {
  readonly #db: Database;
  readonly #events: Events;

  constructor(db: Database, events: Events) {
    this.#db = db;
    this.#events = events;
  }

  create(meeting: NewMeeting, id = newMeetingId()): MeetingHeader {
    return write(this.#db, () => {
      this.#db
        .prepare(`INSERT INTO meetings (id, title, started_at, date, state) VALUES (?, '', ?, ?, ?)`)
        .run(id, meeting.startedAt, meeting.date, meeting.state);
      return this.#set(id, meeting);
    });
  }

  find(id: string): MeetingHeader | undefined {
    return Row.optional().parse(this.#db.prepare(`${SELECT} AND id = ?`).get(id));
  }

  get(id: string): MeetingHeader {
    const meeting = this.find(id);
    if (!meeting) throw new JiyaoError('no-meeting', `No meeting has the id ${id}. See \`jiyao list\`.`);
    return meeting;
  }

  /** Newest first. */
  list(): MeetingHeader[] {
    return Row.array().parse(this.#db.prepare(`${SELECT} ORDER BY date DESC, started_at DESC`).all());
  }

  /** A change made by the program. It leaves a title or summary that the user wrote as it is. */
  update(id: string, change: MeetingChange): MeetingHeader {
    return write(this.#db, () => {
      const edited = this.edits(id);
      return this.#set(id, {
        ...change,
        ...(edited.title && { title: undefined }),
        ...(edited.summary && { summary: undefined }),
      });
    });
  }

  /** A change made by the user. Clearing the title or the summary hands it back to the program. */
  edit(id: string, change: MeetingChange): MeetingHeader {
    const isWritten = (text: string | undefined): boolean | undefined =>
      text === undefined ? text : text !== '';
    return this.#set(id, {
      ...change,
      titleEdited: isWritten(change.title),
      summaryEdited: isWritten(change.summary),
    });
  }

  edits(id: string): z.infer<typeof Edits> {
    this.get(id);
    const sql = 'SELECT title_edited AS title, summary_edited AS summary FROM meetings WHERE id = ?';
    return Edits.parse(this.#db.prepare(sql).get(id));
  }

  hide(id: string): void {
    this.get(id);
    write(this.#db, () =>
      this.#db.prepare('UPDATE meetings SET deleted_at = ? WHERE id = ?').run(Date.now(), id),
    );
    this.#events.emit('meeting.removed', { meetingId: id });
  }

  restore(id: string): void {
    this.#set(id, { deletedAt: null });
  }

  hiddenBefore(time: number): string[] {
    const ids = this.#db.prepare('SELECT id FROM meetings WHERE deleted_at <= ?').pluck().all(time);
    return z.array(z.string()).parse(ids);
  }

  /** Removes the rows. Their last traces go with the scrub that this calls for. */
  erase(id: string): void {
    write(this.#db, () => this.#db.prepare('DELETE FROM meetings WHERE id = ?').run(id));
    this.#events.emit('meeting.removed', { meetingId: id });
  }

  #set(id: string, change: object): MeetingHeader {
    const { sql, values } = assignments(change);
    if (sql)
      write(this.#db, () => this.#db.prepare(`UPDATE meetings SET ${sql} WHERE id = ?`).run(...values, id));
    const meeting = this.get(id);
    this.#events.emit('meeting.changed', meeting);
    return meeting;
  }
}
