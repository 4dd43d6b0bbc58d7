import { useEffect, useEffectEvent, useRef, useState, type ChangeEvent, type KeyboardEvent } from 'react';

const SAVE_AFTER_MS = 400;

/** Runs when the component or the whole page goes away, which can happen in the middle of typing. */
export function useOnLeave(onLeave: () => void): void {
  const latest = useEffectEvent(onLeave);
  useEffect(() => {
    const leave = (): void => latest();
    addEventListener('beforeunload', leave);
    return () => {
      removeEventListener('beforeunload', leave);
      leave();
    };
  }, []);
}

interface DraftOptions {
  /** Gets the text from before, when the user leaves a field that they changed. */
  onEdited?(before: string): void;
  /** False where half of a value must never be used, as with a server's address. */
  whileTyping?: boolean;
}

interface DraftProps {
  value: string;
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void;
  onBlur(): void;
}

/**
 * Props for a field that saves itself: after a pause in typing, on leaving it and when it or the page goes away.
 * While the user types, changes from the core do not replace the text.
 */
export function useDraft(
  stored: string,
  save: (text: string) => Promise<boolean>,
  { onEdited, whileTyping = true }: DraftOptions = {},
): DraftProps {
  const [draft, setDraft] = useState<{ text: string; before: string } | null>(null);
  const unsaved = useRef<string | null>(null);

  async function flush(): Promise<boolean> {
    const text = unsaved.current;
    unsaved.current = null;
    if (text === null || (await save(text))) return true;
    unsaved.current ??= text;
    return false;
  }
  const flushLater = useEffectEvent(() => void flush());

  useEffect(() => {
    if (!whileTyping) return;
    const timer = setTimeout(() => flushLater(), SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [draft, whileTyping]);
  useOnLeave(() => void flush());

  return {
    value: draft?.text ?? stored,
    onChange: ({ target: { value: text } }) => {
      unsaved.current = text;
      setDraft({ text, before: draft?.before ?? stored });
    },
    onBlur: () => {
      if (!draft) return;
      if (draft.text !== draft.before) onEdited?.(draft.before);
      void flush().then((saved) => saved && setDraft((now) => (now === draft ? null : now)));
    },
  };
}

/** Enter also confirms a word in an input method, and that one is not for us. */
export const isEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;

export const isEscape = (event: KeyboardEvent): boolean =>
  event.key === 'Escape' && !event.nativeEvent.isComposing;

/** A ref for a field that appears because the user asked to type. */
export function focusAtEnd(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}

export const splitList = (text: string): string[] => [
  ...new Set(
    text
      .split(/[,，、]/)
      .map((part) => part.trim())
      .filter(Boolean),
  ),
];
