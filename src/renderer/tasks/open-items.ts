import { useEffect, useState } from 'react';
import type { FoundItem } from '../../shared/ask.ts';
import { listen, send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';

const SETTLE_MS = 200;
const CHANGES = ['item.changed', 'item.removed', 'meeting.removed', 'meeting.reloaded'] as const;

/**
 * The open todos of the library, or what a meeting's series left open. Null while they load.
 * A ticked one stays in place until the screen is left, so that it can be unticked.
 */
export function useOpenItems(series?: { meetingId: string; key: string }): FoundItem[] | null {
  const [items, setItems] = useState<FoundItem[] | null>(null);
  const { meetingId, key } = series ?? {};

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout>;
    const load = (): void =>
      void attempt(async () => {
        const open = await (meetingId ? send('series.open', { meetingId }) : send('tasks.list', {}));
        const ids = new Set(open.map(({ id }) => id));
        setItems((shown) => [...open, ...(shown ?? []).filter(({ id, done }) => done && !ids.has(id))]);
      });
    const loadSoon = (): void => {
      clearTimeout(timer);
      timer = setTimeout(load, SETTLE_MS);
    };
    const stops = [
      // A meeting's own new items are not from earlier ones.
      ...CHANGES.map((name) => listen(name, (change) => change.meetingId !== meetingId && loadSoon())),
      listen('item.changed', ({ item }) =>
        setItems(
          (shown) =>
            shown?.map((other) => (other.id === item.id ? { ...other, done: item.done } : other)) ?? null,
        ),
      ),
    ];
    load();
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [meetingId, key]);

  return items?.toSorted((a, b) => (a.due ?? '9').localeCompare(b.due ?? '9') || a.id - b.id) ?? null;
}
