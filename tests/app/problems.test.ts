import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../src/main/paths.ts';
import { PROBLEMS } from '../../src/renderer/strings/problems.ts';

/** Only the command line or a broken page meets these, or nobody is told. */
const NEVER_SHOWN = ['bad-sender', 'cancelled', 'port-refused', 'unknown-command', 'usage'];

const source = globSync('src/**/*.ts', { cwd: PACKAGE_ROOT })
  .filter((file) => !/^src.(?:main.cli|renderer.strings)/.test(file))
  .map((file) => readFileSync(join(PACKAGE_ROOT, file), 'utf8'))
  .join('\n');

test('every failure that the app can show has a Chinese sentence', () => {
  const codes = [...source.matchAll(/(?:JiyaoError\(\s*|\bcode: )'([a-z-]+)'/g)].map(([, code]) => code);
  expect(codes).toContain('no-meeting');
  expect([...new Set(codes)].filter((code) => !PROBLEMS.zh[code] && !NEVER_SHOWN.includes(code))).toEqual([]);
});
