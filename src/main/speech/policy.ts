import type { VoiceDetector } from '../engines/voice-engine.ts';
import type { Heard, Hearing } from './hearing.ts';
import type { Audio } from './pcm.ts';

export interface PolicyInput {
  audio: Audio;
  /** Where the audio starts in the meeting, in samples. */
  start: number;
  /** How much is recorded that `audio` has not given yet. */
  unreadMs(): number;
  detector: VoiceDetector;
  hearing: Hearing;
  signal: AbortSignal;
  /** Provisional words of the utterance under way. Without it, none are computed. */
  onPartial?: ((heard: Heard) => void) | undefined;
}

export interface Step {
  /** Empty when the stretch was silent. */
  heard: Heard[];
  /** Everything before this sample is now transcribed. */
  through: number;
}
