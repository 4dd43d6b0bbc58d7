import { randomUUID } from 'node:crypto';
import type { Question, Turn } from '../../shared/ask.ts';
import { toProblem } from '../../shared/errors.ts';
import { MASK } from '../../shared/secrets.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import type { NewTurn } from '../memory/conversation.ts';
import { filterOf, type Job, type Reply } from './agents/job.ts';
import { LISTINGS } from './agents/meetings.ts';
import { pickedJob } from './agents/picked.ts';
import { askBack, intentOf, remarkJob } from './agents/remarks.ts';
import { toMarkdown } from './compose/markdown.ts';
import { aside, say, sourcesOf } from './compose/blocks.ts';
import { en } from './compose/words-en.ts';
import { historyFor } from './history.ts';
import { SURE, type Guess } from './intent/classifier.ts';
import type { Errand } from './machine.ts';
import { pickTool, settleIntent, type Adviser } from './model-planner.ts';
import type { Run } from './plan.ts';
import { knows, MODEL_TIME_MS, writeProse } from './prose.ts';
import { AGENTS, MODEL_TOOLS, ROUTES, type AgentName } from './router.ts';
import type { Toolbox } from './toolbox.ts';
import type { ToolContext } from './tools/tool.ts';
import { understand, type Understanding } from './understand.ts';

const MAX_SOURCES = 50;
/** Most answers are ready sooner, and drawing their steps first would only delay them. */
const STEPS_AFTER_MS = 50;
/** The model's help with planning is a step like any other. */
const ADVICE_MS = 8000;

export type FindModel = (language: string, isPrivate: () => boolean) => Promise<LanguageModel | null>;

export interface AnswerSetup {
  question: Question;
  context: ToolContext;
  toolbox: Toolbox;
  findModel: FindModel;
  onChange(turn: Turn): void;
}

/** One question on its way through the agent machine. */
export class Answer implements Errand {
  turn: Turn;
  #agent: AgentName = 'meetings';
  #understood: Understanding | undefined;
  #reply: Reply = { blocks: [] };
  /** Every meeting that the turn draws on. */
  readonly meetingIds: Set<string>;
  readonly run: Run;
  readonly #setup: AnswerSetup;
  #job: Job | null = null;
  #stepTimer: NodeJS.Timeout | undefined;

