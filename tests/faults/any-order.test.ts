import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createAssistant } from '../../src/main/assistant.ts';
import { Recorder } from '../../src/main/recording/recorder.ts';
import { JiyaoError } from '../../src/shared/errors.ts';
import { scratchFolder } from '../support/folders.ts';

vi.setConfig({ testTimeout: 600_000 });

const SEED = 20_270_310;

test('no order of events leaves the recorder stuck, ends a take twice, or loses audio that it should take', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const names = 'start next audio audio pause resume interrupt stop stopNow wait waitLong breakDisk breakEnd';
  const orders = fc.array(fc.constantFrom(...names.split(' ')), { maxLength: 30, size: 'max' });

  fc.assert(
    fc.property(orders, (order) => {
      const recorder = new Recorder(new EventEmitter());
      const takes = [];
      function open() {
        const take = {
          length: 0,
          ends: 0,
          markBreak() {},
          append({ length }) {
            if (take.ends > 0) take.wasLate = true;
            if (take.isFull) throw new Error('full');
            take.length += length;
          },
          end() {
            take.ends++;
            if (take.cannotEnd) throw new Error('full');
          },
        };
        takes.push(take);
        return {
          meetingId: 'm',
          take,
          room: { check: () => null },
          remoteHost: () => null,
          onGap() {},
          onEnded() {},
        };
      }
      const isTaking = () => ['recording', 'paused'].includes(recorder.status().state);
      const events = {
        start: () =>
          isTaking() ? expect(() => recorder.start(open)).toThrow('already') : recorder.start(open),
        next: () => recorder.next(open),
        audio() {
          const { state, elapsedMs } = recorder.status();
          recorder.append(new Int16Array(1600), null);
          if (state === 'recording')
            expect(recorder.status()).toMatchObject(
              takes.at(-1).isFull ? { state: 'idle' } : { elapsedMs: elapsedMs + 100 },
            );
        },
        pause: () => recorder.pause(true),
        resume: () => recorder.pause(false),
        interrupt: () => recorder.interrupt(),
        stop: () => void recorder.stop(),
        stopNow: () => recorder.stopNow(),
        wait: () => vi.advanceTimersByTime(200),
        waitLong: () => vi.advanceTimersByTime(1000),
        breakDisk: () => takes.length > 0 && (takes.at(-1).isFull = true),
        breakEnd: () => takes.length > 0 && (takes.at(-1).cannotEnd = true),
      };
      for (const name of [...order, 'stop', 'waitLong', 'start', 'audio', 'stop', 'waitLong']) {
        events[name]();
        if (name === 'next') expect(recorder.status().state).toBe('recording');
        expect(takes.filter(({ ends }) => ends === 0)).toHaveLength(
          recorder.status().state === 'idle' ? 0 : 1,
        );
      }
      expect([recorder.status().state, takes.at(-1).length]).toEqual(['idle', 1600]);
      expect(takes.filter(({ ends, wasLate }) => ends !== 1 || wasLate)).toEqual([]);
    }),
    { seed: SEED, numRuns: 300 },
  );
});

/** The steps of jobs that wait for the test to let them end. A step that is aborted ends only then, too. */
const { waiting, step } = vi.hoisted(() => {
  const waiting = [];
  async function step(run) {
    await new Promise((resolve, reject) => waiting.push({ run, resolve, reject }));
    run.signal.throwIfAborted();
  }
  return { waiting, step };
});

vi.mock('../../src/main/jobs/transcribe.ts', () => ({
  async transcribe(_workbench, run) {
    await (run.live ? run.live.take.ended : run.yieldToLive());
    await step(run);
  },
}));
vi.mock('../../src/main/jobs/transcribe-again.ts', () => ({
  transcribeAgain: (_workbench, run) => step(run),
}));
vi.mock('../../src/main/notes/note-taker.ts', () => ({
  startNotes: (run) => ({ update() {}, finish: () => step(run) }),
}));
vi.mock('../../src/main/jobs/inspect-file.ts', () => ({
  inspectFile: (_media, path) => ({
    path,
    version: '',
    meetings: [
      {
        header: { date: '2027-03-10', startedAt: '2027-03-10T09:00:00Z', durationMs: 1000 },
        transcript: null,
      },
    ],
  }),
}));
vi.mock('../../src/main/jobs/keep-audio.ts', () => ({
  keepAudio: (_workbench, run) => step(run),
  expireAudio() {},
}));

