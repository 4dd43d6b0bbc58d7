import { Item, Quote } from '../../shared/item.ts';
import type { Events } from '../events.ts';
import { booleanColumn, jsonColumn, toColumn } from './columns.ts';
import { write, type Database } from './database.ts';
import type { Speakers } from './speakers.ts';

const Rows = Item.omit({ evidence: true })
  .extend({
    acceptanceCriteria: jsonColumn(Item.shape.acceptanceCriteria),
    modules: jsonColumn(Item.shape.modules),
    history: jsonColumn(Item.shape.history),
    quotes: jsonColumn(Quote.array()),
    done: booleanColumn,
    edited: booleanColumn,
  })
  .transform((row): Item => ({ ...row, evidence: row.quotes.map((quote) => quote.segmentId) }))
  .array();

export type NewItem = Omit<Item, 'id' | 'version' | 'evidence'>;

export class Items {
  readonly #db: Database;
  readonly #events: Events;
  readonly #speakers: Speakers;

  constructor(db: Database, events: Events, speakers: Speakers) {
    this.#db = db;
    this.#events = events;
    this.#speakers = speakers;
  }

  /** Current items only. */
  list(meetingId: string): Item[] {
    return this.#select(`i.meeting_id = ? AND status = 'current'`, meetingId);
  }

  add(meetingId: string, item: NewItem): Item {
    const added = write(this.#db, () => {
      const ownerId = this.#speakers.idOf(meetingId, item.owner);
      const { kind, text, due, acceptanceCriteria, modules, done, confidence, origin, history, edited } =
        item;
      const values = [
        kind,
        text,
        due,
        acceptanceCriteria,
        modules,
        done,
        confidence,
        origin,
        history,
        edited,
      ];
      const sql = `
        INSERT INTO items (meeting_id, owner_id, kind, text, due, acceptance_criteria, modules, done, confidence,
          origin, history, edited)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`;
      const id = Number(
        this.#db.prepare(sql).run(meetingId, ownerId, ...values.map(toColumn)).lastInsertRowid,
      );
      this.#cite(meetingId, id, item.quotes);
      return this.#select('i.id = ?', id)[0]!;
    });
    this.#events.emit('item.changed', { meetingId, item: added });
    return added;
  }

  #cite(meetingId: string, itemId: number, quotes: Quote[]): void {
    const insert = this.#db.prepare('INSERT INTO evidence VALUES (?, ?, ?, ?, ?, ?, ?)');
    quotes.forEach(({ segmentId, startMs, endMs, speaker, text }, rank) =>
      insert.run(itemId, rank, segmentId, startMs, endMs, this.#speakers.idOf(meetingId, speaker), text),
    );
  }

  #select(condition: string, ...values: unknown[]): Item[] {
    const sql = `
      SELECT i.id, kind, text, name AS owner, due, acceptance_criteria AS acceptanceCriteria, modules, done,
        confidence, origin, history, version, edited,
        (SELECT json_group_array(json_object('segmentId', segment_id, 'startMs', start_ms, 'endMs', end_ms,
           'speaker', s.name, 'text', e.text) ORDER BY rank)
         FROM evidence e LEFT JOIN speakers s ON s.id = speaker_id WHERE item_id = i.id) AS quotes
      FROM items i LEFT JOIN speakers ON speakers.id = owner_id
      WHERE ${condition} ORDER BY i.id`;
    return Rows.parse(this.#db.prepare(sql).all(...values));
  }
}
