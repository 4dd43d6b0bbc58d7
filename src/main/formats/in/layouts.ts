import { Unreadable, type Transcript } from '../transcript.ts';
import { hasCues, readCues } from './cues.ts';
import { readDialogue } from './dialogue.ts';
import { splitLines } from './lines.ts';
import { readPreface } from './preface.ts';

/** Reads text by what it holds, since captions get saved as .txt and pasted into Word. */
export async function readLayout(text: string): Promise<Transcript> {
  if (text.includes('\x1B')) throw new Unreadable('it holds terminal colour codes. Save it as plain text');
  const lines = splitLines(text.replaceAll('\0', '\uFFFD'));
  const { preface, segments } = hasCues(lines) ? readCues(lines) : readDialogue(lines);
  if (segments.length === 0) throw new Unreadable('nothing is said in it');
  return { ...(await readPreface(preface)), segments };
}
