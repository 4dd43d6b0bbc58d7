import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismiss, useToasts } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { Button, IconButton } from './Button.tsx';
import { ProblemText } from './ProblemText.tsx';

export function Toasts(): ReactNode {
  const t = useStrings();
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((toast) => (
        <div key={toast.text} className="toast" role={toast.isError ? 'alert' : undefined}>
          {toast.isError && <CircleAlert className="danger-text" />}
          <p>{toast.problem ? <ProblemText problem={toast.problem} /> : toast.text}</p>
          {toast.action && (
            <Button
              onClick={() => {
                dismiss(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          {(toast.isError || toast.action) && (
            <IconButton icon={X} label={t.common.dismiss} onClick={() => dismiss(toast)} />
          )}
        </div>
      ))}
    </div>
  );
}
