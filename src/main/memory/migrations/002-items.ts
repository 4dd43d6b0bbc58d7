export const items = /* sql */ `
  CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    owner_id INTEGER REFERENCES speakers,
    due TEXT,
    acceptance_criteria TEXT NOT NULL,
    modules TEXT NOT NULL,
    done INTEGER NOT NULL,
    confidence REAL NOT NULL,
    origin TEXT NOT NULL,
    history TEXT NOT NULL,
    gist TEXT NOT NULL, -- the spoken words behind the item, which no edit or translation changes
    status TEXT NOT NULL DEFAULT 'current', -- or withdrawn, answered, deleted
    version INTEGER NOT NULL DEFAULT 1,
    edited INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX items_by_meeting ON items (meeting_id);
  CREATE INDEX items_by_owner ON items (owner_id);

  -- segment_id has no foreign key: a quote outlives its segment when the audio is transcribed again.
  CREATE TABLE evidence (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    rank INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    start_ms INTEGER,
    end_ms INTEGER,
    speaker_id INTEGER REFERENCES speakers,
    text TEXT NOT NULL,
    PRIMARY KEY (item_id, rank)
  ) STRICT;
  CREATE INDEX evidence_by_segment ON evidence (segment_id);
  CREATE INDEX evidence_by_speaker ON evidence (speaker_id);

  CREATE TABLE rulings (
    item_id INTEGER NOT NULL REFERENCES items ON DELETE CASCADE,
    segment_id INTEGER NOT NULL,
    ruling TEXT NOT NULL
  ) STRICT;
  CREATE INDEX rulings_by_item ON rulings (item_id);
`;
