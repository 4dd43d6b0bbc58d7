import type { TranscribedMeeting } from '../transcript.ts';

/** Raised when an older Jiyao would misread the file. */
export const JSON_VERSION = 1;

/** One line, holding all that the meeting has. */
export const writeJson = (meeting: TranscribedMeeting): string =>
  `${JSON.stringify({ jiyao: JSON_VERSION, ...meeting })}\n`;
