import { useEffect, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { SUMMARY_WINDOW } from '../../shared/summary-window.ts';
import { useOnLeave } from '../parts/draft.ts';
import { Toasts } from '../parts/Toasts.tsx';
import { followAppearance } from '../state/appearance.ts';
import { listen, send } from '../state/core.ts';
import { showToast } from '../state/toasts.ts';
import { strings } from '../strings/index.ts';
import { SummaryPanel } from './SummaryPanel.tsx';

function openBlankWindow(): Window | null {
  const opened = window.open(SUMMARY_WINDOW.url, SUMMARY_WINDOW.frameName);
  if (!opened) return null;
  opened.document.title = 'Jiyao';
  // A blank document cannot resolve the relative address that a plain copy would have.
  for (const { ownerNode, href } of document.styleSheets)
    opened.document.head.append(Object.assign(ownerNode!.cloneNode(true), { href }));
  opened.addEventListener('keydown', ({ key }) => key === 'Escape' && opened.close());
  return opened;
}

/** The page lacks the focus that writing to the clipboard needs, and the blank window lacks the permission. */
async function copy(text: string): Promise<void> {
  await send('host.copy', { text });
  showToast({ text: strings().common.copied });
}

function Contents({ opened }: { opened: Window }): ReactNode {
  useEffect(() => followAppearance(opened.document), [opened]);
  useOnLeave(() => opened.close());
  return (
    <main className="summary-window">
      <SummaryPanel onCopy={copy} onClose={() => opened.close()} />
      <Toasts onlyNew />
    </main>
  );
}

/** The small window that the shortcut opens. This page draws it: a page of its own takes three times as long to appear. */
export function SummaryWindow(): ReactNode {
  const [opened, setOpened] = useState<Window | null>(null);
  useEffect(
    () => listen('host.summaryWindow', ({ isOpen }) => setOpened(isOpen ? openBlankWindow() : null)),
    [],
  );
  return opened && createPortal(<Contents opened={opened} />, opened.document.body);
}
