// Apart from the schemas, so that the page can use these without loading zod.

/** How long a deleted meeting can be brought back. */
export const UNDO_DELETE_MS = 10_000;

/** Below this confidence an item is shown as doubtful. */
export const DOUBTFUL_BELOW = 0.6;

export const UPLOAD_CHUNK_BYTES = 4 << 20;

export const MAX_QUESTION_CHARACTERS = 2000;

/** The longest recording, made here or imported. */
export const MAX_MEETING_HOURS = 24;
export const MAX_MEETING_MS = MAX_MEETING_HOURS * 3_600_000;

/** The largest audio or video file: a day of a video call takes about half of it. */
export const MAX_MEDIA_BYTES = 50e9;
