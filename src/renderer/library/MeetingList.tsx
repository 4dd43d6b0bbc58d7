import { Lock } from 'lucide-react';
import { memo, useState, type KeyboardEvent, type ReactNode, type UIEvent } from 'react';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { useApp } from '../state/app.ts';
import { showMeeting, shownMeetingId, useView } from '../state/view.ts';
import { formatDay, formatDuration, formatTime } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

/** A large library is put on the page in parts, as it is scrolled. */
const ROWS_AT_A_TIME = 60;

/** The list is one stop for Tab; the arrows move within it. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const rows = [...document.querySelectorAll<HTMLElement>('.meeting-row')];
  rows[rows.indexOf(event.currentTarget) + step]?.focus();
}

const MeetingRow = memo(function MeetingRow(props: {
  meeting: MeetingHeader;
  current: boolean;
  tabStop: boolean;
}): ReactNode {
  const t = useStrings();
  const { id, title, startedAt, durationMs, state } = props.meeting;
  const detail = state === 'ready' ? durationMs && formatDuration(durationMs) : t.library.states[state];
  return (
    <li>
      <button
        className="meeting-row"
        aria-current={props.current && 'page'}
        tabIndex={props.tabStop ? 0 : -1}
        onClick={() => showMeeting(id)}
        onKeyDown={moveFocus}
      >
        <span className="one-line">{title || t.meeting.untitled}</span>
        <small>
          {state === 'recording' && <span className="record-dot" />}
          {[formatTime(startedAt), detail].filter(Boolean).join(' · ')}
          {props.meeting.private && <Lock aria-label={t.meeting.private} />}
        </small>
      </button>
    </li>
  );
});

export function MeetingList(): ReactNode {
  const t = useStrings().library;
  const all = useApp((state) => state.meetings);
  const shownId = useView(shownMeetingId);
  const [pickedTag, pickTag] = useState<string | null>(null);
  const tags = [...new Set(all.flatMap((meeting) => meeting.tags))].sort();
  const tag = tags.find((name) => name === pickedTag);
  const [rows, setRows] = useState(ROWS_AT_A_TIME);
  const meetings = (tag ? all.filter((meeting) => meeting.tags.includes(tag)) : all).slice(0, rows);
  const tabStop = meetings.find(({ id }) => id === shownId) ?? meetings[0];

  function onScroll({ currentTarget: list }: UIEvent<HTMLElement>): void {
    const isNearEnd = list.scrollHeight - list.scrollTop < 3 * list.clientHeight;
    if (isNearEnd && meetings.length === rows) setRows(rows + ROWS_AT_A_TIME);
  }

  return (
    <>
      {tags.length > 0 && (
        <fieldset className="tag-filter" aria-label={t.filterByTag}>
          {tags.map((name) => (
            <button
              key={name}
              className="chip"
              aria-pressed={name === tag}
              onClick={() => pickTag(name === tag ? null : name)}
            >
              <span className="one-line">#{name}</span>
            </button>
          ))}
        </fieldset>
      )}
      <nav className="meeting-list" aria-label={t.meetings} onScroll={onScroll}>
        {meetings.length === 0 && <p className="hint">{t.none}</p>}
        {[...Map.groupBy(meetings, (meeting) => meeting.date)].map(([date, ofDay]) => (
          <div key={date} className="day">
            <h2>{formatDay(date)}</h2>
            <ul>
              {ofDay.map((meeting) => (
                <MeetingRow
                  key={meeting.id}
                  meeting={meeting}
                  current={meeting.id === shownId}
                  tabStop={meeting === tabStop}
                />
              ))}
            </ul>
          </div>
        ))}
      </nav>
    </>
  );
}
