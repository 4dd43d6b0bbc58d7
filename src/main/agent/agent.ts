import type { RecordingStatus, TextSummary } from '../../shared/activity.ts';
import type { Diagnostics, FoundItem, Question, Turn } from '../../shared/ask.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { loadSounds } from '../dictionaries.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import type { Events } from '../events.ts';
import { Conversation, forgetExpired } from '../memory/conversation.ts';
import type { Choices } from '../memory/jobs.ts';
import type { Library } from '../memory/library.ts';
import { profileOf } from '../memory/profile.ts';
import type { SettingsFile } from '../settings-file.ts';
import { Answer } from './answer.ts';
import { ClipboardErrand, type SummaryRequest } from './clipboard/errand.ts';
import { en } from './compose/words-en.ts';
import { zh } from './compose/words-zh.ts';
import { admit } from './intent/admit.ts';
import { parse } from './intent/parse.ts';
import { isoDay } from './intent/periods.ts';
import { BLANK } from './live-turn.ts';
import { backfill } from './model/backfill.ts';
import { gistOf, RECENT_TURNS } from './model/history.ts';
import type { FindModel } from './model/prose.ts';
import { runErrand } from './orchestrator/machine.ts';
import { Monitor } from './orchestrator/monitor.ts';
import { Run } from './orchestrator/run.ts';
import { Toolbox, type Result } from './orchestrator/toolbox.ts';
import { leftOpenBefore } from './plans/which-meeting.ts';
import { AGENTS, ALL_TOOLS, type AgentName } from './router.ts';
import type { ToolContext } from './tools/tool.ts';

const SHOWN_TURNS = 50;
/** Archived turns are summarized once no question has come for this long. */
const IDLE_MS = 20_000;

export interface AgentHost {
  readonly library: Library;
  settings: SettingsFile;
  events: Events;
  signal: AbortSignal;
  recorder: { status(): RecordingStatus };
  languageModel(
    wish: Choices & { language: string; isPrivate(): boolean; download: false },
  ): Promise<LanguageModel | null>;
}

export interface AskOptions extends Choices {
  /** The window and the command line each have their own conversation. */
  thread?: string | undefined;
  /** A meeting that another process is recording. */
  recordingElsewhere?: string | undefined;
}

export interface Asked {
  id: string;
  /** The whole answer, and the data of the tools that it came from. */
  finished: Promise<{ turn: Turn; data: Record<string, unknown> }>;
}

/** Serves the Ask box and the clipboard. */
export class Agent {
  readonly #host: AgentHost;
  readonly #itemCommands: () => ToolContext['itemCommands'];
  readonly #monitor: Monitor;
  readonly #toolbox: Toolbox;
  /** It lives here and not in a page, so a reload does not lose it. */
  #running: { answer: Answer; controller: AbortController } | undefined;
  #idleWork = new AbortController();

  constructor(host: AgentHost, itemCommands: () => ToolContext['itemCommands']) {
    this.#host = host;
    this.#itemCommands = itemCommands;
    this.#monitor = new Monitor(host.events);
    this.#toolbox = new Toolbox(ALL_TOOLS, this.#monitor);
    host.signal.addEventListener('abort', () => this.#toolbox.close());
    // Words that have just been erased must not come back in a turn.
    for (const change of ['meeting.removed', 'meeting.cut'] as const)
      host.events.on(
        change,
        ({ meetingId }) => this.#running?.answer.live.meetingIds.has(meetingId) && this.#drop(),
      );
  }

  /** Patterns are compiled, and dictionaries read, on their first use. */
  warmUp({ isAboutToAsk = false } = {}): void {
    const examples = [...en.examples, ...(isAboutToAsk ? zh.examples : [])];
    for (const example of examples) parse(example, { today: isoDay(new Date()), people: [] });
    if (isAboutToAsk) loadSounds();
  }

  ask(question: Question, { thread, recordingElsewhere, ...choices }: AskOptions = {}): Asked {
    const text = admit(question.text);
    if (question.meetingId) this.#host.library.meetings.get(question.meetingId);
    this.cancel();
    this.#idleWork.abort();
    const controller = new AbortController();
    const findModel: FindModel = (language, isPrivate) =>
      this.#host.languageModel({ ...choices, language, isPrivate, download: false });
    const answer = new Answer({
      question: { ...question, text },
      context: this.#context(controller.signal, { thread, recordingElsewhere }),
      toolbox: this.#toolbox,
      findModel,
      onChange: (turn) => controller.signal.aborted || this.#host.events.emit('ask.changed', turn),
    });
    this.#running = { answer, controller };
    const finished = runErrand(answer, this.#monitor).then(() => {
      if (this.#running?.answer === answer) {
        this.#running = undefined;
        if (answer.live.turn.state === 'running') answer.live.end('done');
        this.#keep(answer);
        this.#backfillWhenIdle(thread, findModel);
      }
      const results = answer.results.map(({ data }) => data as { shape?: string });
      return {
        turn: answer.live.turn,
        data: Object.fromEntries(results.flatMap(({ shape, ...data }) => (shape ? [[shape, data]] : []))),
      };
    });
    return { id: answer.live.turn.id, finished };
  }

