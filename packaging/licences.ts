// The one file of notices and licence texts that an installer carries.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, packageFolder } from '../scripts/project.js';
import { loadedPackages, readPackage, type Package } from './packages.ts';

export const LICENCES_FILE = 'THIRD-PARTY-LICENCES.txt';

const read = (...parts: string[]): string => readFileSync(join(...parts), 'utf8').trim();
const section = (title: string, text: string): string => `${'='.repeat(80)}\n${title}\n\n${text}\n`;

function licenceFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map(({ name }) => read(folder, name));
}

function describe({ name, version, license, folder }: Package): string {
  const texts = licenceFiles(folder).join('\n\n');
  return section(
    `${name} ${version}${license ? ` (${license})` : ''}`,
    texts || `It comes with no licence file. See https://www.npmjs.com/package/${name}`,
  );
}

export function thirdPartyLicences(): string {
  const version = (name: string): string => readPackage(packageFolder(name)).version;
  const notices = read(ROOT, 'packaging/licences/notices.txt').replaceAll(
    /\{([\w-]+)\}/g,
    (_, name: string) => version(name),
  );
  const compiled = ['smart-whisper', 'node-addon-api'].map((name) => readPackage(packageFolder(name)));
  return [
    `${notices}\n`,
    section('Jiyao', read(ROOT, 'LICENSE')),
    section(
      'whisper.cpp, llama.cpp and ggml',
      read(packageFolder('nodejs-whisper'), 'cpp/whisper.cpp/LICENSE'),
    ),
    ...[...compiled, ...loadedPackages()].toSorted((a, b) => a.name.localeCompare(b.name)).map(describe),
    ...['main', 'renderer'].map((part) =>
      section(`Bundled in out/${part}`, read(ROOT, 'out', part, 'licences.md')),
    ),
    ...['Apache-2.0', 'GPL-3.0'].map((name) => section(name, read(ROOT, `packaging/licences/${name}.txt`))),
  ].join('\n');
}
