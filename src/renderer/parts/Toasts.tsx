import { CircleAlert, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { dismiss, useToasts } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { Button, IconButton } from './Button.tsx';
import { ProblemText } from './ProblemText.tsx';

/** `onlyNew` leaves out those that were there before it appeared. */
export function Toasts({ onlyNew }: { onlyNew?: boolean }): ReactNode {
  const t = useStrings();
  const all = useToasts((state) => state.toasts);
  const [older] = useState(onlyNew ? all : []);
  const toasts = all.filter((toast) => !older.includes(toast));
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
