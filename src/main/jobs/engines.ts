import { JiyaoError } from '../../shared/errors.ts';
import type { SpawnChild } from '../engines/child.ts';
import { LanguageEngine } from '../engines/language-engine.ts';
import type { LanguageModel } from '../engines/language-model.ts';
import { MediaEngine } from '../engines/media-engine.ts';
import { SpeechEngine, defaultThreads, type Recognizer } from '../engines/speech-engine.ts';
import { VoiceEngine } from '../engines/voice-engine.ts';
import type { Choices } from '../memory/jobs.ts';
import type { ModelStore } from '../models/model-store.ts';
import type { SettingsFile } from '../settings-file.ts';

export interface LanguageModelWish extends Choices {
  /** The language that the model must know, if that is known yet. */
  language?: string | undefined;
  download: boolean;
  /** A private meeting's text never goes to a remote model. A function is asked again before every call. */
  isPrivate?: boolean | (() => boolean);
  signal?: AbortSignal | undefined;
}

export type Embed = (samples: Int16Array) => Promise<Float32Array>;

/** The user may mark a meeting private, or turn the server off, while its notes are being written. */
function whilePermitted(model: LanguageModel, isPermitted: () => boolean): LanguageModel {
  const { name, languages, remoteHost, contextTokens } = model;
  async function guarded<Result>(call: () => Promise<Result>): Promise<Result> {
    if (!isPermitted()) throw new JiyaoError('remote-withdrawn', `Text may no longer go to ${remoteHost}.`);
    return call();
  }
  return {
    name,
    languages,
    remoteHost,
    contextTokens,
    countTokens: (text) => guarded(() => model.countTokens(text)),
    generate: (request) => guarded(() => model.generate(request)),
    weigh: (request) => guarded(async () => (await model.weigh?.(request)) ?? null),
  };
}

/** The engines, loaded with the models that the settings, or one run's choices, call for. */
export class Engines {
  readonly speech: SpeechEngine;
  readonly voice: VoiceEngine;
  readonly media: MediaEngine;
  readonly language: LanguageEngine;
  readonly #models: ModelStore;
  readonly #settings: SettingsFile;

  constructor(spawn: SpawnChild, models: ModelStore, settings: SettingsFile) {
    this.speech = new SpeechEngine(spawn);
    this.voice = new VoiceEngine(spawn);
    this.media = new MediaEngine(spawn);
    this.language = new LanguageEngine({ spawn });
    this.#models = models;
    this.#settings = settings;
  }

  /** Refuses a model name or file that is wrong on its face, before any slow work. */
  checkChoices({ speechModel, notesModel }: Choices): void {
    if (speechModel) this.#models.find('speech', { choice: speechModel });
    if (notesModel && notesModel !== 'none') this.#models.find('notes', { choice: notesModel });
  }

  async recognizer(choices: Choices, goal: 'delay' | 'throughput', signal: AbortSignal): Promise<Recognizer> {
    const { speechModel, spokenLanguage } = this.#settings.get();
    const [choice, language] = [choices.speechModel ?? speechModel, choices.language ?? spokenLanguage];
    const model = (await this.#models.ensure('speech', {
      choice,
      language: language === 'auto' ? undefined : language,
      signal,
    }))!;
    return this.speech.open(model, choices.threads ?? defaultThreads(), goal);
  }

  /** Null when there is no speaker model. */
  async embedder(signal: AbortSignal): Promise<Embed | null> {
    const model = await this.#models.ensure('speakers', { signal });
    return model && ((samples) => this.voice.embed(model.path, samples));
  }

  /** The server that would write the notes, if one does. */
  remoteHost(choices: Choices): string | null {
    const { remoteModel } = this.#settings.get();
    return remoteModel.enabled && !choices.notesModel
      ? (URL.parse(remoteModel.url)?.host ?? remoteModel.url)
      : null;
  }

  async languageModel(wish: LanguageModelWish): Promise<LanguageModel | null> {
    const { remoteModel, notesModel } = this.#settings.get();
    const host = this.remoteHost(wish);
    const isPrivate = (): boolean =>
      typeof wish.isPrivate === 'function' ? wish.isPrivate() : Boolean(wish.isPrivate);
    if (host !== null && !isPrivate()) {
      const remote = (await import('../engines/remote-model.ts')).remoteModel(remoteModel);
      return whilePermitted(remote, () => this.remoteHost(wish) === host && !isPrivate());
    }
    const choice = wish.notesModel ?? notesModel;
    if (choice === 'none') return null;
    const wanted = { choice, language: wish.language, signal: wish.signal };
    const model = wish.download
      ? await this.#models.ensure('notes', wanted)
      : this.#models.find('notes', wanted);
    return model && this.language.open(model, { threads: wish.threads ?? defaultThreads() });
  }

  close(): void {
    for (const engine of [this.speech, this.voice, this.media, this.language]) engine.close();
  }
}
