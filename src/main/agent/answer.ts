import type { Question, Turn } from '../../shared/ask.ts';
import { toProblem } from '../../shared/errors.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import type { NewTurn } from '../memory/conversation.ts';
import { aside, say } from './compose/blocks.ts';
import { en } from './compose/words-en.ts';
import { SURE, type Guess } from './intent/classifier.ts';
import { BLANK, LiveTurn } from './live-turn.ts';
import { pickTool, settleIntent, type Adviser } from './model/advice.ts';
import { historyFor } from './model/history.ts';
import { knows, MODEL_TIME_MS, writeProse, type FindModel } from './model/prose.ts';
import type { Errand } from './orchestrator/machine.ts';
import { Run } from './orchestrator/run.ts';
import type { Result, Toolbox } from './orchestrator/toolbox.ts';
import { askBack } from './plans/ask-back.ts';
import { pickedPlan } from './plans/picked.ts';
import { remarkPlan } from './plans/remarks.ts';
import type { Plan, Reply } from './plans/request.ts';
import { filterOf } from './plans/scope.ts';
import { AGENTS, MODEL_TOOLS, routeOf, type AgentName } from './router.ts';
import type { ToolContext } from './tools/tool.ts';
import { understand, type Understanding } from './understand.ts';

/** The model's help with planning is a step like any other. */
const ADVICE_MS = 8000;

export interface AnswerSetup {
  question: Question;
  context: ToolContext;
  toolbox: Toolbox;
  findModel: FindModel;
  onChange(turn: Turn): void;
}

/** One question on its way through the agent machine. */
export class Answer implements Errand {
  readonly live: LiveTurn;
  readonly context: ToolContext;
  results: Result<unknown>[] = [];
  readonly #setup: AnswerSetup;
  #understood: Understanding | undefined;
  #agent: AgentName = 'meetings';
  #plan: Plan | undefined;
  #reply: Reply = { blocks: [] };

  constructor(setup: AnswerSetup) {
    this.#setup = setup;
    this.context = setup.context;
    this.live = new LiveTurn(setup.question, (turn) => setup.onChange(turn));
  }

  async analyze(): Promise<boolean> {
    const { intent } = this.#setup.question;
    const { reading, remark } = this.#read(intent && { intent, confidence: 1 });
    if (!remark && reading.confidence < SURE) {
      const guess = await this.#advice((adviser) => settleIntent(adviser, reading.guesses));
      if (guess) this.#read(guess);
    }
    this.#plan = remark ? remarkPlan(remark) : await this.#route();
    return this.#plan !== undefined;
  }

  clarify(): void {
    const { request, reading } = this.#understood!;
    this.live.showReply(askBack(request, reading), request.words);
  }

  async callTools(): Promise<void> {
    // The doubt that put choices on the screen is over.
    this.live.note(BLANK);
    const { request, limits } = this.#understood!;
    const { tools, hidePrivate } = AGENTS[this.#agent];
    const run = new Run({
      toolbox: this.#setup.toolbox,
      allowed: tools,
      context: { ...this.context, hidePrivate },
      onStep: () => this.live.showSteps(run.steps),
    });
    this.results = run.results;
    this.#reply = await this.#plan!(request, run);
    if (limits.length > 0) this.#reply.blocks.push(aside(request.words.standing(limits.join(' '))));
    if (run.steps.some(({ state }) => state === 'cached'))
      this.#reply.blocks.push(aside(request.words.cached));
  }

  processResult(): void {
    this.live.showReply(this.#reply, this.#understood!.request.words);
  }

  async respond(): Promise<void> {
    const { prose } = this.#reply;
    if (!prose) return;
    const { follows, words } = this.#understood!.request;
    const modelText = await this.#withModel(MODEL_TIME_MS, (model, signal) => {
      const hidePrivate = model.remoteHost !== null || AGENTS[this.#agent].hidePrivate;
      const { meetingIds, ...history } = historyFor(this.context.conversation, this.#agent, {
        follows,
        hidePrivate,
      });
      this.live.drawOn(meetingIds);
      return writeProse(
        model,
        { ...prose, ...history, language: words.language },
        {
          signal,
          onDraft: ({ checked }) =>
            checked !== this.live.turn.modelText && this.live.show({ modelText: checked }),
        },
      );
    });
    this.live.note({ modelText: modelText ?? '' });
  }

  handleError(error: unknown): void {
    if (this.context.signal.aborted) return this.live.end('cancelled');
    const words = this.#understood?.request.words ?? en;
    this.live.showReply({ blocks: [say(words.failed(toProblem(error).message))], fit: 0 }, words);
    this.live.end('failed');
  }

  /** The turn as the conversation keeps it. */
  get stored(): NewTurn {
    return {
      agent: this.#agent,
      standing: this.#understood?.remark?.type === 'standing',
      context: { slots: this.#understood?.reading.slots ?? {}, focus: this.#reply.focus ?? {} },
      turn: this.live.turn,
      meetingIds: [...this.live.meetingIds],
    };
  }

  #read(chosen: Guess | undefined): Understanding {
    this.#understood = understand(this.#setup.question, this.context, chosen);
    const { intent, confidence } = this.#understood.reading;
    this.live.note({ intent, confidence });
    return this.#understood;
  }

  async #route(): Promise<Plan | undefined> {
    const { reading, request } = this.#understood!;
    if (reading.intent === 'unclear') return undefined;
    const route = routeOf(reading.intent, request);
    this.#agent = route?.agent ?? 'meetings';
    if (route) return route.plan;
    const picked = await this.#advice((adviser) => pickTool(adviser, MODEL_TOOLS, filterOf(request)));
    return picked && pickedPlan(picked);
  }

  /** The choices are on screen while the model thinks, and they stay if it cannot tell. */
  #advice<Value>(consult: (adviser: Adviser) => Promise<Value>): Promise<Value | undefined> {
    return this.#withModel(ADVICE_MS, (model, signal) => {
      this.clarify();
      return consult({ model, question: this.live.turn.question, signal });
    });
  }

  /**
   * Gives nothing where there is no model or it fails, and the rule-based answer stands. A remote model is not used
   * when any meeting in the answer is private.
   */
  async #withModel<Value>(
    limitMs: number,
    use: (model: LanguageModel, signal: AbortSignal) => Promise<Value>,
  ): Promise<Value | undefined> {
    const { library, signal } = this.context;
    const { language } = this.#understood!.request.words;
    const isPrivate = (): boolean =>
      [...this.live.meetingIds].some((id) => library.meetings.find(id)?.private ?? true);
    try {
      const model = await this.#setup.findModel(language, isPrivate);
      if (!model || !knows(model, language)) return undefined;
      this.live.show({ remoteHost: model.remoteHost });
      return await use(model, AbortSignal.any([signal, AbortSignal.timeout(limitMs)]));
    } catch {
      signal.throwIfAborted();
      return undefined;
    }
  }
}
