import { readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { meeting, openLibrary, store } from '../formats/meetings.ts';
import { commandIn } from './run.ts';

function setUp() {
  const { library, home } = openLibrary();
  const jiyao = commandIn(home);
  const stored = () => JSON.parse(readFileSync(join(home, 'settings.json'), 'utf8'));
  return { library, home, jiyao, stored };
}

test('settings take the type that their schema asks for, and refuse anything else', () => {
  const { jiyao, stored, home } = setUp();
  jiyao('settings', 'myName', '42');
  jiyao('settings', 'audioRetentionDays', '42');
  jiyao('settings', 'remoteModel.model', 'qwen3');
  jiyao('settings', 'exportFolder', 'vault');
  expect(jiyao('settings', 'theme', 'pink')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('dark'),
  });
  expect(jiyao('settings', 'colour', 'pink').status).toBe(2);
  expect(jiyao('settings', 'spokenLanguage', 'cn').stderr).toContain('such as en or zh');
  expect(jiyao('settings', 'template', 'standup').stderr).toContain('stand-up');
  expect(jiyao('settings', 'speechModel', 'whisper-bsae').status).not.toBe(0);
  expect(stored()).toEqual({
    myName: '42',
    audioRetentionDays: 42,
    remoteModel: { enabled: false, url: 'http://localhost:11434/v1', model: 'qwen3' },
    exportFolder: join(realpathSync(home), 'vault'),
  });
  jiyao('settings', 'audioRetentionDays', '--reset');
  expect(jiyao('settings').stdout).toMatch(/^audioRetentionDays +null +# /m);
});

test('a term gathers its aliases until it is removed', () => {
  const { jiyao, stored } = setUp();
  jiyao('glossary', '灰度发布', 'canary release');
  jiyao('glossary', '灰度发布', 'canary');
  expect(jiyao('glossary').stdout).toBe('灰度发布\tcanary release\tcanary\n');
  jiyao('glossary', '灰度发布', '--remove');
  expect(stored().glossary).toEqual([]);
});

test('a named voice is listed and forgotten', () => {
  const { jiyao, library } = setUp();
  const id = store(library, meeting());
  const { speaker } = library.segments.list(id)[0];
  library.voices.save(id, { name: speaker, channel: null, embedding: Float32Array.of(1, 0) });
  jiyao('rename', id, speaker, 'Priya');
  expect(jiyao('voices').stdout).toBe('Priya\n');
  jiyao('voices', '--forget', 'Priya');
  expect(library.voices.of(id)).toEqual([]);
});

test('edit changes only what it is given', () => {
  const { jiyao, library } = setUp();
  const id = store(library, meeting());
  jiyao('edit', id, '--private', '--tags', 'web, launch,web');
  jiyao('edit', id, '--date', '2026-05-06', '--title', 'Launch');
  expect(jiyao('edit', id, '--template', 'none')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('general'),
  });
  const { startedAt, ...header } = library.meetings.get(id);
  expect(header).toMatchObject({
    private: true,
    tags: ['web', 'launch'],
    date: '2026-05-06',
    title: 'Launch',
    template: 'general',
  });
  expect(new Date(startedAt).getDate()).toBe(6);
});
