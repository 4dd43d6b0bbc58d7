/**
 * One row for each piece of text, kept current by triggers. A row's id is, from the top: the meeting's key (32 bits),
 * the kind of text (2 bits) and its own id (29 bits). A key begins with the meeting's day, so the index reads newest
 * meeting first, and one meeting is one range of ids.
 */
const rowId = (meetingId: string, kind: number, id: string | number): string =>
  `(SELECT (key << 31) | (${kind} << 29) | ${id} FROM search_keys WHERE meeting_id = ${meetingId})`;

const words = (array: string, part = 'value'): string =>
  `coalesce((SELECT ' · ' || group_concat(${part}, ' · ') FROM json_each(${array})), '')`;

const HEADER = [
  { column: 'title', fields: ['title', 'tags'], text: `new.title || ${words('new.tags')}` },
  {
    column: 'body',
    fields: ['summary', 'topics'],
    text: `new.summary || ${words('new.topics', `value ->> 'title'`)}`,
  },
  { column: 'body', fields: ['user_notes'], text: 'new.user_notes' },
];

const TABLES = [
  {
    table: 'items',
    fields: ['text', 'acceptance_criteria', 'modules', 'status'],
    text: `new.text || ${words('new.acceptance_criteria')} || ${words('new.modules')}`,
    when: `new.status = 'current'`,
  },
  { table: 'segments', fields: ['text'], text: 'new.text', when: 'TRUE' },
  { table: 'speakers', fields: ['name'], text: 'new.name', when: 'TRUE' },
];

const changed = (fields: string[]): string =>
  fields.map((field) => `old.${field} IS NOT new.${field}`).join(' OR ');

const addHeader = HEADER.map(
  ({ column, text }, id) =>
    `INSERT INTO search (rowid, ${column}) VALUES (${rowId('new.id', 0, id)}, searchable(${text}));`,
);

const headerTriggers = HEADER.map(
  ({ fields }, id) => /* sql */ `
    CREATE TRIGGER search_${fields[0]} AFTER UPDATE OF ${fields.join()} ON meetings WHEN ${changed(fields)} BEGIN
      DELETE FROM search WHERE rowid = ${rowId('old.id', 0, id)};
      ${addHeader[id]}
    END;`,
);

const tableTriggers = TABLES.map(({ table, fields, text, when }, index) => {
  const add = `INSERT INTO search (rowid, body)
    SELECT ${rowId('new.meeting_id', index + 1, 'new.id')}, searchable(${text}) WHERE ${when};`;
  const remove = `DELETE FROM search WHERE rowid = ${rowId('old.meeting_id', index + 1, 'old.id')};`;
  return /* sql */ `
    CREATE TRIGGER search_add_${table} AFTER INSERT ON ${table} BEGIN ${add} END;
    CREATE TRIGGER search_remove_${table} AFTER DELETE ON ${table} BEGIN ${remove} END;
    CREATE TRIGGER search_change_${table} AFTER UPDATE OF ${fields.join()} ON ${table} WHEN ${changed(fields)}
    BEGIN ${remove} ${add} END;`;
});

export const search = /* sql */ `
  CREATE TABLE search_keys (
    key INTEGER PRIMARY KEY,
    meeting_id TEXT NOT NULL UNIQUE REFERENCES meetings ON DELETE CASCADE
  ) STRICT;

  -- Chinese punctuation counts as a word, so that no phrase matches across it.
  CREATE VIRTUAL TABLE search USING fts5 (
    title, body, columnsize = 0, tokenize = "porter unicode61 remove_diacritics 2 tokenchars '，。、；！？'"
  );
  INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

  CREATE TRIGGER search_add_meetings AFTER INSERT ON meetings BEGIN
    INSERT INTO search_keys
      SELECT coalesce((SELECT max(key) + 1 FROM search_keys WHERE key BETWEEN first AND first + 65535), first), new.id
      FROM (SELECT min(max(unixepoch(new.date) / 86400, 0), 65535) << 16 AS first);
    ${addHeader.join('\n')}
  END;

  CREATE TRIGGER search_remove_meetings BEFORE DELETE ON meetings BEGIN
    DELETE FROM search WHERE rowid BETWEEN ${rowId('old.id', 0, 0)} AND ${rowId('old.id', 3, 0x1fffffff)};
    DELETE FROM search_keys WHERE meeting_id = old.id;
  END;
  ${[...headerTriggers, ...tableTriggers].join('\n')}
`;
