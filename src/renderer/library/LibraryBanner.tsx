import { DatabaseBackup } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import type { LibraryHealth } from '../../shared/storage.ts';
import { Banner } from '../parts/Banner.tsx';
import { act } from '../state/actions.ts';
import { listen, send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';

/** Says that the library is damaged, or what a repair brought back. */
export function LibraryBanner(): ReactNode {
  const t = useStrings().storage;
  const [health, setHealth] = useState<LibraryHealth>();
  useEffect(() => {
    void attempt(async () => setHealth(await send('library.health', {})));
    return listen('library.changed', setHealth);
  }, []);

  if (health?.isDamaged) return <Banner icon={DatabaseBackup} tone="danger" text={t.damaged} />;
  const repair = health?.repairs.findLast(({ isSeen }) => !isSeen);
  if (!repair) return null;
  const dismiss = (): void => void act('library.dismissRepairs', {});
  return <Banner icon={DatabaseBackup} text={t.repaired(repair)} onDismiss={dismiss} />;
}
