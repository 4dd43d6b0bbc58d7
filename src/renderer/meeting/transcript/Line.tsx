import { Pencil } from 'lucide-react';
import { memo, useRef, useState, type ReactNode } from 'react';
import TextArea from 'react-textarea-autosize';
import { formatClock } from '../../../shared/clock.ts';
import type { Segment } from '../../../shared/meeting.ts';
import { IconButton } from '../../parts/Button.tsx';
import { focusAtEnd, isEnter, isEscape, useOnLeave } from '../../parts/draft.ts';
import { useStrings } from '../../strings/index.ts';
import { openDialog } from '../dialogs/open-dialog.ts';
import { correctSegment } from '../edits.ts';
import { playFrom } from '../player.ts';
import { speakerColour } from '../speaker-colour.ts';
import { LineMenu } from './LineMenu.tsx';

interface LineProps {
  meetingId: string;
  segment: Segment;
  speakers: string[];
  /** False when the line goes on from the one above. */
  startsTurn: boolean;
  editing: boolean;
  /** Only the selected line's buttons are in the tab order. */
  selected: boolean;
  onEdit(segmentId: number, editing: boolean): void;
}

function Editor({ meetingId, segment, onEdit }: LineProps): ReactNode {
  const t = useStrings().transcript;
  const [text, setText] = useState(segment.text);
  const [original] = useState(segment.text);
  const finished = useRef(false);

  useOnLeave(() => {
    if (!finished.current && text !== original) void correctSegment(meetingId, segment, text.trim());
    finished.current = true;
  });

  return (
    <TextArea
      ref={focusAtEnd}
      className="line-editor"
      aria-label={t.correct}
      value={text}
      onChange={(event) => setText(event.target.value)}
      onBlur={() => document.hasFocus() && onEdit(segment.id, false)}
      onKeyDown={(event) => {
        if (!isEnter(event) && !isEscape(event)) return;
        event.preventDefault();
        finished.current = isEscape(event);
        event.currentTarget.closest<HTMLElement>('.line')?.focus();
        onEdit(segment.id, false);
      }}
    />
  );
}

export const Line = memo(function Line(props: LineProps): ReactNode {
  const { meetingId, segment, speakers, startsTurn, editing, selected, onEdit } = props;
  const { id, speaker, startMs, text, edited } = segment;
  const t = useStrings().transcript;
  const tabIndex = selected ? 0 : -1;
  const clock = startMs === null ? null : formatClock(startMs);
  return (
    <>
      {startsTurn && speaker && (
        <button
          className={`line-speaker one-line ${speakerColour(speakers, speaker)}`}
          tabIndex={-1}
          onClick={() => openDialog({ kind: 'speaker', name: speaker })}
        >
          {speaker}
        </button>
      )}
      {clock && (
        <button
          className="line-time"
          tabIndex={tabIndex}
          aria-label={t.playFrom(clock)}
          onClick={() => playFrom(startMs)}
        >
          {clock}
        </button>
      )}
      {editing ? (
        <Editor {...props} />
      ) : (
        <>
          {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-element-interactions -- the button does the same */}
          <p className="line-text" dir="auto" onDoubleClick={() => onEdit(id, true)}>
            {text}
            {edited && <small> {t.edited}</small>}
          </p>
          <span className="line-actions">
            <IconButton
              icon={Pencil}
              label={t.correct}
              tabIndex={tabIndex}
              onClick={() => onEdit(id, true)}
            />
            <LineMenu meetingId={meetingId} segment={segment} speakers={speakers} tabIndex={tabIndex} />
          </span>
        </>
      )}
    </>
  );
});
