import { stripVTControlCharacters } from 'node:util';
import { Unreadable, type Transcript } from '../transcript.ts';
import { hasCues, readCues } from './cues.ts';
import { readDialogue } from './dialogue.ts';
import { splitLines } from './lines.ts';
import { readPreface } from './preface.ts';

/** Reads text by what it holds, since captions get saved as .txt and pasted into Word. */
export async function readLayout(text: string): Promise<Transcript> {
  const lines = splitLines(stripVTControlCharacters(text).normalize());
  const { preface, ...said } = hasCues(lines) ? readCues(lines) : readDialogue(lines);
  if (said.segments.length === 0) throw new Unreadable('nothing is said in it');
  return { ...(await readPreface(preface)), ...said };
}
