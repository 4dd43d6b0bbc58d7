import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatClock } from '../../../shared/clock.ts';
import type { Gap } from '../../../shared/meeting.ts';
import { Banner } from '../../parts/Banner.tsx';
import { formatDuration } from '../../strings/formats.ts';
import { strings, useStrings } from '../../strings/index.ts';
import { leftAt } from './place.ts';

const NAMED_GAPS = 3;

const describe = ({ atMs, lostMs }: Gap): string =>
  strings().recording.gap(formatDuration(Math.max(1000, lostMs)), formatClock(atMs));

/** Says which of a meeting's time was never recorded. */
export function GapNotice({ gaps }: { gaps: Gap[] }): ReactNode {
  const t = useStrings().recording;
  if (gaps.length === 0) return null;
  const longest = gaps.toSorted((a, b) => b.lostMs - a.lostMs).slice(0, NAMED_GAPS);
  const named = gaps.filter((gap) => longest.includes(gap)).map(describe);
  return <Banner icon={Unplug} tone="info" text={t.gaps(named, gaps.length - named.length)} />;
}

/** For the pointer, on the timeline. */
export function GapMarks({ gaps, totalMs }: { gaps: Gap[]; totalMs: number }): ReactNode {
  const t = useStrings().recording;
  return gaps.map((gap, index) => (
    <span
      key={index}
      className="gap-mark"
      style={leftAt(gap.atMs, totalMs)}
      title={t.gaps([describe(gap)], 0)}
      aria-hidden
    />
  ));
}
