// The peers' way, as the baseline: one call to the model after the meeting, and its bullets taken on trust.
import type { LanguageModel } from '../src/main/engines/language-model.ts';
import type { ItemKind } from '../src/shared/item.ts';
import type { Spoken } from '../src/shared/meeting.ts';

const ANSWER_TOKENS = 600;
const INSTRUCTION =
  'You write meeting minutes. From the transcript, write Markdown with these headings: Decisions, Action items, Requirements, Risks, Open questions. Under each, write short bullet points.';

const HEADINGS: [RegExp, ItemKind][] = [
  [/decision/i, 'decision'],
  [/action/i, 'todo'],
  [/requirement/i, 'requirement'],
  [/risk/i, 'risk'],
  [/question/i, 'question'],
];

/** As many lines from the start as the context holds. */
async function fitting(lines: string[], model: LanguageModel): Promise<string> {
  const room = model.contextTokens - ANSWER_TOKENS - 200;
  const tokens = await model.countTokens(lines.join('\n'));
  return tokens <= room
    ? lines.join('\n')
    : fitting(lines.slice(0, Math.floor((lines.length * room) / tokens)), model);
}

export async function singleCall(
  segments: Spoken[],
  model: LanguageModel,
): Promise<{ kind: ItemKind; text: string }[]> {
  const transcript = await fitting(
    segments.map(({ speaker, text }) => `${speaker}: ${text}`),
    model,
  );
  const { text } = await model.generate({
    messages: [
      { role: 'system', content: INSTRUCTION },
      { role: 'user', content: `Transcript:\n${transcript}\n\nWrite the minutes.` },
    ],
    maxTokens: ANSWER_TOKENS,
    urgency: 'import',
  });
  let kind: ItemKind = 'decision';
  return text.split('\n').flatMap((line) => {
    const bullet = /^\s*(?:[-*]|\d+\.) (.*\w.*[^:*])$/.exec(line)?.[1];
    if (!bullet) kind = HEADINGS.find(([heading]) => heading.test(line))?.[1] ?? kind;
    return bullet ? [{ kind, text: bullet }] : [];
  });
}
