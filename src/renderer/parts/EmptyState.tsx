import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  hint: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, hint, children }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{hint}</p>
      {children && <div className="row">{children}</div>}
    </div>
  );
}