  constructor(setup: AnswerSetup) {
    const { question, context, toolbox } = setup;
    this.#setup = setup;
    this.meetingIds = new Set(question.meetingId ? [question.meetingId] : []);
    this.run = { toolbox, context, allowed: [], steps: [], results: [], onStep: () => this.#showStepsSoon() };
    this.turn = {
      id: randomUUID(),
      question: question.text,
      state: 'running',
      intent: 'unclear',
      confidence: 0,
      steps: [],
      blocks: [],
      modelText: '',
      remoteHost: null,
      text: '',
      sources: [],
      choices: [],
      action: null,
    };
  }

  async analyze(): Promise<boolean> {
    const { intent } = this.#setup.question;
    const { reading, request, aside: remark } = this.#read(intent && { intent, confidence: 1 });
    if (!remark && reading.confidence < SURE) {
      const guess = await this.#advice((adviser) => settleIntent(adviser, reading.guesses));
      if (guess) this.#read(guess);
    }
    if (remark) this.turn = { ...this.turn, intent: intentOf(remark), confidence: 1 };
    this.#job = remark ? remarkJob(remark, request, this.run.context) : await this.#plan();
    return this.#job !== null;
  }

  clarify(): void {
    this.#show(askBack(this.#understood!));
  }

  callTools(): Promise<void> {
    // The doubt that put choices on the screen is over.
    this.turn = { ...this.turn, blocks: [], text: '', choices: [] };
    this.run.allowed = AGENTS[this.#agent].tools;
    this.run.context.hidePrivate = AGENTS[this.#agent].hidePrivate;
    return this.#job!.plan(this.run, this.run.context.signal);
  }

  processResult(): void {
    const { request, limits } = this.#understood!;
    const reply = this.#job!.reply();
    const notes = [
      limits.length > 0 && request.words.standing(limits.join(' ')),
      this.run.steps.some(({ state }) => state === 'cached') && request.words.cached,
    ];
    this.#show({ ...reply, blocks: [...reply.blocks, ...notes.filter((note) => note !== false).map(aside)] });
  }

  /** Whatever goes wrong with the model, the rule-based answer stands. */
  async respond(): Promise<void> {
    const { signal, conversation } = this.run.context;
    const { prose } = this.#reply;
    const { request } = this.#understood!;
    try {
      const model = prose && (await this.#model());
      if (!model) return;
      const hidePrivate = model.remoteHost !== null || AGENTS[this.#agent].hidePrivate;
      const { meetingIds, ...history } = historyFor(conversation, this.#agent, {
        follows: request.follows,
        hidePrivate,
      });
      for (const id of meetingIds) this.meetingIds.add(id);
      this.#update({ remoteHost: model.remoteHost });
      const modelText = await writeProse(
        model,
        { ...prose, ...history, language: request.words.language },
        {
          signal: AbortSignal.any([signal, AbortSignal.timeout(MODEL_TIME_MS)]),
          onDraft: ({ checked }) => checked !== this.turn.modelText && this.#update({ modelText: checked }),
        },
      );
      this.turn = { ...this.turn, modelText };
    } catch {
      signal.throwIfAborted();
      this.turn = { ...this.turn, modelText: '' };
    }
  }

  handleError(error: unknown): void {
    if (this.run.context.signal.aborted) return void (this.turn = { ...this.turn, state: 'cancelled' });
    this.#show({
      blocks: [say((this.#understood?.request.words ?? en).failed(toProblem(error).message))],
      fit: 0,
    });
    this.turn = { ...this.turn, state: 'failed' };
  }

  /** The turn as the conversation keeps it. */
  end(state: Turn['state']): NewTurn {
    clearTimeout(this.#stepTimer);
    const steps = this.run.steps.map((step) =>
      step.state === 'running' ? { ...step, state: 'cancelled' as const } : { ...step },
    );
    this.turn = { ...this.turn, state, steps };
    return {
      agent: this.#agent,
      standing: this.#understood?.aside?.type === 'standing',
      context: { slots: this.#understood?.reading.slots ?? {}, focus: this.#reply.focus ?? {} },
      turn: this.turn,
      meetingIds: [...this.meetingIds],
    };
  }

  #read(chosen: Guess | undefined): Understanding {
    this.#understood = understand(this.#setup.question, this.run.context, chosen);
    const { intent, confidence } = this.#understood.reading;
    this.turn = { ...this.turn, intent, confidence };
    return this.#understood;
  }

  async #plan(): Promise<Job | null> {
    const { reading, request } = this.#understood!;
    if (reading.intent === 'unclear') return null;
    const { agent, planFor } = ROUTES[reading.intent];
    this.#agent = agent;
    const { listing } = request.slots;
    const ruled = (listing ? LISTINGS[listing] : planFor)(request);
    if (ruled) return ruled;
    const picked = await this.#advice((adviser) => pickTool(adviser, MODEL_TOOLS, filterOf(request)));
    return picked ? pickedJob(request, picked, this.run.context) : null;
  }

  /** The choices are on screen while the model thinks, and they stay if it cannot tell. */
  async #advice<Value>(consult: (adviser: Adviser) => Promise<Value>): Promise<Value | undefined> {
    const { signal } = this.run.context;
    try {
      const model = await this.#model();
      if (!model) return undefined;
      this.clarify();
      this.#update({ remoteHost: model.remoteHost });
      return await consult({
        model,
        question: this.turn.question,
        signal: AbortSignal.any([signal, AbortSignal.timeout(ADVICE_MS)]),
      });
    } catch {
      signal.throwIfAborted();
      return undefined;
    }
  }

  /** A remote model is not used when any meeting in the answer is private. */
  async #model(): Promise<LanguageModel | null> {
    const { meetings } = this.run.context.library;
    const { language } = this.#understood!.request.words;
    const isPrivate = (): boolean => [...this.meetingIds].some((id) => meetings.find(id)?.private ?? true);
    const model = await this.#setup.findModel(language, isPrivate);
    return model && knows(model, language) ? model : null;
  }

  #show(reply: Reply): void {
    const words = this.#understood?.request.words ?? en;
    const blocks = [
      ...reply.blocks,
      ...(this.turn.question.includes(MASK) ? [aside(words.secretHidden)] : []),
    ];
    const cited = [...sourcesOf(blocks), ...(reply.sources ?? [])];
    const sources = [
      ...new Map(cited.map((source) => [`${source.meetingId} ${source.segmentId}`, source])).values(),
    ];
    for (const id of [
      ...sources.map(({ meetingId }) => meetingId),
      ...(reply.drawnFrom ?? []),
      ...(reply.focus?.meetingIds ?? []),
    ])
      this.meetingIds.add(id);
    this.#reply = reply;
    this.#update({
      blocks,
      text: toMarkdown(blocks, words),
      sources: sources.slice(0, MAX_SOURCES),
      choices: reply.choices ?? [],
      action: reply.action ?? null,
      confidence: this.turn.confidence * (reply.fit ?? 1),
    });
  }

  #showStepsSoon(): void {
    if (this.turn.state === 'running') this.#stepTimer ??= setTimeout(() => this.#update({}), STEPS_AFTER_MS);
  }

  #update(change: Partial<Turn>): void {
    this.#stepTimer = void clearTimeout(this.#stepTimer);
    this.turn = { ...this.turn, ...change, steps: this.run.steps.map((step) => ({ ...step })) };
    this.#setup.onChange(this.turn);
  }
}
