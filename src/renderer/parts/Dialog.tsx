import { useLayoutEffect, useRef, type ReactNode } from 'react';

interface DialogProps {
  label: string;
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is rendered. The browser traps the focus and handles Escape. */
export function Dialog({ label, onClose, children }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    // Closing before removal gives the focus back to what had it.
    return () => element.close();
  }, []);
  return (
    <dialog ref={dialog} className="dialog" aria-label={label} onClose={onClose}>
      {children}
    </dialog>
  );
}
