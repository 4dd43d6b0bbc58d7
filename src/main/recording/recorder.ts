import { createActor, waitFor, type Actor } from 'xstate';
import type { CaptureStamp, RecordingStatus } from '../../shared/activity.ts';
import { SAMPLE_RATE, toMs } from '../../shared/audio.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { Gap } from '../../shared/meeting.ts';
import type { Events } from '../events.ts';
import { energy } from '../speech/pcm.ts';
import { GapFinder, uptimeMs } from './gap-finder.ts';
import { recordingMachine } from './recording-machine.ts';
import type { Room } from './room.ts';
import type { Take } from './take.ts';

/** A meeting whose audio is being taken. Whoever opens it decides what else happens to that audio. */
export interface OpenMeeting {
  meetingId: string;
  take: Take;
  room: Room;
  recordOnly: boolean;
  remoteHost(): string | null;
  onGap(gap: Gap): void;
  onEnded(): void;
}

const LONG_SILENCE_MS = 5 * 60_000;
/** An utterance is transcribed when it ends, so this much distance is no lag. */
const UTTERANCE_MS = 10_000;
/** About −40 dB. With no transcript, loudness is the only sign of speech. */
const SPEECH_ENERGY = 100_000;
/** After so long a gap the computer has slept, and may have woken in another room. */
const SLEEP_MS = 60_000;
const TAKING = ['recording', 'paused', 'finishing'] as const;

const isLoud = (samples: Int16Array | null): boolean => samples !== null && energy(samples) > SPEECH_ENERGY;
const secondOf = (samples: number): number => Math.floor(samples / SAMPLE_RATE);

/** Takes audio from a host and puts it on the disk. Nothing here waits for a model. */
export class Recorder {
  readonly #events: Events;
  readonly #actor: Actor<typeof recordingMachine>;
  readonly #gaps = new GapFinder();
  #meeting: OpenMeeting | undefined;
  /** The uptime at which a pause began that the user did not ask for. */
  #interruptedAt: number | undefined;
  #micMuted = false;
  #transcribedMs = 0;
  #lastSpeechMs = 0;

  constructor(events: Events) {
    this.#events = events;
    this.#actor = createActor(
      recordingMachine.provide({
        actions: {
          endTake: () => this.#endTake(),
          markBreak: () => this.#meeting?.take.markBreak(),
          reportFailure: ({ event }) => event.type === 'fail' && this.#reportFailure(event.error),
        },
      }),
    ).start();
    this.#actor.subscribe(() => this.#announce());

