// `jiyao export --out`, in each of the ways that it writes.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { expect } from 'vitest';
import { exportFileName } from '../../src/main/formats/file-name.ts';
import { filesIn } from '../support/traces.ts';

const OLD = 'What the user saved last week.\n';
const replaced = (meetings) => ['one.json', 'all.md', join('all', exportFileName(meetings[0], 'md'))];

/** The files that a run without a fault writes. It is the first round of all. */
let whole;

/** Makes the files that will be replaced, and gives each command's arguments. */
export function prepareSaving(folder, meetings) {
  mkdirSync(join(folder, 'all'), { recursive: true });
  for (const name of replaced(meetings)) writeFileSync(join(folder, name), OLD);
  const { id } = meetings[2];
  return [
    ['new.md', id],
    ['one.json', id, '--force'],
    ['new/', id],
    ['new.csv', '--all'],
    ['new.json', '--all'],
    ['all.md', '--all', '--force'],
    ['all', '--all', '--force'],
  ].map(([out, ...args]) => [...args, '--transcript', '--out', join(folder, out)]);
}

/** Each file is as it was or whole. Only a hidden one, which the next export clears, may be in between. */
export function expectWholeFiles(folder, meetings, { isDead }) {
  const paths = filesIn(folder).filter((path) => !isDead || !/^\..*\.partial$/.test(basename(path)));
  const found = new Map(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
  whole ??= found;
  expect([...whole.values()]).not.toContain(OLD);
  for (const name of new Set([...found.keys(), ...replaced(meetings)])) {
    const allowed = [whole.get(name), ...(replaced(meetings).includes(name) ? [OLD] : [])];
    expect(allowed, name).toContain(found.get(name));
  }
}
