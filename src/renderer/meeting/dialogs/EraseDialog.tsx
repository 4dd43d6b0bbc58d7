import './erase.css';
import { useMemo, useState, type ReactNode } from 'react';
import { formatClock } from '../../../shared/clock.ts';
import type { Meeting, Segment } from '../../../shared/meeting.ts';
import type { Stretch } from '../../../shared/storage.ts';
import { isUntimed, parseClock, reachOf, type Reach } from '../../../shared/stretch.ts';
import { closeDialog } from './open-dialog.ts';
import { FormDialog } from '../../parts/FormDialog.tsx';
import { act } from '../../state/actions.ts';
import { dismiss, showToast } from '../../state/toasts.ts';
import { useStrings } from '../../strings/index.ts';

/** Of a longer stretch, the lines at each end are shown. */
const LINES_AT_EACH_END = 20;
const UNTIL_DISMISSED_MS = 3_600_000;

type Ends = Record<'from' | 'to', string>;

const inTenths = (tenths: number): string =>
  `${formatClock(tenths * 100)}${tenths % 10 ? `.${tenths % 10}` : ''}`;

/** Rounded inwards, so that the neighbouring lines stay out. */
function endsOf(meeting: Meeting, line: Segment | undefined): Ends {
  const number = meeting.segments.findIndex(({ id }) => id === line?.id) + 1;
  if (number === 0) return { from: '', to: '' };
  const { span } = reachOf(meeting, { unit: 'line', from: number, to: number });
  if (!span) return { from: String(number), to: String(number) };
  const from = Math.min(Math.ceil(span.startMs / 100), Math.floor((span.endMs - 1) / 100));
  return { from: inTenths(from), to: inTenths(Math.max(from + 1, Math.floor(span.endMs / 100))) };
}

function stretchOf(unit: Stretch['unit'], ends: Ends): Stretch | null {
  const parseLine = (text: string): number | null =>
    /^\s*[1-9]\d{0,6}\s*$/.test(text) ? Number(text) : null;
  const [from = null, to = null] = [ends.from, ends.to].map(unit === 'ms' ? parseClock : parseLine);
  if (from === null || to === null) return null;
  return from < to || (from === to && unit === 'line') ? { unit, from, to } : null;
}

function Preview({ meeting, reach }: { meeting: Meeting; reach: Reach }): ReactNode {
  const t = useStrings().storage;
  const { lines, items, sound } = reach;
  const hidden = Math.max(0, lines.length - 2 * LINES_AT_EACH_END);
  const row = (line: Segment): ReactNode => (
    <li key={line.id} dir="auto">
      <small>{line.startMs === null ? meeting.segments.indexOf(line) + 1 : formatClock(line.startMs)}</small>
      <span>
        {line.speaker && <b>{line.speaker} </b>}
        {line.text}
      </span>
    </li>
  );
  return (
    <>
      {lines.length + items.length > 0 && (
        <section className="erase-preview" aria-label={t.preview} tabIndex={0}>
          <ul>
            {lines.slice(0, LINES_AT_EACH_END).map(row)}
            {hidden > 0 && <li className="hint">{t.moreLines(hidden)}</li>}
            {lines.slice(LINES_AT_EACH_END + hidden).map(row)}
            {items.map(({ id, text }) => (
              <li key={`item ${id}`} dir="auto">
                <small>{t.item}</small>
                <span>{text}</span>
              </li>
            ))}
          </ul>
        </section>
      )}
      <output>
        {t.takes(lines.length, items.length)}{' '}
        {sound && t.silences(formatClock(sound.startMs), formatClock(sound.endMs))}
      </output>
    </>
  );
}

export function EraseDialog({ meeting, line }: { meeting: Meeting; line: Segment | undefined }): ReactNode {
  const t = useStrings().storage;
  const unit = isUntimed(meeting) ? 'line' : 'ms';
  const [ends, setEnds] = useState(() => endsOf(meeting, line));
  const stretch = useMemo(() => stretchOf(unit, ends), [unit, ends]);
  const reach = useMemo(() => stretch && reachOf(meeting, stretch), [meeting, stretch]);
  const isEmpty = !reach || (reach.lines.length === 0 && !reach.sound);
  const ask = unit === 'ms' ? t.askTimes : t.askLines(meeting.segments.length);

  async function erase(): Promise<void> {
    // A long recording takes a while to compress again.
    const waiting = showToast({ text: t.erasing, lastsMs: UNTIL_DISMISSED_MS });
    const isErased = await act('meetings.eraseStretch', { meetingId: meeting.id, stretch: stretch! });
    dismiss(waiting);
    if (isErased) showToast({ text: t.erased });
  }

  const field = (end: keyof Ends): ReactNode => (
    <label className="field">
      {unit === 'ms' ? t[end] : t[`${end}Line`]}
      <input
        value={ends[end]}
        maxLength={16}
        onChange={(event) => setEnds({ ...ends, [end]: event.target.value })}
        // There is no undo, so only the button erases.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
    </label>
  );

  return (
    <FormDialog
      title={t.title}
      action={t.erase}
      look="danger"
      disabled={isEmpty}
      onSubmit={() => void erase()}
      onClose={closeDialog}
    >
      <div className="erase-ends">
        {field('from')}
        {field('to')}
      </div>
      {isEmpty ? <output>{reach ? t.nothing : ask}</output> : <Preview meeting={meeting} reach={reach} />}
      <p className="hint">{t.warning}</p>
    </FormDialog>
  );
}
