import { debuglog } from 'node:util';
import { assign, createActor, fromPromise, setup, toPromise } from 'xstate';
import type { Advisor } from './model/advisor.ts';
import { check, complete } from './checker/checker.ts';
import { critique, isPresentable } from './reviewer/critique.ts';
import type { Candidate, Draft, Setting, Wording } from './draft.ts';
import { withReply } from './planner/grounds.ts';
import { hasRules } from './language.ts';
import { plan } from './planner/planner.ts';
import { review } from './reviewer/reviewer.ts';
import type { Scene } from './talk/scene.ts';
import { write } from './writer/writer.ts';

/** One stretch of transcript, and where its items go. */
export interface Stretch {
  scenes: Scene[];
  setting: Setting;
  advisor: Advisor;
  signal: AbortSignal;
  /** Called for every scene before it is planned. True when there is nothing more to take from it. */
  absorbs(scene: Scene): boolean | Promise<boolean>;
  settle(draft: Draft, candidate: Candidate): void | Promise<void>;
}

interface Context {
  stretch: Stretch;
  next: number;
  candidate: Candidate | null;
  wording: Wording | null;
  complaint: string | null;
  complaints: string[];
}

const log = debuglog('jiyao');

async function nextCandidate({ stretch, next }: Context): Promise<Pick<Context, 'next' | 'candidate'>> {
  for (const [offset, scene] of stretch.scenes.slice(next).entries()) {
    stretch.signal.throwIfAborted();
    if (await stretch.absorbs(scene)) continue;
    const candidate = await plan(scene, stretch.setting, stretch.advisor);
    if (candidate)
      return {
        next: next + offset + 1,
        candidate: hasRules(stretch.setting.language) ? candidate : withReply(candidate),
      };
  }
  return { next: stretch.scenes.length, candidate: null };
}

async function arbitrate({ stretch, candidate, wording }: Context): Promise<void> {
  stretch.signal.throwIfAborted();
  await stretch.settle(complete(candidate!, wording!, stretch.setting), candidate!);
}

const whole = ({ context }: { context: Context }): Context => context;

/** The reviewer speaks twice: on the matter before a model spends time on it, and on the wording afterwards. */
const notesMachine = setup({
  types: { context: {} as Context, input: {} as Stretch },
  actors: {
    planner: fromPromise(({ input }: { input: Context }) => nextCandidate(input)),
    reviewer: fromPromise(({ input: { stretch, candidate } }: { input: Context }) =>
      review(candidate!, stretch.setting.language, stretch.advisor),
    ),
    writer: fromPromise(({ input: { stretch, candidate, complaints } }: { input: Context }) =>
      write(candidate!, complaints, stretch.setting.language, stretch.advisor),
    ),
    arbiter: fromPromise(({ input }: { input: Context }) => arbitrate(input)),
  },
  actions: {
    check: assign({ complaint: ({ context }) => check(context.candidate!, context.wording!.text) }),
    critique: assign({ complaint: ({ context }) => critique(context.candidate!, context.wording!.text) }),
    sendBack: assign({ complaints: ({ context }) => [...context.complaints, context.complaint!] }),
  },
  guards: {
    nothingLeft: ({ context }) => context.candidate === null,
    isGarbled: ({ context: { candidate, wording } }) =>
      wording!.origin !== 'model' && !isPresentable(candidate!, wording!.text),
    isVerbatim: ({ context }) => context.wording!.origin !== 'model',
    hasComplaint: ({ context }) => context.complaint !== null,
  },
}).createMachine({
  id: 'notes',
  context: ({ input }) => ({
    stretch: input,
    next: 0,
    candidate: null,
    wording: null,
    complaint: null,
    complaints: [],
  }),
  initial: 'planning',
  states: {
    planning: {
      invoke: {
        src: 'planner',
        input: whole,
        onDone: {
          target: 'planned',
          actions: assign(({ event }) => ({ ...event.output, complaints: [] })),
        },
      },
    },
    planned: { always: [{ guard: 'nothingLeft', target: 'done' }, { target: 'screening' }] },
    screening: {
      invoke: {
        src: 'reviewer',
        input: whole,
        onDone: [
          { guard: ({ event }) => event.output === undefined, target: 'writing' },
          { target: 'planning', actions: ({ event }) => log('notes: dismissed as %s', event.output) },
        ],
      },
    },
    writing: {
      invoke: {
        src: 'writer',
        input: whole,
        onDone: { target: 'written', actions: assign({ wording: ({ event }) => event.output }) },
      },
    },
    written: {
      always: [
        { guard: 'isGarbled', target: 'planning' },
        { guard: 'isVerbatim', target: 'arbitrating' },
        { target: 'checking' },
      ],
    },
    checking: {
      entry: 'check',
      always: [{ guard: 'hasComplaint', target: 'writing', actions: 'sendBack' }, { target: 'reviewing' }],
    },
    reviewing: {
      entry: 'critique',
      always: [{ guard: 'hasComplaint', target: 'writing', actions: 'sendBack' }, { target: 'arbitrating' }],
    },
    arbitrating: { invoke: { src: 'arbiter', input: whole, onDone: 'planning' } },
    done: { type: 'final' },
  },
});

/** Takes a stretch through the five roles. Rejects on abort, or when the library cannot be written. */
export async function runRoles(stretch: Stretch): Promise<void> {
  const actor = createActor(notesMachine, { input: stretch });
  let since = performance.now();
  actor.subscribe({
    next: ({ value }) => {
      log('notes: %s after %d ms', value, Math.round(performance.now() - since));
      since = performance.now();
    },
    error: () => log('notes: stopped'),
  });
  await toPromise(actor.start());
}
