import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** Two folders up from both src/main and out/main. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** Native code cannot read an installed app's archive, so the files that it opens lie unpacked beside it. */
export const unpacked = (path: string): string => path.replace(/(?<=[/\\]app\.asar)(?=[/\\])/, '.unpacked');

export const resourcePath = (...parts: string[]): string =>
  unpacked(join(PACKAGE_ROOT, 'resources', ...parts));

const defaultHome = (): string => envPaths('jiyao', { suffix: '' }).data;

export const homeFolder = (): string => process.env.JIYAO_HOME || defaultHome();

/** Models are large, so a second library shares them unless it is told otherwise. */
export const modelFolder = (): string => process.env.JIYAO_MODELS || join(defaultHome(), 'models');
