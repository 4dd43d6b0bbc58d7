import { expect, test } from 'vitest';
import { showProgress } from '../../src/main/cli/progress.ts';
import { Events } from '../../src/main/events.ts';

function download(isTTY: boolean) {
  const events = new Events();
  let written = '';
  const stop = showProgress(events, { isTTY, columns: 60, write: (text) => (written += text) });
  const model = { id: 'a', name: 'Whisper base', stage: 'downloading', totalBytes: 82e6 };
  for (let percent = 0; percent <= 50; percent++)
    events.emit('models.progress', { ...model, doneBytes: percent * 82e4 });
  events.emit('notice', { level: 'info', code: 'any', message: 'A notice.' });
  stop();
  events.emit('notice', { level: 'info', code: 'any', message: 'Too late.' });
  return written;
}

test('a log gets one plain line for many reports', () => {
  expect(download(false)).toBe('Downloading Whisper base (82 MB)…\nA notice.\n');
});

test('a terminal gets a bar that fits, makes way for notices, and is erased at the end', () => {
  const lines = download(true).split('\r\x1b[K');
  expect(lines).toContain('██████████░░░░░░░░░░  50%  Downloading Whisper base (82 MB)\r');
  expect(lines).toContain('\rA notice.\n');
  expect(lines.at(-1)).toBe('\r');
});
