import type { Choice, Intent } from '../../../shared/ask.ts';
import { SURE } from '../intent/classifier.ts';
import type { Reading } from '../intent/parse.ts';
import { justSay, type Reply, type Request } from './request.ts';

const MAX_GUESSES = 3;

/** Offers the likeliest readings of a doubtful question, and examples for one that is about something else. */
export function askBack({ words, question }: Request, { intent, confidence, guesses }: Reading): Reply {
  const readAs = (meant: Intent): Choice[] =>
    meant === 'unclear' ? [] : [{ label: words.intents[meant], text: question, intent: meant }];
  if (confidence < SURE) {
    const likely = guesses.slice(0, MAX_GUESSES).map((guess) => guess.intent);
    return justSay(words.unsure, [...new Set([...likely, 'search' as const])].flatMap(readAs));
  }
  if (intent === 'search') return justSay(words.whatAbout);
  const examples = words.examples.map((text) => ({ label: text, text }));
  return justSay(words.offTopic, [...examples, ...readAs('search')]);
}
