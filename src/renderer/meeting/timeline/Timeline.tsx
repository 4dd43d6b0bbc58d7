import './timeline.css';
import { Pause, Play } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { formatClock } from '../../../shared/clock.ts';
import type { Item } from '../../../shared/item.ts';
import type { Meeting, Segment } from '../../../shared/meeting.ts';
import { Button, IconButton } from '../../parts/Button.tsx';
import { useApp } from '../../state/app.ts';
import { revealSegment } from '../../state/view.ts';
import { useStrings } from '../../strings/index.ts';
import { openDialog } from '../dialogs/open-dialog.ts';
import { cycleRate, goTo, seek, togglePlaying, usePlayer } from '../player.ts';
import { speakerColour } from '../speaker-colour.ts';
import { GapMarks } from './Gaps.tsx';
import { leftAt } from './place.ts';

/** The strip is drawn in this many steps, however long the transcript is. */
const STEPS = 400;
const KEY_STEP_MS = 5000;
const SPEAKERS_SHOWN = 8;

const Turns = memo(function Turns(props: {
  segments: Segment[];
  speakers: string[];
  totalMs: number;
}): ReactNode {
  const { segments, speakers, totalMs } = props;
  const turns: { speaker: string | null; from: number; to: number }[] = [];
  for (const { speaker, startMs, endMs } of segments) {
    if (startMs === null) continue;
    const last = turns.at(-1);
    const from = Math.max(last?.to ?? 0, Math.round((startMs / totalMs) * STEPS));
    const to = Math.ceil(((endMs ?? startMs) / totalMs) * STEPS);
    if (to <= from) continue;
    if (last?.speaker === speaker && from - last.to <= 2) last.to = to;
    else turns.push({ speaker, from, to });
  }
  return (
    <svg viewBox={`0 0 ${STEPS} 1`} preserveAspectRatio="none" aria-hidden>
      {turns.map(({ speaker, from, to }) => (
        <rect key={from} className={speakerColour(speakers, speaker)} x={from} width={to - from} height={1} />
      ))}
    </svg>
  );
});

/** For the pointer. The notes list the same items for the keyboard and screen readers. */
const Marks = memo(function Marks({ items, totalMs }: { items: Item[]; totalMs: number }): ReactNode {
  return items.map(({ id, kind, text, quotes: [quote] }) =>
    typeof quote?.startMs === 'number' ? (
      <span
        key={id}
        className={`timeline-mark kind-${kind}`}
        style={leftAt(quote.startMs, totalMs)}
        title={text}
        aria-hidden
        onClick={() => goTo(quote)}
      />
    ) : null,
  );
});

function Strip({
  meeting,
  speakers,
  totalMs,
}: {
  meeting: Meeting;
  speakers: string[];
  totalMs: number;
}): ReactNode {
  const t = useStrings().meeting;
  const { source, playing, positionMs, rate } = usePlayer();
  const { segments, items, state, transcribedMs, notedMs } = meeting;
  const position = positionMs ?? 0;

  function moveTo(ms: number): void {
    seek(ms);
    const segment = segments.findLast(({ startMs }) => startMs !== null && startMs <= ms) ?? segments[0];
    if (segment) revealSegment(segment.id);
  }

  return (
    <div className="timeline-row">
      {source && (
        <IconButton
          look="plain"
          icon={playing ? Pause : Play}
          label={playing ? t.pause : t.play}
          onClick={togglePlaying}
        />
      )}
      <div className="timeline-strip">
        <Marks items={items} totalMs={totalMs} />
        <GapMarks gaps={meeting.gaps} totalMs={totalMs} />
        <div className="timeline-track">
          <Turns segments={segments} speakers={speakers} totalMs={totalMs} />
          {state !== 'ready' && <span className="not-noted" style={leftAt(notedMs, totalMs)} />}
          {state !== 'ready' && <span className="not-transcribed" style={leftAt(transcribedMs, totalMs)} />}
        </div>
        <input
          type="range"
          className={positionMs === null ? 'unplaced' : undefined}
          aria-label={t.position}
          aria-valuetext={formatClock(position)}
          max={totalMs}
          value={position}
          onChange={(event) => moveTo(event.target.valueAsNumber)}
          onKeyDown={(event) => {
            const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
            if (!direction) return;
            event.preventDefault();
            moveTo(Math.max(0, Math.min(totalMs, position + direction * KEY_STEP_MS)));
          }}
        />
      </div>
      <time>{source ? `${formatClock(position)} / ${formatClock(totalMs)}` : formatClock(totalMs)}</time>
      {source && (
        <Button look="quiet" className="rate" aria-label={t.speed(rate)} onClick={cycleRate}>
          {rate}×
        </Button>
      )}
    </div>
  );
}

/** Who spoke when, where the items are, and what is still to be processed. */
export function Timeline({ meeting, speakers }: { meeting: Meeting; speakers: string[] }): ReactNode {
  const t = useStrings();
  const liveMs = useApp(({ recording }) => (recording.meetingId === meeting.id ? recording.elapsedMs : 0));
  const [showsAll, setShowsAll] = useState(false);
  const totalMs = Math.max(liveMs, meeting.durationMs ?? 0, meeting.segments.at(-1)?.endMs ?? 0);
  const shown = showsAll ? speakers : speakers.slice(0, SPEAKERS_SHOWN);

  return (
    <section className="timeline" aria-label={t.meeting.timeline}>
      {(totalMs > 0 || meeting.state === 'recording') && (
        <Strip meeting={meeting} speakers={speakers} totalMs={totalMs || 1} />
      )}
      <div className="speakers">
        {shown.map((name) => (
          <button
            key={name}
            className={`chip bare ${speakerColour(speakers, name)}`}
            aria-label={t.speaker.rename(name)}
            title={t.speaker.rename(name)}
            onClick={() => openDialog({ kind: 'speaker', name })}
          >
            <span className="speaker-dot" />
            <span className="one-line">{name}</span>
          </button>
        ))}
        {shown.length < speakers.length && (
          <button className="chip bare" onClick={() => setShowsAll(true)}>
            {t.speaker.more(speakers.length - shown.length)}
          </button>
        )}
        {meeting.state !== 'ready' && meeting.hasAudio && (
          <small className="pending-key">{t.meeting.pending}</small>
        )}
      </div>
    </section>
  );
}
