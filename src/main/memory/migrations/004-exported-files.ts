export const exportedFiles = /* sql */ `
  CREATE TABLE exported_files (
    meeting_id TEXT NOT NULL REFERENCES meetings ON DELETE CASCADE,
    folder TEXT NOT NULL,
    name TEXT NOT NULL,
    sha256 TEXT NOT NULL, -- of what was last written: a file that differs is the user's
    PRIMARY KEY (meeting_id, folder)
  ) STRICT;
`;
