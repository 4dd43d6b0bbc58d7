import { existsSync, statfsSync } from 'node:fs';
import { availableParallelism, cpus, totalmem } from 'node:os';
import type { Command } from 'commander';
import { JiyaoError, toProblem } from '../../../shared/errors.ts';
import type { ModelKind } from '../../../shared/model.ts';
import type { Assistant } from '../../assistant.ts';
import { defaultThreads } from '../../engines/speech-engine.ts';
import { healthOf } from '../../memory/damage.ts';
import { libraryFile } from '../../memory/files.ts';
import { formatBytes } from '../../models/bytes.ts';
import { modelFolder, resourcePath } from '../../paths.ts';

type Check = (assistant: Assistant) => string | Promise<string>;

const modelCheck =
  (kind: ModelKind): Check =>
  ({ models, settings }) => {
    const { speechModel, notesModel } = settings.get();
    const choice = { speech: speechModel, notes: notesModel, speakers: null }[kind];
    if (choice === 'none') return 'none: the built-in writer makes the notes';
    const model = models.find(kind, { choice });
    return model
      ? `${model.name} (${model.languages?.join(', ') ?? 'multilingual'})`
      : 'not installed; downloaded on first use';
  };

const CHECKS: Record<string, Check> = {
  Computer: () =>
    `${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${formatBytes(totalmem())}; ${defaultThreads()} threads`,
  Runtime: () => {
    const { electron, node } = process.versions;
    return `${electron ? `Electron ${electron}, ` : ''}Node ${node} on ${process.platform} ${process.arch}`;
  },
  'Audio decoder': async ({ engines }) => {
    await Array.fromAsync(engines.media.decode(resourcePath('samples', 'planning-meeting.opus')));
    return 'FFmpeg';
  },
  'Speech engine': async ({ engines }) => `whisper.cpp: ${(await engines.speech.describe()).join(' ')}`,
  'Notes engine': async ({ engines }) => `llama.cpp: ${(await engines.language.describe()).gpu || 'CPU'}`,
  'Voice detector': async ({ engines }) => {
    await engines.voice.detector().detect(new Int16Array());
    return 'Silero v5 on sherpa-onnx';
  },
  'Speech model': modelCheck('speech'),
  'Notes model': (assistant) => {
    const host = assistant.engines.remoteHost({});
    return host === null ? modelCheck('notes')(assistant) : `on the server ${host}`;
  },
  'Speaker model': modelCheck('speakers'),
  'Model folder': ({ models }) => {
    const damaged = models.damaged();
    if (damaged.length > 0)
      throw new JiyaoError('bad-model', damaged.map(({ message }) => message).join(' '));
    return modelFolder();
  },
  Library: (assistant) => {
    const { home } = assistant;
    if (!existsSync(libraryFile(home))) return `${home} (empty)`;
    const { db, meetings } = assistant.library;
    const { isDamaged, repairs } = healthOf(home);
    if (isDamaged || db.pragma('quick_check(1)', { simple: true }) !== 'ok')
      throw new JiyaoError('bad-library', `${db.name} is damaged. Run \`jiyao repair\`.`);
    const { bavail, bsize } = statfsSync(home);
    const setAside = repairs.map(({ folder }) => `; a damaged one is set aside in ${folder}`).join('');
    return `${home} (meetings: ${meetings.list().length}; ${formatBytes(bavail * bsize)} free)${setAside}`;
  },
};

export function addDoctor(program: Command, assistant: Assistant): void {
  program
    .command('doctor')
    .description('show what is installed, which CPU or GPU code runs, and what is wrong')
    .action(async () => {
      for (const [name, check] of Object.entries(CHECKS)) {
        try {
          console.log(`${name.padEnd(16)}${await check(assistant)}`);
        } catch (error) {
          console.log(`${name.padEnd(16)}PROBLEM: ${toProblem(error).message}`);
          process.exitCode = 1;
        }
      }
    });
}