  /** What is on screen stays, and the next question can follow it. */
  cancel(): void {
    const answer = this.#stop();
    if (answer) this.#keep(answer);
  }

  history(): Turn[] {
    forgetExpired(this.#host.library.db);
    const stored = this.#context().conversation.latest(SHOWN_TURNS);
    return [...stored.map(({ turn }) => turn), ...(this.#running ? [this.#running.answer.live.turn] : [])];
  }

  clear(thread?: string): void {
    this.cancel();
    this.#context(undefined, { thread }).conversation.clear();
  }

  async summarize(request: SummaryRequest): Promise<TextSummary> {
    const errand = new ClipboardErrand(request, this.#run('clipboard', request.signal));
    await runErrand(errand, this.#monitor);
    return errand.summary;
  }

  stillOpen(meetingId: string): Promise<FoundItem[]> {
    return leftOpenBefore(this.#run('meetings'), meetingId, ['todo', 'question']);
  }

  diagnostics(): Diagnostics {
    return this.#toolbox.diagnostics(this.#host.library.db);
  }

  tryTool(name: string, input: unknown): Promise<Result<unknown>> {
    const tool = ALL_TOOLS.find((candidate) => candidate.name === name && candidate.access !== 'changes');
    if (!tool) throw new JiyaoError('no-tool', `No tool called ${name} can be tried.`);
    return this.#toolbox.call(tool, input, this.#context());
  }

  #run(agent: AgentName, signal?: AbortSignal): Run {
    return new Run({ toolbox: this.#toolbox, allowed: AGENTS[agent].tools, context: this.#context(signal) });
  }

  #stop(): Answer | undefined {
    const running = this.#running;
    this.#running = undefined;
    running?.controller.abort();
    running?.answer.live.end('cancelled');
    return running?.answer;
  }

  #keep({ stored, context: { conversation, library } }: Answer): void {
    if (this.#host.signal.aborted) return;
    // The page gets its answer even where the disk refuses to keep it.
    this.#host.events.emit('ask.changed', stored.turn);
    conversation.add(stored);
    conversation.archive(stored.agent, RECENT_TURNS, gistOf);
    forgetExpired(library.db);
    this.#monitor.save(library.db);
  }

  /** Ends the running answer, and keeps nothing of it. */
  #drop(): void {
    this.#host.events.emit('ask.changed', { ...this.#stop()!.live.turn, ...BLANK });
  }

  /** A recording needs the processor more. What is missed now is done after a later question. */
  #backfillWhenIdle(thread: string | undefined, findModel: FindModel): void {
    const context = this.#context((this.#idleWork = new AbortController()).signal, { thread });
    const start = async (): Promise<void> => {
      if (!context.signal.aborted && context.recording.state === 'idle')
        await backfill(context.conversation, findModel, context.signal);
    };
    setTimeout(() => void start().catch(() => {}), IDLE_MS).unref();
  }

  /** The library is opened only if a tool reads it: the clipboard's do not. */
  #context(signal?: AbortSignal, { thread = 'window', recordingElsewhere }: AskOptions = {}): ToolContext {
    const [host, itemCommands] = [this.#host, this.#itemCommands];
    const settings = host.settings.get();
    return {
      get library() {
        return host.library;
      },
      get conversation() {
        return new Conversation(host.library.db, thread);
      },
      get itemCommands() {
        return itemCommands();
      },
      get myName() {
        return profileOf(host.library.db).name || settings.myName;
      },
      get recording() {
        return recordingElsewhere
          ? { state: 'elsewhere' as const, meetingId: recordingElsewhere }
          : host.recorder.status();
      },
      settings,
      today: isoDay(new Date()),
      hidePrivate: false,
      signal: AbortSignal.any([host.signal, ...(signal ? [signal] : [])]),
    };
  }
}
