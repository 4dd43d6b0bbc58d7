export const meetings = /* sql */ `
  CREATE TABLE meetings (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    title_edited INTEGER NOT NULL DEFAULT 0,
    started_at TEXT NOT NULL,
    date TEXT NOT NULL,
    language TEXT,
    state TEXT NOT NULL,
    duration_ms INTEGER,
    summary TEXT NOT NULL DEFAULT '',
    summary_edited INTEGER NOT NULL DEFAULT 0,
    topics TEXT NOT NULL DEFAULT '[]',
    user_notes TEXT NOT NULL DEFAULT '',
    tags TEXT NOT NULL DEFAULT '[]',
    private INTEGER NOT NULL DEFAULT 0,
    template TEXT NOT NULL DEFAULT 'general',
    notes_author TEXT,
    notes_language TEXT,
    has_audio INTEGER NOT NULL DEFAULT 0,
    transcribed_ms INTEGER NOT NULL DEFAULT 0,
    noted_ms INTEGER NOT NULL DEFAULT 0,
    deleted_at INTEGER
  ) STRICT;

  CREATE TABLE speakers (
    id INTEGER PRIMARY KEY,
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    name TEXT NOT NULL,
    named_by_user INTEGER NOT NULL DEFAULT 0,
    voice BLOB, -- kept until the transcript is complete, and after that only if the user opted in
    voice_channel TEXT,
    UNIQUE (meeting_id, name)
  ) STRICT;

  CREATE TABLE segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    position INTEGER NOT NULL, -- start_ms, or that of the last timed segment before it
    start_ms INTEGER,
    end_ms INTEGER,
    channel TEXT,
    speaker_id INTEGER REFERENCES speakers,
    text TEXT NOT NULL,
    edited INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX segments_in_order ON segments (meeting_id, position, id);
  CREATE INDEX segments_by_speaker ON segments (speaker_id);

  CREATE TABLE jobs (
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    work TEXT NOT NULL,
    task TEXT NOT NULL,
    lease TEXT,
    PRIMARY KEY (meeting_id, work)
  ) STRICT;
`;