test('no order of work, failure, cancelling, deleting and quitting leaves a job or a meeting stuck', async () => {
  await Promise.all(
    ['process-meeting', 'import-file'].map((name) => import(`../../src/main/jobs/${name}.ts`)),
  );
  const names =
    'record recordOnly stop stop import notes transcript complete cancel delete restore polish restart ' +
    'end end end end end fail loseWorker';
  const orders = fc.array(fc.tuple(fc.constantFrom(...names.split(' ')), fc.nat(5)), {
    maxLength: 40,
    size: 'max',
  });
  const home = scratchFolder();

  await fc.assert(
    fc.asyncProperty(orders, async (order) => {
      let core = createAssistant({ home });
      const [ids, recorded, deleted, unsettled] = [[], new Set(), new Set(), new Set()];
      /** Whatever is asked must be answered, and a refusal must be one that the user can read. */
      function ask(request) {
        const answer = new Promise((resolve) => resolve(request())).catch((error) => {
          if (!(error instanceof JiyaoError)) throw error;
        });
        unsettled.add(answer);
        answer.then(
          () => unsettled.delete(answer),
          () => {},
        );
      }
      function record(recordOnly) {
        const { meetingId, ready } = core.record({ recordOnly }, 'next');
        core.recorder.append(new Int16Array(1600), null);
        ids.push(meetingId);
        recorded.add(meetingId);
        return ready;
      }
      async function endEverything() {
        ask(() => core.queue.idle());
        for (
          const deadline = performance.now() + 10_000;
          unsettled.size > 0 && performance.now() < deadline;
        ) {
          for (const { resolve } of waiting.splice(0)) resolve();
          await setImmediate();
        }
        expect([[...unsettled], waiting, core.queue.list()]).toEqual([[], [], []]);
      }
      async function restart() {
        ask(() => core.close());
        await endEverything();
        core = createAssistant({ home });
        core.housekeeper.recover(({ task }) => task.work !== 'polish');
      }

      try {
        for (const [name, pick] of order) {
          const id = ids[pick % ids.length] ?? 'none';
          const next = () => waiting.splice(pick % waiting.length, 1)[0];
          const events = {
            record: () => record(false),
            recordOnly: () => record(true),
            stop: () => core.recorder.stopNow(),
            import: async () => {
              const [{ meetingId, ready }] = await core.startImport(`/${pick}.wav`);
              ids.push(meetingId);
              await ready;
            },
            cancel: () => core.queue.cancel(id),
            delete: () => (deleted.add(id), core.housekeeper.deleteWithUndo(id)),
            restore: () => core.housekeeper.restore(id),
            polish: () => core.housekeeper.recover(({ task }) => task.work === 'polish'),
            end: () => next()?.resolve(),
            fail: () => next()?.reject(new JiyaoError('speech-failed', '')),
            loseWorker: () => next()?.reject(new JiyaoError('worker-lost', '')),
          };
          if (name === 'restart') await restart();
          else ask(events[name] ?? (() => core.redo(id, name)));
          await setImmediate();
          const busy = waiting.map(({ run }) => run.meetingId);
          expect(busy, 'one step at a time on a meeting').toEqual([...new Set(busy)]);
        }
        core.recorder.stopNow();
        await endEverything();
        const states = () => core.library.meetings.list().map(({ state }) => state);
        expect(states().filter((state) => state !== 'ready' && state !== 'unprocessed')).toEqual([]);

        await restart();
        await endEverything();
        expect(core.library.jobs.list().filter(({ task }) => task.work !== 'polish')).toEqual([]);
        expect([...recorded].filter((id) => !deleted.has(id) && !core.library.meetings.find(id))).toEqual([]);
      } finally {
        waiting.length = 0;
        core.library.db.exec('DELETE FROM meetings');
        await Promise.race([core.close(), setImmediate()]);
      }
    }),
    { seed: SEED, numRuns: import.meta.env.MODE === 'long' ? 1000 : 40, endOnFailure: true },
  );
});
