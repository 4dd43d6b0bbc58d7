import type { Agent } from './agent/agent.ts';
import { forkChild, type SpawnChild } from './engines/child.ts';
import type { LanguageModel } from './engines/language-model.ts';
import { Events } from './events.ts';
import type { Exported, MeetingFormat } from './formats/export.ts';
import { Engines, type LanguageModelWish } from './jobs/engines.ts';
import { followExportFolder, type ExportFollower } from './jobs/export-folder.ts';
import { Housekeeper } from './jobs/housekeeper.ts';
import type { Imported, ImportOptions } from './jobs/import-file.ts';
import { JobQueue } from './jobs/queue.ts';
import { openMeeting, type RecordedMeeting, type RecordOptions } from './jobs/record-meeting.ts';
import { redo } from './jobs/redo.ts';
import type { Workbench } from './jobs/workbench.ts';
import type { Choices, Task } from './memory/jobs.ts';
import { Lease } from './memory/lease.ts';
import { Library } from './memory/library.ts';
import { ModelStore } from './models/model-store.ts';
import { templateFor } from './notes/templates.ts';
import { homeFolder, modelFolder } from './paths.ts';
import { AudioStore } from './recording/audio-store.ts';
import { playback } from './recording/playback.ts';
import { Recorder } from './recording/recorder.ts';
import { SettingsFile } from './settings-file.ts';
import { Upkeep } from './upkeep/upkeep.ts';

export interface AssistantSetup {
  spawn?: SpawnChild;
  home?: string;
  modelFolder?: string;
}

/** The core, which every host runs. Making one starts no process and opens no file. */
export class Assistant implements Workbench {
  readonly home: string;
  readonly events = new Events().setMaxListeners(0);
  readonly settings: SettingsFile;
  readonly models: ModelStore;
  readonly engines: Engines;
  readonly audio: AudioStore;
  readonly recorder = new Recorder(this.events);
  readonly queue: JobQueue;
  readonly housekeeper: Housekeeper;
  readonly upkeep: Upkeep;
  readonly #lease: Lease;
  readonly #closing = new AbortController();
  #agent: Promise<Agent> | undefined;
  #closed: Promise<void> | undefined;
  #opened: { library: Library; exporting: ExportFollower } | undefined;

  constructor({
    spawn = forkChild,
    home = homeFolder(),
    modelFolder: folder = modelFolder(),
  }: AssistantSetup) {
    this.home = home;
    this.settings = new SettingsFile(home, this.events);
    this.models = new ModelStore({
      folder,
      spawn,
      events: this.events,
      mirror: () => this.settings.get().hubMirror,
    });
    this.engines = new Engines(spawn, this.models, this.settings);
    this.audio = new AudioStore(home, this.engines.media);
    this.upkeep = new Upkeep({ home, events: this.events, spawn });
    this.#lease = new Lease(home);
    this.queue = new JobQueue(this, this.#lease);
    this.housekeeper = new Housekeeper(this, this.queue, this.recorder);
  }

  /** Opened on first use, so that a command that stores nothing creates nothing. */
  get library(): Library {
    if (!this.#opened) {
      const { home, events, settings } = this;
      const library = new Library(home, events);
      this.upkeep.follow(library.db);
      this.#opened = { library, exporting: followExportFolder({ library, settings, events, home }) };
    }
    return this.#opened.library;
  }

  /** Aborted when the assistant closes. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  languageModel(wish: LanguageModelWish): Promise<LanguageModel | null> {
    return this.engines.languageModel(wish);
  }

  /** Loaded on first use, as most commands ask nothing. */
  agent(): Promise<Agent> {
    return (this.#agent ??= Promise.all([import('./agent/agent.ts'), import('./commands/items.ts')]).then(
      ([{ Agent }, { itemCommands }]) => new Agent(this, () => itemCommands(this)),
    ));
  }

  /** With `next`, it first ends the meeting being recorded. */
  record(options: RecordOptions = {}, how: 'start' | 'next' = 'start'): RecordedMeeting {
    this.signal.throwIfAborted();
    return this.recorder[how](() => openMeeting(this, this.queue, options));
  }

  /** For a caller that waits for the notes. */
  async startImport(path: string, options: ImportOptions = {}): Promise<Imported[]> {
    return (await import('./jobs/import-file.ts')).importFile(this, this.queue, path, options);
  }

  /** Checks and queues a file, and gives its meeting. A later failure becomes a notice. */
  async importFile(path: string, options: ImportOptions = {}): Promise<string> {
    const imported = await this.startImport(path, options);
    for (const { ready } of imported) this.queue.watch(ready);
    return imported[0]!.meetingId;
  }

  /** Throws at once if the meeting is busy; the promise resolves when the notes are final. */
  redo(meetingId: string, work: Task['work'], choices: Choices = {}): Promise<void> {
    return redo(this, this.queue, meetingId, { work, choices });
  }

  async exportMeeting(
    meetingId: string,
    options: { format: MeetingFormat; transcript: boolean },
  ): Promise<{ fileName: string; content: Exported }> {
    const { exportFileName, exportMeeting } = await import('./formats/export.ts');
    const meeting = this.library.meeting(meetingId);
    const content = await exportMeeting(meeting, {
      ...options,
      template: templateFor(this.home, meeting.template),
    });
    return { fileName: exportFileName(meeting, options.format), content };
  }

  async playback(meetingId: string, rangeHeader: string | null | undefined): Promise<Response> {
    if (!this.library.meetings.find(meetingId)) return new Response(null, { status: 404 });
    return playback(this.audio, meetingId, rangeHeader);
  }

  /** For a host that stays open: finishes interrupted work, and starts the idle-time work. */
  resume(): void {
    this.housekeeper.start();
    this.upkeep.start();
    this.housekeeper.attempt(() => {
      // This host holds a lease even with no job, so that the next one can tell how it ended.
      const followsCrash = this.library.atomically(() => (this.#lease.take(), this.#lease.sweep()));
      if (followsCrash) this.#opened!.exporting.checkAll();
    });
  }

  /** Ends a recording, and leaves unfinished work for the next start. */
  close(): Promise<void> {
    return (this.#closed ??= this.#close());
  }

  async #close(): Promise<void> {
    this.recorder.stopNow();
    this.#closing.abort();
    const stopped = this.queue.close();
    this.models.close();
    this.engines.close();
    await stopped;
    // A job may have reached an engine once more while it stopped.
    this.engines.close();
    this.housekeeper.close();
    this.#opened?.exporting.stop();
    await this.upkeep.close();
    this.#opened?.library.close();
    this.#lease.release();
  }
}

export const createAssistant = (setup: AssistantSetup = {}): Assistant => new Assistant(setup);
