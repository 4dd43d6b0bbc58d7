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

/** Some 400 hours of captions. */
export const MAX_TRANSCRIPT_BYTES = 32 << 20;
export const MAX_TRANSCRIPT_LINES = 500_000;
/** What a Word file may unpack to, without its pictures, and the tags in that. A caption in Teams has about 15. */
export const MAX_DOCUMENT_BYTES = 32 << 20;
export const MAX_DOCUMENT_TAGS = 500_000;

/** One command from a page. */
export const MAX_MESSAGE_BYTES = 16 << 20;

/** The table of contents of a safetensors file. */
export const MAX_CHECKPOINT_HEADER_BYTES = 16 << 20;
/** A checkpoint's configuration or tokenizer. */
export const MAX_CHECKPOINT_JSON_BYTES = 128 << 20;
/** The numbers and names in the header of a model file. A word of the vocabulary takes a few. */
export const MAX_MODEL_HEADER_FIELDS = 8_000_000;
