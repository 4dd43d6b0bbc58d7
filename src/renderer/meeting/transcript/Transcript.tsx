import './transcript.css';
import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, LocateFixed } from 'lucide-react';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { formatClock } from '../../../shared/clock.ts';
import type { Meeting } from '../../../shared/meeting.ts';
import { Button } from '../../parts/Button.tsx';
import { useView } from '../../state/view.ts';
import { useStrings } from '../../strings/index.ts';
import { usePartials } from '../open-meeting.ts';
import { playFrom, togglePlaying, usePlayer } from '../player.ts';
import { useFollowing } from './following.ts';
import { Line } from './Line.tsx';
import { NoLines } from './NoLines.tsx';

const ESTIMATED_LINE_PX = 72;
/** The player's clock can land just before the place it was sent to. */
const SEEK_SLACK_MS = 50;

export function Transcript({ meeting, speakers }: { meeting: Meeting; speakers: string[] }): ReactNode {
  const t = useStrings().transcript;
  const { id: meetingId, segments } = meeting;
  const live = meeting.state === 'recording';
  const heard = usePartials(meetingId);
  const partials = live ? heard : [];
  const scroller = useRef<HTMLDivElement>(null);
  const [following, setFollowing] = useFollowing(scroller);
  const [selectedId, select] = useState<number | null>(null);
  const [editingId, setEditingId] = useState<number | null>(null);
  const revealed = useView((state) => state.revealed);
  const playingIndex = usePlayer(({ playing, positionMs }) =>
    playing
      ? segments.findLastIndex(({ startMs }) => (startMs ?? Infinity) <= positionMs! + SEEK_SLACK_MS)
      : -1,
  );
  const selectedIndex = useMemo(
    () => segments.findIndex(({ id }) => id === selectedId),
    [segments, selectedId],
  );

  // oxlint-disable-next-line react/incompatible-library -- no compiler memoizes this component
  const list = useVirtualizer({
    count: segments.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ESTIMATED_LINE_PX,
    getItemKey: useCallback((index: number) => segments[index]!.id, [segments]),
    // The selected line may hold the focus or an open editor, so it stays when it scrolls away.
    rangeExtractor: useCallback(
      (range: Parameters<typeof defaultRangeExtractor>[0]) =>
        [...new Set([...defaultRangeExtractor(range), selectedIndex])]
          .filter((index) => index >= 0)
          .sort((a, b) => a - b),
      [selectedIndex],
    ),
    overscan: 6,
  });
  const height = list.getTotalSize();

  useLayoutEffect(() => {
    if (live && following && editingId === null) scroller.current!.scrollTop = scroller.current!.scrollHeight;
  }, [live, following, editingId, height, heard]);

  useEffect(() => {
    if (following && playingIndex >= 0 && editingId === null)
      list.scrollToIndex(playingIndex, { align: 'center' });
  }, [following, playingIndex, editingId, list]);

  const reveal = useEffectEvent((segmentId: number) => {
    const index = segments.findIndex(({ id }) => id === segmentId);
    if (index < 0) return;
    select(segmentId);
    setEditingId(null);
    setFollowing(!live);
    list.scrollToIndex(index, { align: 'center' });
  });
  useEffect(() => void (revealed && reveal(revealed.segmentId)), [revealed]);

  useEffect(() => {
    const element = scroller.current!;
    const line = element.querySelector<HTMLElement>(`[data-index="${selectedIndex}"]`);
    if (element.matches(':focus-within') && !line?.matches(':focus-within'))
      line?.focus({ preventScroll: true });
  }, [selectedIndex]);

  const onEdit = useCallback((segmentId: number, editing: boolean) => {
    if (editing) select(segmentId);
    setEditingId((now) => (editing ? segmentId : now === segmentId ? null : now));
  }, []);

  function onKey(event: KeyboardEvent): void {
    if (!(event.target as Element).matches('.line, .transcript-scroller') || segments.length === 0) return;
    const selected = segments[selectedIndex];
    const from = selected ? selectedIndex : (list.range?.startIndex ?? 0) - 1;
    const to = { ArrowDown: from + 1, ArrowUp: from - 1, Home: 0, End: segments.length - 1 }[event.key];
    if (to !== undefined) {
      const index = Math.max(0, Math.min(segments.length - 1, to));
      select(segments[index]!.id);
      list.scrollToIndex(index);
    } else if (selected && event.key === 'Enter') onEdit(selected.id, true);
    else if (playingIndex >= 0 && event.key === ' ') togglePlaying();
    else if (selected && event.key === ' ') playFrom(selected.startMs);
    else return;
    event.preventDefault();
  }

  return (
    <div className="transcript">
      <h2 className="section-title">{t.name}</h2>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- one tab stop for all lines */}
      <section
        ref={scroller}
        className="transcript-scroller"
        aria-label={t.name}
        aria-describedby="transcript-keys"
        tabIndex={0}
        onKeyDown={onKey}
      >
        <ol lang={meeting.language ?? undefined} style={{ height }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const segment = segments[index]!;
            return (
              <li
                key={key}
                ref={list.measureElement}
                className={segment.startMs === null ? 'line untimed' : 'line'}
                data-index={index}
                aria-current={index === (playingIndex >= 0 ? playingIndex : selectedIndex)}
                aria-posinset={index + 1}
                aria-setsize={segments.length}
                tabIndex={-1}
                style={{ transform: `translateY(${start}px)` }}
              >
                <Line
                  meetingId={meetingId}
                  segment={segment}
                  speakers={speakers}
                  startsTurn={segment.speaker !== segments[index - 1]?.speaker}
                  editing={segment.id === editingId}
                  selected={index === selectedIndex}
                  onEdit={onEdit}
                />
              </li>
            );
          })}
        </ol>
        {partials.map(({ channel, startMs, text }) => (
          <div key={channel} className="line partial">
            <time className="line-time">{formatClock(startMs)}</time>
            <p className="line-text streaming">{text}</p>
          </div>
        ))}
        {segments.length + partials.length === 0 && <NoLines meeting={meeting} />}
      </section>
      <p id="transcript-keys" hidden>
        {t.keys}
      </p>
      {!following && (live || playingIndex >= 0) && (
        <Button className="follow" icon={live ? ArrowDown : LocateFixed} onClick={() => setFollowing(true)}>
          {live ? t.toLatest : t.toPlaying}
        </Button>
      )}
    </div>
  );
}
