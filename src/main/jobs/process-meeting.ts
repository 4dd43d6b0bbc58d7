import { setTimeout as sleep } from 'node:timers/promises';
import { toMs } from '../../shared/audio.ts';
import { toProblem } from '../../shared/errors.ts';
import type { Channel } from '../../shared/meeting.ts';
import { againIfLost } from '../engines/supervisor.ts';
import type { Voice } from '../memory/voices.ts';
import { refreshNotes, startNotes } from '../notes/note-taker.ts';
import type { Track } from '../recording/track.ts';
import { skip } from '../speech/pcm.ts';
import { requireUnchanged } from './source-file.ts';
import { transcribeAgain } from './transcribe-again.ts';
import { transcribe, type Source } from './transcribe.ts';
import type { Live, Run, Workbench } from './workbench.ts';

/** As long as a worker's breaker stays open. */
const LIVE_RETRY_MS = 30_000;

type NotesRun = Pick<Run, 'meetingId' | 'signal' | 'live'> & { task: Pick<Run['task'], 'choices'> };

function notesSetup(workbench: Workbench, run: NotesRun, download = true): Parameters<typeof startNotes>[0] {
  const { library, engines, settings } = workbench;
  const { meetingId, signal, task } = run;
  return {
    library,
    meetingId,
    signal,
    settings: settings.get(),
    urgency: run.live ? 'live' : 'import',
    model: (language) =>
      engines.languageModel({
        ...task.choices,
        language,
        download,
        signal,
        isPrivate: () => library.meetings.get(meetingId).private,
      }),
  };
}

export function refreshAfterCorrection(
  workbench: Workbench,
  meetingId: string,
  segmentId: number,
  signal: AbortSignal,
): Promise<void> {
  return refreshNotes({
    ...notesSetup(workbench, { meetingId, signal, task: { choices: {} } }, false),
    segmentId,
  });
}

const knownVoices = ({ library, settings }: Workbench): Voice[] =>
  settings.get().rememberVoices ? library.voices.known() : [];

async function writeNotes(workbench: Workbench, run: Run, fromScratch: boolean): Promise<void> {
  run.report('noting');
  const onProgress = (fraction: number): void => run.report('noting', fraction);
  await startNotes({ ...notesSetup(workbench, run), fromScratch, onProgress }).finish();
}

/** Loads a model that is on disk. One that fails is the notes' to replace. */
async function warmNotesModel({ engines }: Workbench, { task }: Run): Promise<void> {
  if (engines.remoteHost(task.choices) !== null) return;
  await engines
    .languageModel({ ...task.choices, language: undefined, download: false })
    .then((model) => model?.countTokens(''))
    .catch(() => {});
}

/** Transcript and notes while the meeting goes on. A failing engine is tried again; the audio waits on disk. */
async function followLive(
  workbench: Workbench,
  run: Run,
  { take, onWarm: announceWarm }: Live,
): Promise<void> {
  const { library, events } = workbench;
  const { meetingId } = run;
  const stopNotes = new AbortController();
  const notes = startNotes(
    notesSetup(workbench, { ...run, signal: AbortSignal.any([run.signal, stopNotes.signal]) }),
  );
  const sourceOf = (channel: Channel, track: Track | null): Source | null =>
    track && { channel, open: (start, signal) => track.follow(start, signal), recorded: () => track.length };
  const sources = [
    Promise.resolve(sourceOf('mic', take.mic)),
    take.system.then((track) => sourceOf('system', track)),
  ];

  async function onWarm(): Promise<void> {
    if (!announceWarm) return;
    await warmNotesModel(workbench, run);
    announceWarm();
    announceWarm = undefined;
  }

  try {
    for (let lastProblem = ''; ;) {
      try {
        const onStep = (): void => notes.update();
        await againIfLost(() =>
          transcribe(workbench, run, {
            library,
            meetingId,
            sources,
            knownVoices: knownVoices(workbench),
            onWarm,
            onStep,
          }),
        );
        break;
      } catch (error) {
        if (run.signal.aborted || take.isEnded) throw error;
        const message = `${toProblem(error).message} The recording goes on, and the transcript will catch up.`;
        if (message !== lastProblem)
          events.emit('notice', { level: 'error', code: 'transcript-paused', message });
        lastProblem = message;
        await Promise.race([take.ended, sleep(LIVE_RETRY_MS, undefined, { signal: run.signal, ref: false })]);
      }
    }
    run.report('noting');
    await notes.finish();
  } finally {
    stopNotes.abort();
  }
}

async function complete(workbench: Workbench, run: Run): Promise<void> {
  const { library, audio, engines } = workbench;
  const { meetingId, task } = run;
  const rawLength = audio.rawLength(meetingId);
  // After a crash, only the file knows how long the recording was.
  if (rawLength !== null) library.meetings.update(meetingId, { durationMs: toMs(rawLength) });

  const { durationMs, transcribedMs } = library.meetings.get(meetingId);
  const isTranscribed = transcribedMs === durationMs;
  if (task.source?.isAudio && transcribedMs > 0 && !isTranscribed) requireUnchanged(task.source);
  const channels = task.source?.isAudio
    ? [{ channel: null, audio: engines.media.decode(task.source.path) }]
    : audio.channels(meetingId);
  if (channels.length > 0 && !isTranscribed) {
    const sources = channels.map(async ({ channel, audio: all }) => ({
      channel,
      open: (start: number) => skip(all, start),
    }));
    await transcribe(workbench, run, { library, meetingId, sources, knownVoices: knownVoices(workbench) });
  }
  await writeNotes(workbench, run, false);
}

/** Each of these goes on from what is stored, so a worker that is lost costs only its last step. */
async function work(workbench: Workbench, run: Run): Promise<void> {
  const { library } = workbench;
  const { meetingId, task } = run;
  if (task.work === 'polish' || task.work === 'transcript')
    await againIfLost(() => transcribeAgain(workbench, run, knownVoices(workbench)));
  if (task.work === 'polish') return;
  // Half-written notes must not pass for finished ones.
  library.meetings.update(meetingId, { state: 'processing' });
  if (task.work === 'complete') await againIfLost(() => complete(workbench, run));
  else await writeNotes(workbench, run, true);
}

/** Brings a meeting to `ready`: its transcript and notes are then final. */
export async function processMeeting(workbench: Workbench, run: Run): Promise<void> {
  const { library, settings } = workbench;
  const { meetingId, task, live } = run;
  if (task.work === 'complete' && library.meetings.get(meetingId).state === 'ready') return;
  await (live ? followLive(workbench, run, live) : work(workbench, run));
  if (task.work === 'polish') return;
  library.atomically(() => {
    library.meetings.update(meetingId, { state: 'ready' });
    if (task.isLive)
      library.jobs.put({ meetingId, task: { work: 'polish', choices: task.choices }, lease: null });
    if (!settings.get().rememberVoices) library.voices.forgetFinished();
  });
}
