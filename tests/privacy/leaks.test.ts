import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, expect, test } from 'vitest';
import { createCommands } from '../../src/main/commands/index.ts';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { listen } from '../models/setup.ts';
import { loadWhisper, scratchPlaces, startAssistant } from '../support/assistant.ts';
import { fromSample } from '../support/audio.ts';
import { noEvaluationData } from '../support/folders.ts';
import { testModel } from '../support/models.ts';
import { filesHolding, NETWORK_TRACE, networkCalls } from '../support/traces.ts';

const noStrace = spawnSync('strace', ['-o', '/dev/null', 'true']).status !== 0;
const SAID = /test plan|Friday|design is finished/i;

let notesModel;
beforeAll(async () => {
  await loadWhisper();
  notesModel = await testModel('notes');
});

/** The command under strace, which also sees its workers and their native code. */
async function traced({ folder, home, modelFolder }, hub, args, input) {
  const trace = join(folder, 'trace');
  const command = [process.execPath, join(PACKAGE_ROOT, 'bin/jiyao.js'), ...args];
  // The debug log is the most that Jiyao ever writes.
  const env = {
    ...process.env,
    JIYAO_HOME: home,
    JIYAO_MODELS: modelFolder,
    HF_ENDPOINT: hub,
    JIYAO_DEBUG: '1',
  };
  const child = spawn('strace', [...NETWORK_TRACE, '-o', trace, ...command], {
    env: { ...env, no_proxy: '*' },
  });
  child.stdin.end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { stdout, stderr, calls: networkCalls(readFileSync(trace, 'utf8')) };
}

// The speaker model is one of the models that must be present.
test.skipIf(noStrace || noEvaluationData)(
  'a whole meeting opens no connection, logs none of its words, and is readable by its owner alone',
  async () => {
    const places = scratchPlaces({ speakers: true });
    symlinkSync(notesModel.path, join(places.modelFolder, basename(notesModel.path)));
    const hub = await listen((_, response) => response.writeHead(404).end());
    const audio = Buffer.from(fromSample(7, 13.5).buffer);
    const meeting = await traced(
      places,
      hub.url,
      ['record', '--input', '-', '--format', 'json', '--notes-model', notesModel.id],
      audio,
    );
    expect(meeting.stdout).toMatch(SAID);
    expect(meeting.calls).toEqual([]);
    expect(meeting.stderr).not.toMatch(SAID);
    expect(filesHolding(places.home, 'test plan')).toEqual(['backups/daily.sqlite', 'library.sqlite']);

    const paths = ['', ...readdirSync(places.home, { recursive: true })];
    expect(paths).toContainEqual(expect.stringMatching(/\.opus$/));
    expect(paths.filter((path) => statSync(join(places.home, path)).mode & 0o077)).toEqual([]);

    // The same watch does see a worker that asks the hub.
    const download = await traced(places, hub.url, ['models', 'add', 'whisper-tiny']);
    expect(download.calls).toContainEqual(expect.stringContaining(`htons(${hub.port})`));
  },
  180_000,
);

test('diagnostics hold no words of a meeting or of a question', async () => {
  const assistant = startAssistant();
  const [{ ready }] = await assistant.startImport(
    join(PACKAGE_ROOT, 'resources/samples/planning-meeting.vtt'),
  );
  await ready;
  const question = { text: 'What did David say about the holiday traffic?', meetingId: null };
  expect((await (await assistant.agent()).ask(question).finished).turn.text).toMatch(/payment service/);
  const diagnostics = await createCommands(assistant)['diagnostics.get']({});
  expect(diagnostics.transitions).not.toEqual([]);
  expect(JSON.stringify(diagnostics)).not.toMatch(/David|holiday|payment/i);
});
