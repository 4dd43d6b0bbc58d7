import type { ReactNode } from 'react';
import { useStrings } from '../strings/index.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';

interface FormDialogProps {
  title: string;
  /** The main button's label. */
  action: string;
  look?: 'primary' | 'danger';
  disabled?: boolean;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** A question with Cancel and one other answer. Either closes it. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, action, look = 'primary', disabled, onSubmit, onClose, children } = props;
  const t = useStrings().common;
  return (
    <Dialog label={title} onClose={onClose}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          onClose();
          onSubmit();
        }}
      >
        <h2>{title}</h2>
        {children}
        <div className="row end">
          <Button onClick={onClose}>{t.cancel}</Button>
          <Button look={look} type="submit" disabled={disabled}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
