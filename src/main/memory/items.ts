import { z } from 'zod';
import { JiyaoError } from '../../shared/errors.ts';
import { Item, Quote, type ItemContent } from '../../shared/item.ts';
import type { Events } from '../events.ts';
import { assignments, booleanColumn, jsonColumn, toColumn } from './columns.ts';
import { write, type Database } from './database.ts';
import { quoteOf, sourceOf } from './evidence.ts';
import type { Segments } from './segments.ts';
import type { Speakers } from './speakers.ts';

const Status = z.enum(['current', 'withdrawn', 'answered', 'deleted']);

/** An item of any status, with the spoken words behind it. */
export type StoredItem = Item & { gist: string; status: z.infer<typeof Status> };
type NewItem = Omit<Item, 'id' | 'version' | 'evidence'> & { gist?: string };
type Change = {
  [Key in keyof Omit<StoredItem, 'id' | 'version' | 'evidence'>]?: StoredItem[Key] | undefined;
};

const Ruling = z.enum([
  'added',
  'merged',
  'replaced',
  'amended',
  'withdrawn',
  'answered',
  'kept-user-version',
]);
export type Ruling = z.infer<typeof Ruling>;
const Rulings = z.array(z.object({ itemId: z.number(), segmentId: z.number(), ruling: Ruling }));

const Rows = Item.omit({ evidence: true })
  .extend({
    acceptanceCriteria: jsonColumn(Item.shape.acceptanceCriteria),
    modules: jsonColumn(Item.shape.modules),
    history: jsonColumn(Item.shape.history),
    quotes: jsonColumn(Quote.array()),
    done: booleanColumn,
    edited: booleanColumn,
    gist: z.string(),
    status: Status,
  })
  .transform((row): StoredItem => ({ ...row, evidence: row.quotes.map((quote) => quote.segmentId) }))
  .array();

const shown = ({ gist: _gist, status: _status, ...item }: StoredItem): Item => item;

/** The user wrote, changed or deleted it, so the program leaves it alone. */
export const isUsers = (item: StoredItem): boolean =>
  item.edited || item.origin === 'user' || item.status === 'deleted';

export class Items {
  readonly #db: Database;
  readonly #events: Events;
  readonly #speakers: Speakers;
  readonly #segments: Segments;

  constructor(db: Database, events: Events, speakers: Speakers, segments: Segments) {
    this.#db = db;
    this.#events = events;
    this.#speakers = speakers;
    this.#segments = segments;
  }

  /** Current items only, in the order in which they were said. */
  list(meetingId: string): Item[] {
    const saidAt = (item: Item): number => item.quotes[0]?.startMs ?? Number.MAX_SAFE_INTEGER;
    return this.#select(`i.meeting_id = ? AND status = 'current'`, meetingId)
      .map(shown)
      .sort((a, b) => saidAt(a) - saidAt(b));
  }

  /** Oldest first, with those that were deleted, withdrawn or answered. */
  all(meetingId: string): StoredItem[] {
    return this.#select('i.meeting_id = ?', meetingId);
  }

  add(meetingId: string, { owner, quotes, gist = '', ...item }: NewItem): Item {
    const sql = `
      INSERT INTO items (meeting_id, kind, text, due, acceptance_criteria, modules, done, confidence, origin,
        history, edited, gist)
      VALUES (@meetingId, @kind, @text, @due, @acceptanceCriteria, @modules, @done, @confidence, @origin,
        @history, @edited, @gist)`;
    const values = Object.entries({ ...item, meetingId, gist }).map(([key, value]) => [key, toColumn(value)]);
    return write(this.#db, () => {
      const id = Number(this.#db.prepare(sql).run(Object.fromEntries(values)).lastInsertRowid);
      return this.#set(meetingId, id, { owner, quotes }, 0);
    });
  }

