import { execFileSync } from 'node:child_process';
import fs, {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { probe } from '../../src/main/engines/media-decoder.ts';
import { MediaEngine } from '../../src/main/engines/media-engine.ts';
import { AudioStore } from '../../src/main/recording/audio-store.ts';
import { playback } from '../../src/main/recording/playback.ts';
import { WAV_HEADER_BYTES, wavHeader } from '../../src/main/recording/wav-header.ts';
import { energy } from '../../src/main/speech/pcm.ts';
import { MAX_MEDIA_BYTES } from '../../src/shared/limits.ts';
import { join16, noise, read, seconds } from '../support/audio.ts';
import { scratchFolder } from '../support/folders.ts';

function recorded(samples) {
  const [home, media] = [scratchFolder(), new MediaEngine(forkChild)];
  onTestFinished(() => media.close());
  const store = new AudioStore(home, media);
  for (const channel of ['mic', 'system']) writeFileSync(store.prepareRaw('m1', channel), samples);
  return { store, folder: join(home, 'audio', 'm1') };
}

const isAudible = (samples) =>
  [
    [0, 1],
    [1.05, 2.95],
    [3, 4],
  ].map((span) => energy(seconds(samples, ...span)) > 100);

test('a stretch is silenced in raw and in compressed audio, which keeps its length', async () => {
  const { store, folder } = recorded(noise(4, 3000));
  await store.silence('m1', 1000, 3000);
  for (const { audio } of store.channels('m1')) {
    const samples = join16(...(await Array.fromAsync(audio)));
    expect([samples.length, isAudible(samples)]).toEqual([64_000, [true, false, true]]);
  }

  await store.compress('m1', new AbortController().signal);
  writeFileSync(join(folder, 'mic.opus.partial'), 'left by a crash');
  await store.silence('m1', 3000, 99_000);
  expect(readdirSync(folder)).toEqual(['mic.opus', 'mix.opus', 'system.opus']);
  for (const name of readdirSync(folder)) {
    const samples = read(join(folder, name));
    expect([samples.length, isAudible(samples)]).toEqual([64_000, [true, false, false]]);
  }
  await store.silence('none', 0, 1000);
});

const isOpen = (path) =>
  readdirSync('/proc/self/fd')
    .map((name) => `/proc/self/fd/${name}`)
    .some((link) => existsSync(link) && fs.readlinkSync(link) === realpathSync(path));

test.skipIf(process.platform !== 'linux')(
  'under Windows’ rule that an open file cannot be replaced, a stretch is silenced while it plays',
  async () => {
    const { store, folder } = recorded(noise(4, 3000));
    await store.compress('m1', new AbortController().signal);
    const file = join(folder, 'mix.opus');
    // Longer than a player reads ahead.
    truncateSync(file, 4e6);
    expect((await playback(store, 'm1', 'bytes=5-99999').bytes()).join()).toBe(
      readFileSync(file).subarray(5, 100_000).join(),
    );
    const player = playback(store, 'm1', null).body.getReader();
    await player.read();

    let scans = 2;
    const { renameSync } = fs;
    const rename = vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
      if (scans-- > 0 || isOpen(to)) throw Object.assign(new Error('in use'), { code: 'EPERM' });
      renameSync(from, to);
    });
    syncBuiltinESMExports();
    onTestFinished(() => (rename.mockRestore(), syncBuiltinESMExports()));
    await store.silence('m1', 1000, 3000);
    expect([scans < 0, isAudible(read(file))]).toEqual([true, [true, false, true]]);
    await expect(async () => {
      while (!(await player.read()).done);
    }).rejects.toThrow('has changed');
  },
);

test.each([1, 321])('a recording of %i samples is compressed to its last one', async (length) => {
  const { store, folder } = recorded(noise(1, 3000).slice(0, length));
  await store.compress('m1', new AbortController().signal);
  expect(read(join(folder, 'mic.opus')).length).toBe(Math.ceil(length / 320) * 320);
});

test('a channel that a crash left empty does not keep the rest from being compressed', async () => {
  const { store, folder } = recorded(noise(1, 3000));
  truncateSync(join(folder, 'system.pcm'));
  await store.compress('m1', new AbortController().signal);
  expect(readdirSync(folder)).toEqual(['mic.opus', 'mix.opus']);
});

test('the encoder survives the garbage collector', () => {
  const script = `
    const { OpusWriter } = await import(${JSON.stringify(new URL('../../src/main/engines/media-encoder.ts', import.meta.url))});
    for (let round = 0; round < 10; round++) {
      const writer = new OpusWriter(process.argv[1]);
      writer.write(new Int16Array(16000));
      writer.write(null);
      await gc({ execution: 'async' });
    }
    console.log('alive');`;
  const args = ['--expose-gc', '--input-type=module', '-e', script, join(scratchFolder(), 'audio.opus')];
  expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toBe('alive\n');
});

// Elsewhere a file this long takes its room on the disk.
test.skipIf(process.platform === 'win32')(
  'a file beyond the limits is refused from its header and size',
  () => {
    const path = join(scratchFolder(), 'long.wav');
    function lasting(hours) {
      writeFileSync(path, wavHeader(hours * 3600 * 16_000));
      truncateSync(path, WAV_HEADER_BYTES + hours * 3600 * 32_000);
      return path;
    }
    expect(probe(lasting(24)).durationMs).toBe(24 * 3_600_000);
    expect(() => probe(lasting(25))).toThrow('is longer than 24 hours');
    truncateSync(path, MAX_MEDIA_BYTES + 1);
    expect(() => probe(path)).toThrow('is larger than 50 GB');
  },
);
