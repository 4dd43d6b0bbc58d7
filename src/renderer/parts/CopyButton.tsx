import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import { copy } from '../state/actions.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { IconButton } from './Button.tsx';

export function CopyButton({ text }: { text: string }): ReactNode {
  const t = useStrings().common;
  return <IconButton icon={Copy} label={t.copy} onClick={() => void attempt(() => copy(text))} />;
}
