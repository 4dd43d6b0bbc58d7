import { randomUUID } from 'node:crypto';
import type { Question, Step, Turn } from '../../shared/ask.ts';
import { MASK } from '../../shared/secrets.ts';
import { aside, sourcesOf } from './compose/blocks.ts';
import { toMarkdown } from './compose/markdown.ts';
import type { Words } from './compose/words.ts';
import type { Reply } from './plans/request.ts';

const MAX_SOURCES = 50;
/** Most answers are ready sooner, and drawing their steps first would only delay them. */
const STEPS_AFTER_MS = 50;

/** A turn that shows no answer. */
export const BLANK = { blocks: [], text: '', modelText: '', sources: [], choices: [], action: null };

/** A turn while it is being answered: what the user sees of it, and every meeting that it draws on. */
export class LiveTurn {
  turn: Turn;
  readonly meetingIds: Set<string>;
  readonly #onChange: (turn: Turn) => void;
  #stepTimer: NodeJS.Timeout | undefined;

  constructor({ text, meetingId }: Question, onChange: (turn: Turn) => void) {
    this.#onChange = onChange;
    this.meetingIds = new Set(meetingId ? [meetingId] : []);
    this.turn = {
      ...BLANK,
      id: randomUUID(),
      question: text,
      state: 'running',
      intent: 'unclear',
      confidence: 0,
      steps: [],
      remoteHost: null,
    };
  }

  /** The change is seen with the next one that is shown. */
  note(change: Partial<Turn>): void {
    this.turn = { ...this.turn, ...change };
  }

  show(change: Partial<Turn>): void {
    this.#stepTimer = void clearTimeout(this.#stepTimer);
    this.note(change);
    this.#onChange(this.turn);
  }

  showSteps(steps: Step[]): void {
    if (this.turn.state !== 'running') return;
    this.note({ steps: steps.map((step) => ({ ...step })) });
    this.#stepTimer ??= setTimeout(() => this.show({}), STEPS_AFTER_MS);
  }

  showReply(reply: Reply, words: Words): void {
    const blocks = [
      ...reply.blocks,
      ...(this.turn.question.includes(MASK) ? [aside(words.secretHidden)] : []),
    ];
    const cited = [...sourcesOf(blocks), ...(reply.sources ?? [])];
    const sources = new Map(cited.map((source) => [`${source.meetingId} ${source.segmentId}`, source]));
    this.drawOn(
      cited.map(({ meetingId }) => meetingId),
      reply.drawnFrom,
      reply.focus?.meetingIds,
    );
    this.show({
      blocks,
      text: toMarkdown(blocks, words),
      sources: [...sources.values()].slice(0, MAX_SOURCES),
      choices: reply.choices ?? [],
      action: reply.action ?? null,
      confidence: this.turn.confidence * (reply.fit ?? 1),
    });
  }

  drawOn(...lists: (string[] | undefined)[]): void {
    for (const id of lists.flatMap((ids) => ids ?? [])) this.meetingIds.add(id);
  }

  end(state: Turn['state']): void {
    clearTimeout(this.#stepTimer);
    const steps = this.turn.steps.map((step): Step =>
      step.state === 'running' ? { ...step, state: 'cancelled' } : step,
    );
    this.note({ state, steps });
  }
}
