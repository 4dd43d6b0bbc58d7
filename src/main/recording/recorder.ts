import { createActor, waitFor, type Actor } from 'xstate';
import type { RecordingStatus } from '../../shared/activity.ts';
import { toMs } from '../../shared/audio.ts';
import { JiyaoError, toProblem } from '../../shared/errors.ts';
import type { Events } from '../events.ts';
import { energy } from '../speech/pcm.ts';
import { recordingMachine } from './recording-machine.ts';
import type { Take } from './take.ts';

/** A meeting whose audio is being taken. Whoever opens it decides what else happens to that audio. */
export interface OpenMeeting {
  meetingId: string;
  take: Take;
  recordOnly: boolean;
  remoteHost(): string | null;
  onEnded(): void;
}

const LONG_SILENCE_MS = 5 * 60_000;
/** An utterance is transcribed when it ends, so this much distance is no lag. */
const UTTERANCE_MS = 10_000;
/** About −40 dB. With no transcript, loudness is the only sign of speech. */
const SPEECH_ENERGY = 100_000;

/** Takes audio from a host and puts it on the disk. Nothing here waits for a model. */
export class Recorder {
  readonly #events: Events;
  readonly #actor: Actor<typeof recordingMachine>;
  #meeting: OpenMeeting | undefined;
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
          reportFailure: ({ event }) => event.type === 'diskFailed' && this.#reportDiskFailure(event.error),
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
    const snapshot = this.#actor.getSnapshot();
    const meeting = this.#meeting;
    const heardMs = meeting?.recordOnly ? this.#elapsedMs : this.#transcribedMs;
    return {
      state:
        (['recording', 'paused', 'finishing'] as const).find((taking) => snapshot.matches({ taking })) ??
        'idle',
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
    if (this.#actor.getSnapshot().matches({ taking: 'finishing' })) this.stopNow();
    if (this.#meeting) throw new JiyaoError('already-recording', 'A meeting is already being recorded.');
    const meeting = (this.#meeting = open());
    this.#actor.send({ type: 'start' });
    return meeting;
  }

  /** Ends this meeting and goes on in another, without a moment in which audio is refused. */
  next<Meeting extends OpenMeeting>(open: () => Meeting): Meeting {
    if (this.status().state === 'finishing' || !this.#meeting) return this.start(open);
    const [meeting, micMuted] = [open(), this.#micMuted];
    this.#endTake();
    [this.#meeting, this.#micMuted] = [meeting, micMuted];
    this.#actor.send({ type: 'resume' });
    return meeting;
  }

  append(mic: Int16Array, system: Int16Array | null): void {
    if (!this.#meeting || !this.#actor.getSnapshot().hasTag('listening')) return;
    const secondBefore = Math.floor(this.#elapsedMs / 1000);
    try {
      this.#meeting.take.append(this.#micMuted ? new Int16Array(mic.length) : mic, system);
    } catch (error) {
      return this.#actor.send({ type: 'diskFailed', error });
    }
    if (
      this.#meeting.recordOnly &&
      [mic, system].some((samples) => samples && energy(samples) > SPEECH_ENERGY)
    ) {
      this.#lastSpeechMs = this.#elapsedMs;
    }
    if (Math.floor(this.#elapsedMs / 1000) > secondBefore) this.#announce();
  }

  pause(paused: boolean): void {
    this.#actor.send({ type: paused ? 'pause' : 'resume' });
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

  #endTake(): void {
    const meeting = this.#meeting!;
    [this.#meeting, this.#micMuted, this.#transcribedMs, this.#lastSpeechMs] = [undefined, false, 0, 0];
    // An exception would stop the machine, and with it every later recording.
    for (const step of [() => meeting.take.end(), () => meeting.onEnded()]) {
      try {
        step();
      } catch (error) {
        this.#reportDiskFailure(error);
      }
    }
  }

  #reportDiskFailure(error: unknown): void {
    const message = `The recording stopped, and what came before is kept: ${toProblem(error).message}`;
    this.#events.emit('notice', { level: 'error', code: 'disk-failed', message });
  }

  #announce(): void {
    this.#events.emit('recording.changed', this.status());
  }
}
