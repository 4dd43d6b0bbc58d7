// The process that is killed: the core, doing one piece of work. It reports what it was given and what it confirmed.
import { readFileSync, writeSync } from 'node:fs';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import { basename } from 'node:path';
import { createAssistant } from '../../src/main/assistant.ts';
import { HEARING } from './hearing.ts';
import { watchSteps } from './steps.ts';
import { typist } from './typist.ts';

const { work, hearing, places, file, choices, commands, fault } = JSON.parse(process.argv[2]);
const report = (fact) => writeSync(1, `${JSON.stringify(fact)}\n`);

const steps = {};
let [phase, busiest, hasStruck] = [];
const enter = (next) => report({ phase: (phase = next) });

function killWorker({ name, child }) {
  report({ killedWorker: name });
  child.kill();
}

function onStep() {
  if (!phase) return;
  steps[phase] = (steps[phase] ?? 0) + 1;
  if (hasStruck || phase !== fault?.phase || steps[phase] <= fault.step) return;
  if (fault.target === 'worker' && !busiest) return;
  hasStruck = true;
  if (fault.target === 'app') {
    // A kill from outside, a little later, can land in the middle of a write.
    if (fault.delayMs > 0) report({ killMe: true });
    else process.kill(process.pid, 'SIGKILL');
  } else if (fault.delayMs > 0) setTimeout(() => busiest && killWorker(busiest), fault.delayMs);
  else killWorker(busiest);
}

function spawn(entry, { onMessage, onExit }) {
  const worker = { name: basename(entry, '-worker.ts') };
  const talk = (pass) => (message) => {
    pass(message);
    busiest = worker;
    onStep();
  };
  worker.child = HEARING[hearing].spawn(entry, {
    onMessage: talk(onMessage),
    onExit(detail) {
      if (busiest === worker) busiest = undefined;
      onExit(detail);
    },
  });
  return { ...worker.child, send: talk(worker.child.send) };
}

watchSteps(onStep);
const assistant = createAssistant({ ...places, spawn });
const { events, recorder, queue } = assistant;
events.on('notice', (notice) => report({ notice }));

function edit(meetingId) {
  report({ meetingId });
  return typist(assistant, meetingId, (saved) => report({ saved }));
}

async function until(isTrue) {
  while (!isTrue()) await sleep(5);
}

const WORK = {
  async record() {
    const { mic, system } = await HEARING[hearing].audio();
    assistant.resume();
    enter('recording');
    const { meetingId, ready } = assistant.record(choices);
    const user = edit(meetingId);
    for (let at = 0; at < mic.length; at += 3200) {
      report({ offeredMs: Math.min(mic.length, at + 3200) / 16 });
      recorder.append(mic.slice(at, at + 3200), system?.slice(at, at + 3200) ?? null);
      // As fast as the transcript follows.
      await setImmediate();
      await until(() => recorder.status().lagMs === 0);
    }
    enter('finishing');
    const stopped = recorder.stop();
    user.type();
    await Promise.all([stopped, ready]);
    enter('compressing');
    user.rename('Harbour');
    await user.finished();
  },

  async import() {
    assistant.resume();
    enter('importing');
    events.on('models.progress', ({ stage }) => enter(stage === 'done' ? 'importing' : 'downloading'));
    const [{ meetingId, ready }] = await assistant.startImport(file, choices);
    const user = edit(meetingId);
    await ready;
    await user.finished();
  },

  download: () => WORK.import(),

  async migrate() {
    enter('migrating');
    assistant.library.meetings.list();
  },

  async save() {
    const { Command } = await import('commander');
    const { addExport } = await import('../../src/main/cli/commands/export.ts');
    console.error = () => {};
    assistant.library.meetings.list();
    for (const args of commands) {
      enter(args.includes('--all') ? 'saving all' : 'saving one');
      const program = new Command();
      addExport(program, assistant);
      await program.parseAsync(['export', ...args], { from: 'user' });
    }
  },

  async export() {
    assistant.resume();
    const [{ meetingId, ready }] = await assistant.startImport(file);
    await ready;
    const { library } = assistant;
    const isExported = (text) =>
      library.exportedFiles
        .of(meetingId)
        .some(({ folder, name }) => readFileSync(`${folder}/${name}`).includes(text));
    enter('exporting');
    const user = edit(meetingId);
    user.rename('Harbour');
    await until(() => isExported('Harbour'));
    user.type();
    user.correct(library.segments.list(meetingId)[1]);
    await until(() => isExported('Indeed'));
  },
};

await WORK[work]();
await queue.idle();
enter(null);
await assistant.close();
report({ steps });
