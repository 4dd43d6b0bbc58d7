import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAssistant } from '../../../src/main/assistant.ts';
import { modelFolder, PACKAGE_ROOT, resourcePath } from '../../../src/main/paths.ts';
import { playback } from '../../../src/main/recording/playback.ts';
import type { Meeting } from '../../../src/shared/meeting.ts';
import type { Settings } from '../../../src/shared/settings.ts';

export const CLI = join(PACKAGE_ROOT, 'out/main/cli.js');
export const SAMPLE_AUDIO = resourcePath('samples', 'planning-meeting.opus');
export const SAMPLE_TRANSCRIPT = resourcePath('samples', 'planning-meeting.vtt');

/** A user's folders for one run. The model hub is a local server that has nothing, or never answers. */
export class Profile {
  readonly folder = mkdtempSync(join(tmpdir(), 'jiyao 测试 '));
  readonly home = join(this.folder, 'home');
  readonly env: Record<string, string> = {
    JIYAO_HOME: this.home,
    JIYAO_MODELS: join(this.folder, 'models'),
    XDG_CONFIG_HOME: join(this.folder, 'config'),
    // Chromium's own sandbox does not run as root, or in most containers.
    ELECTRON_DISABLE_SANDBOX: '1',
    LANGUAGE: 'en_US',
  };
  hubStalls = false;
  readonly #hub = createServer((_request, response) => this.hubStalls || response.writeHead(404).end());

  static async create(): Promise<Profile> {
    const profile = new Profile();
    await once(profile.#hub.listen(0, '127.0.0.1'), 'listening');
    profile.env.HF_ENDPOINT = `http://127.0.0.1:${(profile.#hub.address() as AddressInfo).port}`;
    mkdirSync(profile.home);
    profile.file('home/settings.json', JSON.stringify({ welcomed: true, notesModel: 'none' }));
    return profile;
  }

  get settings(): Partial<Settings> {
    return JSON.parse(readFileSync(join(this.home, 'settings.json'), 'utf8'));
  }

  set(change: Partial<Settings>): void {
    this.file('home/settings.json', JSON.stringify({ ...this.settings, ...change }));
  }

  /** The models must be installed already: see `testModel`. */
  useModels(speechModel: string, notesModel = 'none'): void {
    this.env.JIYAO_MODELS = modelFolder();
    this.set({ speechModel, notesModel });
  }

  file(name: string, content: string | Uint8Array): string {
    writeFileSync(join(this.folder, name), content);
    return join(this.folder, name);
  }

  async jiyao(...args: string[]): Promise<string> {
    const options = { env: { ...process.env, ...this.env }, maxBuffer: 1 << 28 };
    return (await promisify(execFile)(process.execPath, [CLI, ...args], options)).stdout;
  }

  /** Imports through the command line, and gives the meeting's id. */
  async import(file = SAMPLE_TRANSCRIPT, ...options: string[]): Promise<string> {
    return JSON.parse(await this.jiyao('notes', file, '--format', 'json', ...options)).id;
  }

  /** What is stored, newest first, read beside the running app. */
  async meetings(): Promise<Meeting[]> {
    const assistant = createAssistant({ home: this.home });
    const meetings = assistant.library.meetings.list().map(({ id }) => assistant.library.meeting(id));
    assistant.library.close();
    return meetings;
  }

  /** The sample meeting as a WAV file, for Chromium to play into its microphone. */
  async microphone(gain = 1): Promise<string> {
    const assistant = createAssistant({ home: join(this.folder, 'decoder') });
    const chunks = await Array.fromAsync(assistant.engines.media.decode(SAMPLE_AUDIO));
    const samples = Buffer.concat(
      chunks.map((chunk) => new Uint8Array(chunk.map((sample) => sample * gain).buffer)),
    );
    writeFileSync(assistant.audio.prepareRaw('sample', 'mic'), samples);
    const wav = await playback(assistant.audio, 'sample', null).bytes();
    await assistant.close();
    return this.file(`microphone-${gain}.wav`, wav);
  }

  remove(): void {
    this.#hub.close().closeAllConnections();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Chromium then fakes the desktop app's system audio too, with the same sound. */
export const fakeMicrophone = (wav?: string): string[] => [
  '--use-fake-device-for-media-stream',
  ...(wav ? [`--use-file-for-fake-audio-capture=${wav}%noloop`] : []),
];