  /** A change made by the program. It is refused (false) when the item changed since `item` was read, or is the user's. */
  revise(meetingId: string, item: Pick<Item, 'id' | 'version'>, change: Change): boolean {
    return write(this.#db, () => {
      const [stored] = this.#select('i.id = ? AND version = ?', item.id, item.version);
      if (!stored || isUsers(stored)) return false;
      this.#set(meetingId, item.id, change);
      return true;
    });
  }

  /** A change made by the user. */
  edit(meetingId: string, id: number, change: Pick<Change, keyof ItemContent>): void {
    this.#set(meetingId, id, { ...change, edited: true });
  }

  /** The row stays, so that a regeneration does not bring the item back. */
  delete(meetingId: string, id: number): void {
    this.#set(meetingId, id, { status: 'deleted' });
  }

  restore(meetingId: string, id: number): void {
    this.#set(meetingId, id, { status: 'current' });
  }

  /** Removes what the program wrote and the user never touched: all of it, or one item. */
  clearGenerated(meetingId: string, only?: number): void {
    write(this.#db, () => {
      for (const { id } of this.all(meetingId).filter(
        (item) => !isUsers(item) && item.id === (only ?? item.id),
      )) {
        this.#db.prepare('DELETE FROM items WHERE id = ?').run(id);
        this.#events.emit('item.removed', { meetingId, itemId: id });
      }
    });
  }

  /** Brings quotes in line with the transcript, after it was corrected or made again. */
  relink(meetingId: string): void {
    write(this.#db, () => {
      const segments = this.#segments.list(meetingId);
      for (const item of this.all(meetingId)) {
        const linked = item.quotes.map((quote) => {
          const source = sourceOf(quote, segments);
          return source && (source.edited || source.id !== quote.segmentId) ? quoteOf(source) : quote;
        });
        const quotes = [...new Map(linked.map((quote) => [quote.segmentId, quote])).values()];
        if (JSON.stringify(quotes) !== JSON.stringify(item.quotes)) this.#set(meetingId, item.id, { quotes });
      }
    });
  }

  /** Everyone who has spoken or owns an item. */
  people(meetingId: string): string[] {
    const sql = `
      SELECT name FROM speakers s WHERE meeting_id = ? AND (EXISTS (SELECT 1 FROM segments WHERE speaker_id = s.id)
        OR EXISTS (SELECT 1 FROM items WHERE owner_id = s.id))`;
    return z.array(z.string()).parse(this.#db.prepare(sql).pluck().all(meetingId));
  }

  /** `segmentId` holds the words that led to the ruling. */
  logRuling(itemId: number, segmentId: number, ruling: Ruling): void {
    const sql = 'INSERT INTO rulings VALUES (?, ?, ?)';
    write(this.#db, () => this.#db.prepare(sql).run(itemId, segmentId, ruling));
  }

  rulings(meetingId: string): z.infer<typeof Rulings> {
    const sql = `
      SELECT item_id AS itemId, segment_id AS segmentId, ruling FROM rulings r JOIN items ON items.id = item_id
      WHERE meeting_id = ? ORDER BY r.rowid`;
    return Rulings.parse(this.#db.prepare(sql).all(meetingId));
  }

  #set(meetingId: string, id: number, { owner, quotes, ...change }: Change, versions = 1): Item {
    const stored = write(this.#db, () => {
      const [before] = this.#select('i.meeting_id = ? AND i.id = ?', meetingId, id);
      if (!before) throw new JiyaoError('no-item', 'That item is no longer in the notes.');
      const ownerId = owner === undefined ? owner : this.#speakers.idOf(meetingId, owner?.trim() || null);
      const { sql, values } = assignments({ ...change, ownerId, version: before.version + versions });
      this.#db.prepare(`UPDATE items SET ${sql} WHERE id = ?`).run(...values, id);
      if (quotes) this.#cite(meetingId, id, quotes);
      return this.#select('i.id = ?', id)[0]!;
    });
    if (stored.status === 'current') this.#events.emit('item.changed', { meetingId, item: shown(stored) });
    else if (change.status) this.#events.emit('item.removed', { meetingId, itemId: id });
    return shown(stored);
  }

  #cite(meetingId: string, itemId: number, quotes: Quote[]): void {
    this.#db.prepare('DELETE FROM evidence WHERE item_id = ?').run(itemId);
    const insert = this.#db.prepare('INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?)');
    quotes.forEach(({ segmentId, startMs, endMs, speaker, text }, rank) =>
      insert.run(itemId, rank, segmentId, startMs, endMs, this.#speakers.idOf(meetingId, speaker), text),
    );
  }

  #select(condition: string, ...values: unknown[]): StoredItem[] {
    const sql = `
      SELECT i.id, kind, text, name AS owner, due, acceptance_criteria AS acceptanceCriteria, modules, done,
        confidence, origin, history, version, edited, gist, status,
        (SELECT json_group_array(json_object('segmentId', segment_id, 'startMs', start_ms, 'endMs', end_ms,
           'speaker', s.name, 'text', e.text) ORDER BY rank)
         FROM evidence e LEFT JOIN speakers s ON s.id = speaker_id WHERE item_id = i.id) AS quotes
      FROM items i LEFT JOIN speakers ON speakers.id = owner_id
      WHERE ${condition} ORDER BY i.id`;
    return Rows.parse(this.#db.prepare(sql).all(...values));
  }
}
