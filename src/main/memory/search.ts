import type { Statement } from 'better-sqlite3';
import { z } from 'zod';
import { SearchHit } from '../../shared/meeting.ts';
import type { GlossaryEntry } from '../../shared/settings.ts';
import type { Database } from './database.ts';
import { anyOf, MARK_END, MARK_START, parseQuery, phrase, toSnippet, type Term } from './search-text.ts';

type Match = SearchHit['matches'][number];

export const DEFAULT_SEARCH_LIMIT = 50;

/** The layout of a row's id is in migration 003. */
const [HEADER, ITEM, SEGMENT, SPEAKER] = [0, 1, 2, 3];
const HEADER_PLACES = ['title', 'summary', 'userNotes'] as const;
const LAST_KEY = 2 ** 32 - 1;
const MATCHES_OF_EACH_KIND = 3;

const MARKED = `coalesce(highlight(search, 0, '${MARK_START}', '${MARK_END}'), highlight(search, 1, '${MARK_START}', '${MARK_END}'))`;

const SQL = {
  newest: `
    SELECT rowid >> 31 AS key FROM search WHERE search MATCH ? AND rowid <= (? << 31) + 0x7fffffff
    ORDER BY rowid DESC LIMIT 1`,
  meeting: `
    SELECT id, title, date FROM search_keys JOIN meetings ON id = meeting_id WHERE key = ? AND deleted_at IS NULL`,
  rows: `
    SELECT (rowid >> 29) & 3 AS kind, rowid & 0x1fffffff AS id, ${MARKED} AS marked FROM search
    WHERE search MATCH @expression AND rowid BETWEEN (@key << 31) + (@first << 29) AND (@key << 31) + (@last << 29) + 0x1fffffff
    ORDER BY rowid LIMIT ${MATCHES_OF_EACH_KIND}`,
  completions: `SELECT ${MARKED} AS marked FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT 300`,
  segment: 'SELECT id AS segmentId, start_ms AS startMs FROM segments WHERE id = ?',
  evidence:
    'SELECT segment_id AS segmentId, start_ms AS startMs FROM evidence WHERE item_id = ? ORDER BY rank LIMIT 1',
  firstLine: 'SELECT id, text FROM segments WHERE speaker_id = ? ORDER BY id LIMIT 1',
  firstItem: `SELECT id, text FROM items WHERE owner_id = ? AND status = 'current' ORDER BY id LIMIT 1`,
};

const Key = z.object({ key: z.number() }).optional();
const Header = SearchHit.omit({ matches: true }).optional();
const Row = z.object({ kind: z.number(), id: z.number(), marked: z.string() });
const Marked = Row.pick({ marked: true }).array();
const Moment = SearchHit.shape.matches.element.pick({ segmentId: true, startMs: true });
const Text = z.object({ id: z.number(), text: z.string() }).optional();
const NO_MOMENT = { segmentId: null, startMs: null };

/** Full-text search over titles, notes, transcripts and people's names. */
export class Search {
  readonly #db: Database;
  readonly #statements: Partial<Record<keyof typeof SQL, Statement>> = {};

  constructor(db: Database) {
    this.#db = db;
  }

