import { withSpeaker, type Spoken } from '../../../shared/meeting.ts';
import { hasCues, readCues } from '../../formats/in/cues.ts';
import { readDialogue } from '../../formats/in/dialogue.ts';
import { splitLines, unwrap } from '../../formats/in/lines.ts';
import { splitSentences } from '../text/sentences.ts';

/** A transcript becomes one line for each sentence, under its speaker, so that "I will" still says who. */
export function bySpeaker(transcript: string): string {
  const sentences: { speaker: string | null; text: string }[] = [];
  for (const { speaker, text: said } of spokenIn(transcript)) {
    const last = sentences.at(-1);
    const goesOn = last?.speaker === speaker && last.text.length < 300 && !/[.!?。！？]$/.test(last.text);
    const whole = goesOn ? unwrap([sentences.pop()!.text, said]) : said;
    for (const sentence of splitSentences(whole)) sentences.push({ speaker, text: sentence.trim() });
  }
  return sentences.map(withSpeaker).join('\n');
}

export function spokenIn(text: string): Spoken[] {
  const lines = splitLines(text);
  return (hasCues(lines) ? readCues(lines) : readDialogue(lines)).segments;
}