    events.on('meeting.changed', ({ id, transcribedMs }) => {
      if (id === this.#meeting?.meetingId) this.#transcribedMs = transcribedMs;
    });
    events.on('segments.changed', ({ meetingId }) => {
      if (meetingId === this.#meeting?.meetingId) this.#lastSpeechMs = this.#elapsedMs;
    });
  }

  status(): RecordingStatus {
    const meeting = this.#meeting;
    const heardMs = meeting?.recordOnly ? this.#elapsedMs : this.#transcribedMs;
    return {
      state: TAKING.find((state) => this.#isIn(state)) ?? 'idle',
      meetingId: meeting?.meetingId ?? null,
      elapsedMs: this.#elapsedMs,
      micMuted: this.#micMuted,
      recordOnly: meeting?.recordOnly ?? false,
      lagMs: Math.max(0, this.#elapsedMs - heardMs - UTTERANCE_MS),
      longSilence: heardMs - this.#lastSpeechMs > LONG_SILENCE_MS,
      remoteHost: meeting?.remoteHost() ?? null,
    };
  }

  start<Meeting extends OpenMeeting>(open: () => Meeting): Meeting {
    if (this.#isIn('finishing')) this.stopNow();
    if (this.#meeting) throw new JiyaoError('already-recording', 'A meeting is already being recorded.');
    const meeting = (this.#meeting = open());
    this.#gaps.forget();
    this.#actor.send({ type: 'start' });
    return meeting;
  }

  /** Ends this meeting and goes on in another, without a moment in which audio is refused. */
  next<Meeting extends OpenMeeting>(open: () => Meeting): Meeting {
    if (this.#isIn('finishing') || !this.#meeting) return this.start(open);
    const [meeting, micMuted] = [open(), this.#micMuted];
    this.#endTake();
    [this.#meeting, this.#micMuted] = [meeting, micMuted];
    this.pause(false);
    return meeting;
  }

  /** With a `stamp`, time that is missing before the chunk is marked in the meeting. */
  append(mic: Int16Array, system: Int16Array | null, stamp?: CaptureStamp): void {
    const meeting = this.#meeting;
    if (!meeting || !this.#actor.getSnapshot().hasTag('listening')) return;
    const lostMs = stamp ? this.#gaps.follow(stamp, toMs(mic.length)) : 0;
    if (lostMs >= SLEEP_MS) return this.interrupt(lostMs);
    this.#markGap(lostMs);
    const before = meeting.take.length;
    try {
      meeting.take.append(this.#micMuted ? new Int16Array(mic.length) : mic, system);
      if (meeting.recordOnly && [mic, system].some(isLoud)) this.#lastSpeechMs = this.#elapsedMs;
      if (secondOf(meeting.take.length) === secondOf(before)) return;
      const warning = meeting.room.check(this.#elapsedMs);
      if (warning) this.#events.emit('notice', warning);
    } catch (error) {
      return this.#actor.send({ type: 'fail', error });
    }
    this.#announce();
  }

  pause(paused: boolean): void {
    if (!paused && this.#isIn('paused')) {
      if (this.#interruptedAt !== undefined) this.#markGap(uptimeMs() - this.#interruptedAt);
      this.#interruptedAt = undefined;
      this.#gaps.forget();
    }
    this.#actor.send({ type: paused ? 'pause' : 'resume' });
  }

  /** Pauses because nothing can be captured any more. On resuming, the time between is marked as a gap. */
  interrupt(agoMs = 0): void {
    if (!this.#isIn('recording')) return;
    this.#interruptedAt = uptimeMs() - agoMs;
    this.pause(true);
  }

  mute(muted: boolean): void {
    this.#micMuted = muted;
    this.#announce();
  }

  keepGoing(): void {
    this.#lastSpeechMs = this.#elapsedMs;
    this.#announce();
  }

  async stop(): Promise<void> {
    this.#actor.send({ type: 'stop' });
    await waitFor(this.#actor, (snapshot) => snapshot.matches('idle'));
  }

  stopNow(): void {
    this.#actor.send({ type: 'stopNow' });
  }

  get #elapsedMs(): number {
    return toMs(this.#meeting?.take.length ?? 0);
  }

  #isIn(taking: (typeof TAKING)[number]): boolean {
    return this.#actor.getSnapshot().matches({ taking });
  }

  #endTake(): void {
    const meeting = this.#meeting!;
    [this.#meeting, this.#micMuted, this.#transcribedMs, this.#lastSpeechMs] = [undefined, false, 0, 0];
    this.#interruptedAt = undefined;
    // An exception would stop the machine, and with it every later recording.
    for (const step of [() => meeting.take.end(), () => meeting.onEnded()]) {
      try {
        step();
      } catch (error) {
        this.#reportFailure(error);
      }
    }
  }

  #markGap(lostMs: number): void {
    if (lostMs < 1) return;
    this.#meeting!.take.markBreak();
    try {
      this.#meeting!.onGap({ atMs: this.#elapsedMs, lostMs: Math.round(lostMs) });
    } catch (error) {
      // A library that is locked or full is no reason to refuse the audio.
      this.#events.emit('notice', { level: 'error', ...toProblem(error) });
    }
  }

  #reportFailure(error: unknown): void {
    const { code, message } = toProblem(error);
    this.#events.emit('notice', {
      level: 'error',
      code: code === 'recording-limit' ? code : 'disk-failed',
      message: `The recording stopped, and what came before is kept: ${message}`,
    });
  }

  #announce(): void {
    this.#events.emit('recording.changed', this.status());
  }
}
