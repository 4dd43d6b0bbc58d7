import { toSamples } from '../../shared/audio.ts';
import { JiyaoError } from '../../shared/errors.ts';
import type { Meeting, Segment } from '../../shared/meeting.ts';
import { Events } from '../events.ts';
import { Library } from '../memory/library.ts';
import type { Voice } from '../memory/voices.ts';
import { silence } from '../speech/pcm.ts';
import { transcribe, type Source } from './transcribe.ts';
import type { Run, Workbench } from './workbench.ts';

/** Transcribes into a library that lives in memory: nothing is stored. */
export async function transcribeApart(
  workbench: Omit<Workbench, 'library'>,
  run: Omit<Run, 'meetingId'>,
  {
    sources,
    durationMs,
    knownVoices,
  }: { sources: Source[]; durationMs: number | null; knownVoices: Voice[] },
): Promise<Meeting> {
  const library = new Library(null, new Events());
  try {
    const startedAt = new Date().toISOString();
    const { id } = library.meetings.create({
      startedAt,
      date: startedAt.slice(0, 10),
      state: 'processing',
      durationMs,
    });
    const joined = sources.map((source) => Promise.resolve(source));
    await transcribe(workbench, run, { library, meetingId: id, sources: joined, knownVoices });
    return library.meeting(id);
  } finally {
    library.close();
  }
}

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
