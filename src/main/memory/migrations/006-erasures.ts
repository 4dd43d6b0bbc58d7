export const erasures = /* sql */ `
  -- Meetings that lost text which the file's spare bytes, the index or a backup may still hold.
  CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT, meeting_id TEXT NOT NULL) STRICT;
  CREATE TRIGGER note_erasure AFTER DELETE ON meetings BEGIN
    INSERT INTO erasures (meeting_id) VALUES (old.id);
  END;
  -- Format 5 could leave traces of the meetings that it erased.
  INSERT INTO erasures (meeting_id) SELECT '' FROM sqlite_sequence WHERE name = 'segments';

  -- The index's own secure delete is slow and leaves the starts of words. Scrubbing rewrites the index instead.
  INSERT INTO search (search, rank) VALUES ('secure-delete', 0);

  -- Names and times only, never meeting text.
  CREATE TABLE agent_log (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    name TEXT NOT NULL,
    next TEXT,
    ms REAL NOT NULL,
    failed INTEGER NOT NULL
  ) STRICT;

  ALTER TABLE meetings ADD COLUMN gaps TEXT NOT NULL DEFAULT '[]';
`;
