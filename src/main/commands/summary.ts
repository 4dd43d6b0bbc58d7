import { emptySummary, failedWith, type TextSummary } from '../../shared/activity.ts';
import type { Handlers } from '../../shared/contract.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { Assistant } from '../assistant.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import { meetingTime } from '../jobs/meeting-time.ts';
import { storeTranscript } from '../jobs/store-transcript.ts';

type Names = 'summary.start' | 'summary.current' | 'summary.cancel' | 'summary.save';

const TITLE_CHARACTERS = 60;

/** The text lives here, in memory, until the next summary or a cancel. */
interface Run {
  text: string;
  summary: TextSummary;
  controller: AbortController;
  meetingId?: Promise<string> | undefined;
}

async function store({ library }: Assistant, { text, summary }: Run): Promise<string> {
  const { languageOf } = await import('../notes/language.ts');
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
  const opening = Array.from(lines[0]!.trim().slice(0, 2 * TITLE_CHARACTERS));
  const title = opening.slice(0, TITLE_CHARACTERS).join('') + (opening.length > TITLE_CHARACTERS ? '…' : '');
  const segments = lines.map((line) => ({ startMs: null, endMs: null, speaker: null, text: line }));
  return storeTranscript(
    library,
    { title, segments, state: 'ready', summary: summary.text || summary.keySentences.join(' ') },
    { ...meetingTime({ modified: new Date() }), language: languageOf(text) },
  ).meetingId;
}

export function summaryCommands(assistant: Assistant): Handlers<Names> {
  let current: Run | null = null;

  function cancel(): void {
    current?.controller.abort();
    current = null;
  }

  function start(text: string): void {
    cancel();
    const run: Run = {
      text,
      summary: { ...emptySummary(text.length), state: 'writing' },
      controller: new AbortController(),
    };
    const signal = AbortSignal.any([run.controller.signal, assistant.signal]);
    const onChange = (summary: TextSummary): void =>
      void assistant.events.emit('summary.changed', (run.summary = summary));
    current = run;
    // An open window must not go on showing the text before while a long one is read.
    onChange(run.summary);
    const findModel = (language: string): Promise<LanguageModel | null> =>
      assistant.languageModel({ language, download: false });
    assistant
      .agent()
      .then((agent) => agent.summarize({ text, signal, onChange, findModel }))
      .catch((error: unknown) => {
        if (!signal.aborted) onChange({ ...run.summary, ...failedWith(toProblem(error)) });
      });
  }

  return {
    'summary.start': ({ text }) => start(text),
    'summary.current': () => current?.summary ?? null,
    'summary.cancel': cancel,
    'summary.save': async () => {
      if (!current?.summary.keySentences.length || current.summary.state === 'writing') {
        throw new JiyaoError('no-summary', 'There is no finished summary to save.');
      }
      const run = current;
      run.meetingId ??= store(assistant, run).catch((error: unknown) => {
        run.meetingId = undefined;
        throw error;
      });
      return { meetingId: await run.meetingId };
    },
  };
}
