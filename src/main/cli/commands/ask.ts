import { createInterface } from 'node:readline';
import { Option, type Command } from 'commander';
import { z } from 'zod';
import { Intent, type Turn } from '../../../shared/ask.ts';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import { MAX_QUESTION_CHARACTERS } from '../../../shared/limits.ts';
import { faultsOf } from '../../../shared/parse-input.ts';
import type { Assistant } from '../../assistant.ts';
import { escapeInline, escapeLineStart } from '../../formats/out/markdown-text.ts';
import { Choices } from '../../memory/jobs.ts';
import { reportFailure } from '../failure.ts';
import { formatOption, FormatOptions, threadsOption } from '../options.ts';

const Options = Choices.extend({
  ...FormatOptions.shape,
  meeting: z.string().optional(),
  intent: Intent.optional(),
  parseOnly: z.boolean().optional(),
  new: z.boolean().optional(),
  out: z.string().min(1).optional(),
  yes: z.boolean().optional(),
});
type Options = z.infer<typeof Options>;

const Line = z.object({
  text: z.string().max(MAX_QUESTION_CHARACTERS),
  previous: z.string().max(MAX_QUESTION_CHARACTERS).nullish(),
});
const THREAD = 'command line';

/** Every line gets a line, so that a bad one does not shift the rest. It opens no library and asks no model. */
async function parseLines(): Promise<void> {
  const [{ parse }, { isoDay }] = await Promise.all([
    import('../../agent/intent/parse.ts'),
    import('../../agent/intent/periods.ts'),
  ]);
  const setting = { today: isoDay(new Date()), people: [] };
  let number = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    number++;
    if (!line.trim()) continue;
    try {
      const { text, previous } = Line.parse(JSON.parse(line.trim()));
      const { intent, confidence, slots, follows } = parse(text, {
        ...setting,
        previous: previous ? parse(previous, setting) : undefined,
      });
      console.log(JSON.stringify({ intent, confidence: Number(confidence.toFixed(3)), slots, follows }));
    } catch (error) {
      const cause = error instanceof z.ZodError ? faultsOf(error) : toProblem(error).message;
      console.log(JSON.stringify({ intent: 'unclear', confidence: 0, error: cause }));
      reportFailure(new JiyaoError('bad-input', `Line ${number} is not {"text", "previous"?}: ${cause}`));
    }
  }
}

/** Prints the answer as soon as code has it, and then each of the model's sentences. */
function printer(): (turn: Turn) => void {
  let printed: string | undefined;
  return ({ state, text, modelText, choices, action, steps, confidence, intent, remoteHost }) => {
    const isAnswered = state !== 'running' || (text !== '' && steps.length > 0);
    if (!isAnswered) return;
    // Standard output is kept for what an action gives.
    if (printed === undefined) (action ? console.error : console.log)(text);
    const piece = escapeInline(modelText.slice(printed?.length ?? 0), '$$~~')
      .split('\n')
      .map(escapeLineStart)
      .join('\n');
    if (piece) process.stdout.write(printed ? piece : `\n---\n\n${piece}`);
    const hadText = Boolean(printed || modelText);
    printed = modelText;
    if (state === 'running') return;
    if (hadText) console.log();
    const quoted = (words: string): string => `'${words.replaceAll("'", String.raw`'\''`)}'`;
    for (const choice of choices) {
      console.error(
        choice.label === choice.text
          ? `  jiyao ask ${quoted(choice.text)}`
          : `  jiyao ask --intent ${choice.intent} ${quoted(choice.text)}  # ${choice.label}`,
      );
    }
    console.error(
      `(${intent}, confidence ${confidence.toFixed(2)}${remoteHost ? `, sent to ${remoteHost}` : ''})`,
    );
  };
}

/** One that the app or `jiyao record` is recording now, and that no crash left behind. */
function runningMeeting({ library, queue }: Assistant): string | undefined {
  const abandoned = queue.abandoned().map(({ meetingId }) => meetingId);
  return library.meetings.list().find(({ id, state }) => state === 'recording' && !abandoned.includes(id))
    ?.id;
}

async function answer(
  assistant: Assistant,
  text: string,
  { format, meeting, intent, notesModel, threads, new: isNew, out, yes }: Options,
): Promise<void> {
  assistant.engines.checkChoices({ notesModel });
  const agent = await assistant.agent();
  if (isNew) agent.clear(THREAD);
  if (format === 'md') assistant.events.on('ask.changed', printer());
  const { turn, data } = await agent.ask(
    { text, meetingId: meeting ?? null, intent },
    { thread: THREAD, recordingElsewhere: runningMeeting(assistant), notesModel, threads },
  ).finished;
  const { id: _id, question: _question, blocks: _blocks, ...shown } = turn;
  if (format === 'json')
    console.log(
      JSON.stringify({ ...shown, text: [turn.text, turn.modelText].filter(Boolean).join('\n\n'), data }),
    );
  if (turn.state === 'failed') process.exitCode = 1;
  // A program that reads JSON finds the action there, and decides for itself.
  if (turn.action && format === 'md')
    await (await import('./ask-actions.ts')).perform(assistant, turn.action, { out: out ?? '.', yes });
}

export function addAsk(program: Command, assistant: Assistant): void {
  program
    .command('ask')
    .description('answer a question from the library; the next question can follow it up')
    .argument('[question...]', 'in English or Chinese')
    .addOption(formatOption())
    .option('--meeting <id>', 'ask about this meeting')
    .addOption(new Option('--intent <intent>', 'read the question as this').choices(Intent.options))
    .option('--notes-model <model>', 'an installed model or a GGUF file; none answers by rules alone')
    .addOption(threadsOption())
    .option('--out <folder>', 'where an export is saved, instead of the current folder')
    .option('--yes', 'stop or start a recording without asking')
    .option('--new', 'forget the conversation so far')
    .option(
      '--parse-only',
      'map JSON lines of {text, previous?} on standard input to their intents and slots',
    )
    .action((words: string[], given) => {
      const options = Options.parse(given);
      if (Boolean(options.parseOnly) === (words.join('').trim() !== '')) {
        throw new JiyaoError('usage', 'Give either a question or --parse-only.');
      }
      return options.parseOnly ? parseLines() : answer(assistant, words.join(' '), options);
    });
}
