const talkOf = (row: string, sign: string): string => /* sql */ `
  UPDATE speakers SET talk_ms = talk_ms ${sign} coalesce(${row}.end_ms - ${row}.start_ms, 0),
    talk_characters = talk_characters ${sign} length(${row}.text)
  WHERE id = ${row}.speaker_id;`;

const forgetResults = ['meetings', 'speakers', 'segments', 'items'].flatMap((table) =>
  ['INSERT', 'UPDATE', 'DELETE'].map(
    (change) => `CREATE TRIGGER forget_results_${change}_${table} AFTER ${change} ON ${table}
      WHEN EXISTS (SELECT 1 FROM tool_results) BEGIN DELETE FROM tool_results; END;`,
  ),
);

export const ask = /* sql */ `
  CREATE TABLE turns (
    id INTEGER PRIMARY KEY,
    thread TEXT NOT NULL,
    agent TEXT NOT NULL,
    asked_at INTEGER NOT NULL,
    standing INTEGER NOT NULL, -- an instruction for the rest of the conversation
    gist TEXT, -- written once the turn is archived
    context TEXT NOT NULL, -- what a follow-up may refer to
    turn TEXT NOT NULL
  ) STRICT;

  CREATE TABLE turn_meetings (
    turn_id INTEGER NOT NULL REFERENCES turns ON DELETE CASCADE,
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    PRIMARY KEY (turn_id, meeting_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TRIGGER forget_turns BEFORE DELETE ON meetings BEGIN
    DELETE FROM turns WHERE id IN (SELECT turn_id FROM turn_meetings WHERE meeting_id = old.id);
  END;

  CREATE TABLE profile (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE tool_results (key TEXT PRIMARY KEY, stored_at INTEGER NOT NULL, data TEXT NOT NULL) STRICT;
  ${forgetResults.join('\n')}

  -- Running totals, so that talk share never reads the transcripts.
  ALTER TABLE speakers ADD COLUMN talk_ms INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE speakers ADD COLUMN talk_characters INTEGER NOT NULL DEFAULT 0;
  UPDATE speakers SET (talk_ms, talk_characters) =
    (SELECT coalesce(sum(end_ms - start_ms), 0), coalesce(sum(length(text)), 0) FROM segments WHERE speaker_id = speakers.id);
  CREATE TRIGGER talk_add AFTER INSERT ON segments BEGIN ${talkOf('new', '+')} END;
  CREATE TRIGGER talk_remove AFTER DELETE ON segments BEGIN ${talkOf('old', '-')} END;
  CREATE TRIGGER talk_change AFTER UPDATE ON segments BEGIN ${talkOf('old', '-')} ${talkOf('new', '+')} END;
`;
