import { CalendarDays, Check, CircleHelp, Pencil, Trash2, UserRound } from 'lucide-react';
import { memo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { Item } from '../../../shared/item.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import { Button, IconButton } from '../../parts/Button.tsx';
import { act } from '../../state/actions.ts';
import { formatDate, formatPercent } from '../../strings/formats.ts';
import { useStrings } from '../../strings/index.ts';
import { changeItem, deleteItem } from '../edits.ts';
import { goTo } from '../player.ts';
import { ItemForm } from './ItemForm.tsx';
import { QuoteButton } from './QuoteButton.tsx';

function Facts({ item, doubtful }: { item: Item; doubtful: boolean }): ReactNode {
  const t = useStrings().item;
  return (
    <span className="item-facts">
      {item.owner && (
        <span className="chip">
          <UserRound aria-label={t.owner} />
          <span className="one-line">{item.owner}</span>
        </span>
      )}
      {item.due && (
        <span className="chip">
          <CalendarDays aria-label={t.due} />
          {formatDate(item.due)}
        </span>
      )}
      {item.modules.map((name) => (
        <span key={name} className="chip outlined" title={t.modules}>
          <span className="one-line">{name}</span>
        </span>
      ))}
      {doubtful && (
        <span className="chip warning">
          <CircleHelp />
          {t.doubtful}
        </span>
      )}
    </span>
  );
}

function Evidence({ item }: { item: Item }): ReactNode {
  const t = useStrings().item;
  const making = [
    t.origins[item.origin],
    item.origin !== 'user' && t.confidence(formatPercent(item.confidence)),
    item.origin !== 'user' && item.edited && t.edited,
  ];
  return (
    <>
      {item.quotes.map((quote) => (
        <QuoteButton key={quote.segmentId} quote={quote} />
      ))}
      {item.history.map(({ text, owner, due }, index) => (
        <p key={index} className="item-history">
          {t.replaced} <s>{[text, owner, due && formatDate(due)].filter(Boolean).join(' · ')}</s>
        </p>
      ))}
      <small className="item-making">{making.filter(Boolean).join(' · ')}</small>
    </>
  );
}

interface ItemRowProps {
  meetingId: string;
  item: Item;
  speakers: string[];
}

export const ItemRow = memo(function ItemRow({ meetingId, item, speakers }: ItemRowProps): ReactNode {
  const t = useStrings();
  const [mode, setMode] = useState<'closed' | 'open' | 'editing'>('closed');
  const opener = useRef<HTMLButtonElement>(null);
  const doubtful = item.confidence < DOUBTFUL_BELOW && !item.edited;

  function toggle(): void {
    if (mode === 'closed' && item.quotes[0]) goTo(item.quotes[0]);
    setMode(mode === 'closed' ? 'open' : 'closed');
  }

  return (
    <li
      className={`item kind-${item.kind} ${mode}`}
      data-doubtful={doubtful || undefined}
      data-done={item.done || undefined}
    >
      {item.kind === 'todo' ? (
        <input
          type="checkbox"
          aria-label={t.item.done(item.text)}
          checked={item.done}
          onChange={(event) => void changeItem(meetingId, item, { done: event.target.checked })}
        />
      ) : (
        <span className="item-bullet" />
      )}
      <div className="item-body">
        <button ref={opener} className="item-line" aria-expanded={mode !== 'closed'} onClick={toggle}>
          <span className="item-text">{item.text}</span> <Facts item={item} doubtful={doubtful} />
        </button>
        {item.acceptanceCriteria.length > 0 && mode !== 'editing' && (
          <ul className="criteria" aria-label={t.item.criteria}>
            {item.acceptanceCriteria.map((criterion, index) => (
              <li key={index}>{criterion}</li>
            ))}
          </ul>
        )}
        {mode === 'open' && (
          <div className="item-details">
            <Evidence item={item} />
            {doubtful && (
              <Button
                look="quiet"
                icon={Check}
                onClick={() => void act('items.update', { meetingId, itemId: item.id, change: {} })}
              >
                {t.item.confirm}
              </Button>
            )}
            <Button look="quiet" icon={Pencil} onClick={() => setMode('editing')}>
              {t.common.edit}
            </Button>
            <Button look="quiet" icon={Trash2} onClick={() => void deleteItem(meetingId, item.id)}>
              {t.common.delete}
            </Button>
          </div>
        )}
        {mode === 'editing' && (
          <ItemForm
            content={item}
            speakers={speakers}
            onSave={(content) => changeItem(meetingId, item, content)}
            onClose={() => {
              flushSync(() => setMode('closed'));
              opener.current?.focus();
            }}
          />
        )}
      </div>
      {/* Opening an item plays it, which a correction does not need. */}
      {mode === 'closed' && (
        <IconButton icon={Pencil} label={t.item.edit} onClick={() => setMode('editing')} />
      )}
    </li>
  );
});