  /** The meetings that hold every word: the closest matches first, and among equals the newest. */
  find(query: string, glossary: GlossaryEntry[], limit = DEFAULT_SEARCH_LIMIT): SearchHit[] {
    const terms = parseQuery(query, glossary);
    if (terms.length === 0) return [];
    // One snapshot, whatever another process writes meanwhile.
    return this.#db.transaction(() => {
      const hits = this.#find(query, terms, limit);
      const completions = hits.length > 0 ? [] : this.#complete(terms.at(-1)!);
      return completions.length > 0 ? this.#find(query, [...terms.slice(0, -1), completions], limit) : hits;
    })();
  }

  #find(query: string, terms: Term[], limit: number): SearchHit[] {
    const each = terms.map(anyOf);
    const all = each.join(' AND ');
    const tiers = [
      { required: [`title: (${all})`], shown: [all] },
      ...(terms.length > 1 ? [{ required: [phrase(query)], shown: [phrase(query)] }] : []),
      { required: [all], shown: [all] },
      ...(terms.length > 1 ? [{ required: each, shown: each }] : []),
    ];
    const hits = new Map<number, SearchHit>();
    for (const { required, shown } of tiers) {
      for (const key of this.#meetingsWith(required)) {
        const header = hits.has(key) ? undefined : Header.parse(this.#sql('meeting').get(key));
        const matches = header ? this.#matches(key, shown) : [];
        if (header && matches.length > 0) hits.set(key, { ...header, matches });
        if (hits.size >= limit) return [...hits.values()];
      }
    }
    return [...hits.values()];
  }

  /** Each expression skips ahead to the newest meeting that it matches, until all agree: no word's list is read whole. */
  *#meetingsWith(expressions: string[]): Generator<number> {
    let candidate = LAST_KEY;
    let agreeing = 0;
    for (let turn = 0; candidate >= 0; turn++) {
      const found = Key.parse(this.#sql('newest').get(expressions[turn % expressions.length], candidate));
      if (!found) return;
      agreeing = found.key === candidate ? agreeing + 1 : 1;
      candidate = found.key;
      if (agreeing < expressions.length) continue;
      yield candidate--;
      agreeing = 0;
    }
  }

  /** The words that begin with what is still being typed. */
  #complete([start = '']: Term): Term {
    if (!/^[\p{sc=Latin}\p{sc=Cyrillic}\d]{2,}$/u.test(start)) return [];
    const rows = Marked.parse(this.#sql('completions').all(`${phrase(start)} *`));
    const pieces = rows.flatMap(({ marked }) => toSnippet(marked).filter(({ highlighted }) => highlighted));
    return [...new Set(pieces.map(({ text }) => text.toLowerCase()))].slice(0, 12);
  }

  /** A few matches in the notes and a few in the transcript; of words that lie apart, one each. */
  #matches(key: number, expressions: string[]): Match[] {
    const rows = expressions.flatMap((expression) => {
      const within = (first: number, last: number): z.infer<typeof Row>[] =>
        Row.array().parse(this.#sql('rows').all({ expression, key, first, last }));
      return expressions.length > 1
        ? within(HEADER, SPEAKER).slice(0, 1)
        : [...within(HEADER, ITEM), ...within(SEGMENT, SPEAKER)];
    });
    const distinct = new Map(rows.map((row) => [`${row.kind} ${row.id}`, row]));
    return [...distinct.values()].flatMap(({ kind, id, marked }) => this.#match(kind, id, marked) ?? []);
  }

  #match(kind: number, id: number, marked: string): Match | undefined {
    if (kind === SPEAKER) return this.#personMatch(id, marked);
    const snippet = toSnippet(marked);
    if (kind === HEADER) return { place: HEADER_PLACES[id]!, ...NO_MOMENT, snippet };
    const moment = Moment.parse(this.#sql(kind === ITEM ? 'evidence' : 'segment').get(id) ?? NO_MOMENT);
    return { place: kind === ITEM ? 'item' : 'segment', ...moment, snippet };
  }

  /** A name leads to the first thing that the person said or, if they never spoke, was given to do. */
  #personMatch(id: number, name: string): Match | undefined {
    const line = Text.parse(this.#sql('firstLine').get(id));
    const first = line ?? Text.parse(this.#sql('firstItem').get(id));
    return (
      first &&
      this.#match(line ? SEGMENT : ITEM, first.id, `${name}: ${first.text.replaceAll(/\p{Cc}/gu, ' ')}`)
    );
  }

  #sql(name: keyof typeof SQL): Statement {
    return (this.#statements[name] ??= this.#db.prepare(SQL[name]));
  }
}
