import { X, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStrings } from '../strings/index.ts';
import { IconButton } from './Button.tsx';

interface BannerProps {
  icon: LucideIcon;
  text: ReactNode;
  tone?: 'info' | 'warning' | 'danger';
  onDismiss?(): void;
  children?: ReactNode;
}

export function Banner({ icon: Icon, text, tone = 'warning', onDismiss, children }: BannerProps): ReactNode {
  const t = useStrings();
  return (
    <div className={`banner ${tone}`} role={tone === 'info' ? 'status' : 'alert'}>
      <Icon />
      <p>{text}</p>
      {children}
      {onDismiss && <IconButton icon={X} label={t.common.dismiss} onClick={onDismiss} />}
    </div>
  );
}
