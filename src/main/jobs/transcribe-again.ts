import { toSamples } from '../../shared/audio.ts';
import { JiyaoError } from '../../shared/errors.ts';
import type { Segment } from '../../shared/meeting.ts';
import type { Voice } from '../memory/voices.ts';
import { silence } from '../speech/pcm.ts';
import { transcribeApart } from './transcribe-apart.ts';
import type { Source } from './transcribe.ts';
import type { Run, Workbench } from './workbench.ts';

/** The voice detector finds much the same speech whatever the model, so far less of it means damaged audio. */
const MIN_SHARE_HEARD_AGAIN = 0.25;

const spokenMs = (lines: Segment[]): number =>
  lines.reduce((sum, { startMs, endMs, edited }) => sum + (edited ? 0 : endMs! - startMs!), 0);

const overlapMs = (a: Segment, b: Segment): number =>
  a.channel === b.channel ? Math.max(0, Math.min(a.endMs!, b.endMs!) - Math.max(a.startMs!, b.startMs!)) : 0;

/** For each new speaker, the old name that covers most of their time: the user may have chosen it. */
function inheritedNames(fresh: Segment[], old: Segment[]): Map<string | null, string> {
  const names = new Map<string | null, string>();
  for (const [speaker, lines] of Map.groupBy(fresh, (line) => line.speaker)) {
    const shares = [...Map.groupBy(old, (line) => line.speaker)].map(([name, theirs]) => ({
      name,
      ms: lines.reduce(
        (sum, line) => theirs.reduce((inner, other) => inner + overlapMs(line, other), sum),
        0,
      ),
    }));
    const [best] = shares.sort((a, b) => b.ms - a.ms);
    if (speaker !== null && best?.name && best.ms > 0) names.set(speaker, best.name);
  }
  return names;
}

/** Replaces a transcript in one step, once the new one is whole. Corrected lines, names and evidence stay. */
export async function transcribeAgain(workbench: Workbench, run: Run, knownVoices: Voice[]): Promise<void> {
  const { library, audio, events } = workbench;
  const { meetingId } = run;
  const corrected = (): Segment[] => library.segments.list(meetingId).filter((segment) => segment.edited);
  const sources = audio.channels(meetingId).map(({ channel, audio: samples }): Source => {
    const ranges = corrected()
      .filter((line) => line.channel === channel)
      .map(({ startMs, endMs }) => ({ start: toSamples(startMs!), end: toSamples(endMs!) }));
    return { channel, open: () => silence(samples, ranges) };
  });
  if (sources.length === 0)
    throw new JiyaoError('no-audio', 'This meeting has no audio to transcribe again.');

  const { durationMs } = library.meetings.get(meetingId);
  const { segments, language } = await transcribeApart(workbench, run, { sources, durationMs, knownVoices });
  if (spokenMs(segments) < MIN_SHARE_HEARD_AGAIN * spokenMs(library.segments.list(meetingId))) {
    if (run.task.work === 'polish') return;
    throw new JiyaoError(
      'damaged-audio',
      'The saved audio lacks most of what was said, so the transcript stays as it is.',
    );
  }
  library.atomically(() => {
    const [old, kept] = [library.segments.list(meetingId), corrected()];
    const names = inheritedNames(segments, old);
    const speakerOf = (line: Segment): string | null =>
      names.get(line.speaker) ??
      line.speaker ??
      old.find((other) => overlapMs(line, other) > 0)?.speaker ??
      null;
    // The user may have corrected more lines in the meantime.
    const lines = segments.filter(
      (line) => !kept.some((other) => overlapMs(line, other) > (line.endMs! - line.startMs!) / 2),
    );
    library.segments.removeUnedited(meetingId);
    const added = library.segments.add(
      meetingId,
      lines.map((line) => ({ ...line, speaker: speakerOf(line) })),
    );
    library.items.relink(meetingId);
    const topics = library.meetings.get(meetingId).topics.map((topic) => {
      const first = [...kept, ...added]
        .sort((a, b) => a.startMs! - b.startMs!)
        .find((line) => line.endMs! > topic.startMs!);
      return { ...topic, segmentId: first?.id ?? topic.segmentId };
    });
    library.meetings.update(meetingId, {
      topics,
      language: language ?? undefined,
      transcribedMs: durationMs ?? undefined,
    });
  });
  events.emit('meeting.reloaded', { meetingId });
}
