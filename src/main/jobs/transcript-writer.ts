import { toMs, toSamples } from '../../shared/audio.ts';
import type { Channel } from '../../shared/meeting.ts';
import type { Library } from '../memory/library.ts';
import type { Heard } from '../speech/hearing.ts';
import { toLines } from '../speech/lines.ts';
import { lengthOf } from '../speech/window.ts';
import type { Wording } from '../speech/wording.ts';
import type { Embed } from './engines.ts';
import type { SpeakerLabels } from './speaker-labels.ts';

interface WriterSetup {
  library: Library;
  meetingId: string;
  wording: Wording;
  labels: SpeakerLabels;
  embed: Embed | null;
}

/** A line never spans a longer silence, so that its time says when it was spoken. */
const MAX_GAP = toSamples(1500);
/** More of a voice tells no more about whose it is. */
const VOICE_SAMPLE = toSamples(5000);

/** Stores what Whisper heard as segments, with their speakers. */
export class TranscriptWriter {
  readonly #setup: WriterSetup;
  readonly #spokenMs = new Map<string, number>();

  constructor(setup: WriterSetup) {
    this.#setup = setup;
    const { language, transcribedMs } = setup.library.meetings.get(setup.meetingId);
    if (language) this.#spokenMs.set(language, transcribedMs);
  }

  async write(channel: Channel | null, { window, phrases, language }: Heard): Promise<void> {
    const { library, meetingId, wording, labels, embed } = this.#setup;
    const embeddings = await Promise.all(
      window.map(({ samples, lead }) => embed?.(samples.slice(lead, lead + VOICE_SAMPLE)) ?? null),
    );
    const people = window.map(({ samples, lead }, index) =>
      labels.identify(channel, embeddings[index]!, samples.length - lead),
    );
    const mustBreakBefore = (next: number): boolean =>
      people[next - 1] !== people[next] ||
      window[next]!.start + window[next]!.lead - window[next - 1]!.end > MAX_GAP;
    const placed = await Promise.all(
      toLines(window, phrases, mustBreakBefore).map(async (line) => ({
        ...line,
        text: await wording.finish(line.text, language),
      })),
    );
    const lines = placed.filter(({ text }) => text !== '');

    library.atomically(() => {
      this.#countLanguage(language, toMs(lengthOf(window)));
      const speaking = lines.map(({ utterance }) => people[utterance]!);
      const names = labels.name(speaking);
      const segments = library.segments.add(
        meetingId,
        lines.map(({ startMs, endMs, text }, index) => ({
          startMs,
          endMs,
          text,
          channel,
          speaker: names[index]!,
        })),
      );
      segments.forEach((segment, index) => labels.attribute(speaking[index]!, segment));
    });
  }

  /** The meeting's language is the one spoken longest. */
  #countLanguage(language: string, ms: number): void {
    const { library, meetingId } = this.#setup;
    this.#spokenMs.set(language, (this.#spokenMs.get(language) ?? 0) + ms);
    const [longest] = [...this.#spokenMs].reduce((best, next) => (next[1] > best[1] ? next : best));
    if (library.meetings.get(meetingId).language !== longest)
      library.meetings.update(meetingId, { language: longest });
  }
}
