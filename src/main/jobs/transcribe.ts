import { setTimeout as sleep } from 'node:timers/promises';
import { toMs, toSamples } from '../../shared/audio.ts';
import type { Channel } from '../../shared/meeting.ts';
import type { Library } from '../memory/library.ts';
import type { Voice } from '../memory/voices.ts';
import { filePolicy } from '../speech/file-policy.ts';
import { Hearing, type Heard } from '../speech/hearing.ts';
import { livePolicy } from '../speech/live-policy.ts';
import type { Audio } from '../speech/pcm.ts';
import { Wording } from '../speech/wording.ts';
import { SpeakerLabels } from './speaker-labels.ts';
import { TranscriptWriter } from './transcript-writer.ts';
import type { Run, Workbench } from './workbench.ts';

export interface Source {
  channel: Channel | null;
  /** The audio from a sample on. */
  open(start: number, signal: AbortSignal): Audio;
  /** For live audio: how many samples exist so far. */
  recorded?(): number;
}

export interface Transcription {
  /** Where the segments go. */
  library: Library;
  meetingId: string;
  /** A channel of a live recording may join late, or never. */
  sources: Promise<Source | null>[];
  knownVoices: Voice[];
  onWarm?(): Promise<void>;
  onStep?(): void;
}

/** A live transcript does not wait for a slow hub: the idle-time pass tells the voices apart. */
const SPEAKER_MODEL_WAIT_MS = 3000;

/** Transcribes whatever of the sources is not transcribed yet, and sets the meeting's length. */
export async function transcribe(
  { engines, settings: settingsFile, events }: Omit<Workbench, 'library'>,
  run: Omit<Run, 'meetingId'>,
  { library, meetingId, sources, knownVoices, onWarm, onStep }: Transcription,
): Promise<void> {
  const { live, task } = run;
  const failed = new AbortController();
  const signal = AbortSignal.any([run.signal, failed.signal]);
  const settings = settingsFile.get();

  run.report('models');
  const embedder = engines.embedder(signal);
  embedder.catch(() => {});
  const recognizer = await engines.recognizer(task.choices, live ? 'delay' : 'throughput', signal);
  const embed = await (live
    ? Promise.race([embedder, sleep(SPEAKER_MODEL_WAIT_MS, null, { ref: false })])
    : embedder);
  const wording = new Wording(settings);
  const labels = new SpeakerLabels(library, meetingId, settings.myName, knownVoices);
  const writer = new TranscriptWriter({
    library,
    meetingId,
    wording,
    labels,
    embed,
  });
  const language = task.choices.language ?? settings.spokenLanguage;
  const newHearing = (): Hearing => new Hearing({ recognizer, language, vocabulary: wording.vocabulary });
  if (live) await newHearing().warmUp(engines.voice.detector(), signal);
  await onWarm?.();
  run.report('transcribing');

  const { transcribedMs, durationMs } = library.meetings.get(meetingId);
  const throughMs = new Map<Source, number>();
  let [doneMs, length] = [transcribedMs, 0];

  function advance(source: Source, ms: number): void {
    throughMs.set(source, ms);
    doneMs = Math.max(doneMs, Math.min(...throughMs.values()));
    library.meetings.update(meetingId, { transcribedMs: doneMs });
    if (!live) run.report('transcribing', durationMs ? Math.min(1, doneMs / durationMs) : null);
    onStep?.();
  }

  async function showPartial(channel: Channel, { window, phrases, language: spoken }: Heard): Promise<void> {
    const text = await wording.finish(phrases.map((phrase) => phrase.text).join(''), spoken);
    events.emit('segment.partial', {
      meetingId,
      channel,
      startMs: toMs(window[0]!.start),
      endMs: toMs(window[0]!.end),
      text,
    });
  }

  async function follow(source: Source): Promise<void> {
    const { channel } = source;
    const lastLine = library.segments.list(meetingId).findLast((segment) => segment.channel === channel);
    const start = toSamples(Math.max(transcribedMs, lastLine?.endMs ?? 0));
    let read = start;
    throughMs.set(source, toMs(start));

    async function* audio(): Audio {
      for await (const chunk of source.open(start, signal)) {
        if (!live) await run.yieldToLive();
        read += chunk.length;
        yield chunk;
      }
    }
    const wantsPartials = channel !== null && live?.wantsPartials;
    const steps = (live ? livePolicy : filePolicy)({
      audio: audio(),
      start,
      unreadMs: () => toMs((source.recorded?.() ?? read) - read),
      detector: engines.voice.detector(),
      hearing: newHearing(),
      signal,
      onPartial: wantsPartials ? (heard) => void showPartial(channel, heard) : undefined,
    });
    for await (const { heard, through } of steps) {
      signal.throwIfAborted();
      for (const part of heard) {
        if (part.phrases.length > 0) await writer.write(channel, part);
        else if (wantsPartials) await showPartial(channel, part);
      }
      advance(source, toMs(through));
    }
    throughMs.delete(source);
    length = Math.max(length, read);
  }

  const { promise: stopped, resolve: stop } = Promise.withResolvers<null>();
  signal.addEventListener('abort', () => stop(null));
  // Every channel has stopped writing before a failure goes on, so a second try cannot double a line.
  await Promise.all(
    sources.map(async (joining) => {
      const source = await Promise.race([joining, stopped]);
      if (source) await follow(source).catch((error: unknown) => failed.abort(error));
    }),
  );
  signal.throwIfAborted();

  library.atomically(() => {
    labels.tidy();
    const endMs = task.work === 'complete' ? toMs(length) : (durationMs ?? toMs(length));
    library.meetings.update(meetingId, { durationMs: endMs, transcribedMs: endMs });
  });
}
