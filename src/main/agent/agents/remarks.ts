import type { Choice, Intent } from '../../../shared/ask.ts';
import { profileOf } from '../../memory/profile.ts';
import { say } from '../compose/blocks.ts';
import type { Aside } from '../intent/asides.ts';
import { SURE } from '../intent/classifier.ts';
import type { Reading } from '../intent/parse.ts';
import type { ToolContext } from '../tools/tool.ts';
import { justSay, type Job, type Reply, type Request } from './job.ts';
import { settle } from './update.ts';

const MAX_GUESSES = 3;

/** Offers the likeliest readings of a doubtful question, and examples for one that is about something else. */
export function askBack({
  reading,
  request: { words, question },
}: {
  reading: Reading;
  request: Request;
}): Reply {
  const readAs = (intent: Exclude<Intent, 'unclear'>): Choice => ({
    label: words.intents[intent],
    text: question,
    intent,
  });
  if (reading.confidence < SURE) {
    const likely = new Set([
      ...reading.guesses.slice(0, MAX_GUESSES).map(({ intent }) => intent),
      'search' as const,
    ]);
    return {
      blocks: [say(words.unsure)],
      choices: [...likely].filter((intent) => intent !== 'unclear').map(readAs),
    };
  }
  if (reading.intent === 'search') return { blocks: [say(words.whatAbout)] };
  return {
    blocks: [say(words.offTopic)],
    choices: [...words.examples.map((text) => ({ label: text, text })), readAs('search')],
  };
}

export const intentOf = ({ type }: Aside): Intent =>
  type === 'name' || type === 'standing' ? 'unclear' : 'update_item';

export function remarkJob(remark: Aside, request: Request, { library }: ToolContext): Job {
  const { words, earlier, question } = request;
  if (remark.type === 'standing') return justSay(words.noted);
  if (remark.type === 'name') {
    profileOf(library.db, { name: remark.name });
    // The question that led to "who are you?" can now be answered properly.
    const again = earlier
      .slice(0, 1)
      .filter(({ turn }) => turn.choices.some(({ text }) => text === question));
    return justSay(
      words.greeted(remark.name),
      again.map(({ turn }) => ({ label: turn.question, text: turn.question })),
    );
  }
  const edits =
    remark.type === 'undo' ? earlier.find(({ focus }) => focus.undo)?.focus.undo : earlier[0]?.focus.pending;
  return settle(request, edits ?? [], remark.type);
}
