import { setImmediate as later } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runErrand } from '../../src/main/agent/orchestrator/machine.ts';
import { asking, modelSaying } from './asking.ts';

const SEED = 7;
const STEPS = ['analyze', 'clarify', 'callTools', 'processResult', 'respond', 'handleError'];

test('whatever its steps do, an errand ends, and a failure is handled once', async () => {
  const outcome = fc.constantFrom('true', 'false', 'throws', 'rejects');
  const outcomes = fc.record(Object.fromEntries(STEPS.map((step) => [step, outcome])));
  const property = fc.asyncProperty(outcomes, async (chosen) => {
    const [ran, states] = [[], []];
    const fails = (step) => chosen[step] === 'throws' || chosen[step] === 'rejects';
    const act = (step) => () => {
      ran.push(step);
      if (chosen[step] === 'throws') throw new Error(step);
      return fails(step) ? Promise.reject(new Error(step)) : Promise.resolve(chosen[step] === 'true');
    };
    const errand = Object.fromEntries(STEPS.map((step) => [step, act(step)]));
    const failure = await runErrand(errand, { transition: (_, to) => states.push(to) }).catch(
      ({ message }) => message,
    );
    const failedAt = ran.findIndex(fails);
    expect(ran.slice(failedAt < 0 ? -1 : failedAt + 1)).toEqual([failedAt < 0 ? 'respond' : 'handleError']);
    expect(failure ?? states.at(-1)).toBe(failedAt >= 0 && fails('handleError') ? 'handleError' : 'idle');
  });
  await fc.assert(property, { seed: SEED, numRuns: 200 });
});

const QUESTIONS = [
  'who mentioned the gateway',
  'my todos',
  'hmm refunds hmm, you know',
  'mark the load test as done',
  'undo',
  'write an email',
];
const EVENTS = [
  'cancel',
  'clear',
  'wait',
  'modelAnswers',
  'modelFails',
  'meetingHidden',
  'meetingBack',
  'libraryBreaks',
  'libraryMended',
];

test('no order of questions, cancels, deletions and failures leaves an answer running', async () => {
  const waiting = [];
  const generate = ({ signal }) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason));
      waiting.push({ resolve: () => resolve({ text: '', complete: true }), reject });
    });
  const { agent, assistant, library, ids } = await asking({ model: modelSaying('', { generate }) });
  const shown = new Map();
  assistant.events.on('ask.changed', ({ id, state }) => shown.set(id, state));
  const rename = (from, to) =>
    library.db.pragma(`table_info(${from})`).length > 0 &&
    library.db.exec(`ALTER TABLE ${from} RENAME TO ${to}`);
  const happen = {
    cancel: () => agent.cancel(),
    clear: () => agent.clear(),
    wait: () => later(),
    modelAnswers: () => waiting.shift()?.resolve(),
    modelFails: () => waiting.shift()?.reject(new Error('crashed')),
    meetingHidden: () => library.meetings.find(ids.sync) && library.meetings.hide(ids.sync),
    meetingBack: () => library.meetings.find(ids.sync) || library.meetings.restore(ids.sync),
    libraryBreaks: () => rename('profile', 'lost'),
    libraryMended: () => rename('lost', 'profile'),
  };

  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...QUESTIONS, ...EVENTS), { minLength: 3, maxLength: 10 }),
    async (events) => {
      let open = 0;
      for (const event of events) {
        if (happen[event]) await happen[event]();
        else {
          open++;
          void agent.ask({ text: event, meetingId: null }).finished.then(() => open--);
        }
      }
      await expect.poll(() => (happen.modelAnswers(), open), { interval: 1, timeout: 20_000 }).toBe(0);
      expect([...shown.values(), ...agent.history().map(({ state }) => state)]).not.toContain('running');
      happen.libraryMended();
      happen.meetingBack();
      expect((await agent.ask({ text: 'list the risks', meetingId: null }).finished).turn.text).toContain(
        'card issuer',
      );
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 30 });
}, 120_000);
