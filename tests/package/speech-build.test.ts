import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { buildPortableSpeech } from '../../scripts/build-speech.js';
import { scratchFolder } from '../support/folders.ts';

afterEach(() => void vi.unstubAllEnvs());

test('a missing tool is named, with how to install it', async () => {
  vi.stubEnv('PATH', scratchFolder());
  await expect(buildPortableSpeech(scratchFolder())).rejects.toThrow(
    /needs CMake.* to build\. Install: .*cmake/i,
  );
});

test.runIf(process.platform === 'linux')(
  'a GPU backend that does not build leaves the CPU working',
  async () => {
    const tools = scratchFolder();
    const tool = (name, script) =>
      writeFileSync(join(tools, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    tool('glslc', 'true');
    tool(
      'cmake',
      `case "$*" in
      *GGML_VULKAN=ON*) echo 'Could NOT find Vulkan'; exit 1 ;;
      --build*) mkdir -p build/bin && touch build/bin/speech.node ;;
    esac`,
    );
    vi.stubEnv('PATH', tools + delimiter + process.env.PATH);
    vi.stubEnv('JIYAO_BUILD_GPU', '');
    const told = vi.spyOn(console, 'error').mockImplementation(() => {});

    const folder = join(scratchFolder(), 'speech');
    expect(existsSync(await buildPortableSpeech(folder))).toBe(true);
    expect(told).toHaveBeenLastCalledWith(expect.stringContaining('Speech works without it'));
    expect(readFileSync(join(folder, 'ggml-vulkan.log'), 'utf8')).toContain('Could NOT find Vulkan');

    told.mockClear();
    await buildPortableSpeech(folder);
    expect(told).not.toHaveBeenCalled();
  },
);
