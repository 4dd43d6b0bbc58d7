import type { Advisor } from './advisor.ts';
import { sourcesOf, type Candidate, type Wording } from './draft.ts';
import type { Passage } from './passages.ts';
import { chat, dialogue, languageOfTalk, promptsFor } from './prompts.ts';
import { withoutDeadline } from './rules/deadline.ts';
import { asSentence, quotation } from './rules/quotation.ts';
import { isBackChannel } from './scene.ts';
import { sizeOf } from './text/patterns.ts';

export const MOST_ATTEMPTS = 3;
const LONGEST_NOTE_TOKENS = 80;
const BACKGROUND_WORDS = 45;

/** A wording that was sent back, and why. */
export interface Rejection {
  text: string;
  complaint: string;
}

/** What the writer reads, and all that its sentence may draw on: the item's own passages and the talk just before. */
export function readingFor({ scene, grounds }: Candidate): Passage[] {
  const everything = [...scene.before, scene.focus, ...scene.after];
  const chosen = new Set(sourcesOf(grounds));
  const start = everything.findIndex(
    (passage) => passage === grounds.request || grounds.wording.includes(passage),
  );
  let words = 0;
  for (const passage of everything.slice(0, start).toReversed()) {
    words += sizeOf(passage.text);
    if (words > BACKGROUND_WORDS) break;
    if (!isBackChannel(passage) && !passage.cues.has('whimsy')) chosen.add(passage);
  }
  return everything.filter((passage) => chosen.has(passage) && !passage.cues.has('injection'));
}

/** One sentence that stands alone. Without a model, or when its attempts are used up, the speakers' own words. */
export async function write(
  candidate: Candidate,
  rejections: Rejection[],
  meetingLanguage: string,
  advisor: Advisor,
): Promise<Wording> {
  const { kind, grounds } = candidate;
  const language = languageOfTalk(grounds.statement.text, meetingLanguage);
  if (!advisor.covers(language)) return { text: quotation(candidate), origin: 'rules' };

  // A model that repeats itself will do so again.
  const isStuck = new Set(rejections.map(({ complaint }) => complaint)).size < rejections.length;
  if (rejections.length >= MOST_ATTEMPTS || isStuck)
    return { text: quotation(candidate), origin: 'quotation' };

  const prompts = promptsFor(language);
  const input = [
    dialogue(readingFor(candidate), grounds.wording),
    ...rejections.map(({ text, complaint }) => prompts.retry(text, complaint)),
    prompts.ask[kind],
  ];
  const note = await advisor.write(chat(prompts.writer, input.join('\n')), LONGEST_NOTE_TOKENS);
  if (note === null) return { text: quotation(candidate), origin: 'rules' };
  return { text: asSentence(kind === 'todo' ? withoutDeadline(note) : note), origin: 'model' };
}

export async function translate(text: string, language: string, advisor: Advisor): Promise<string | null> {
  return advisor.write(chat(promptsFor(language).translator, text), LONGEST_NOTE_TOKENS * 2);
}
