import type { ReactNode } from 'react';
import { formatClock } from '../../../shared/clock.ts';
import type { Quote } from '../../../shared/item.ts';
import { goTo } from '../player.ts';

export function QuoteButton({ quote }: { quote: Quote }): ReactNode {
  const { speaker, startMs, text } = quote;
  return (
    <button type="button" className="quote" onClick={() => goTo(quote)}>
      <small>{[speaker, startMs !== null && formatClock(startMs)].filter(Boolean).join(' · ')}</small>
      <span>{text}</span>
    </button>
  );
}
