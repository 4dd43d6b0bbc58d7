import { Copy, Share } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { ExportFormat } from '../../shared/contract.ts';
import { Button } from '../parts/Button.tsx';
import { Menu, MenuCheck, MenuItem, MenuSeparator } from '../parts/Menu.tsx';
import { copy } from '../state/actions.ts';
import { useIsDesktop } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt, showToast } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';

const DOCUMENTS = ['md', 'docx', 'pdf', 'html'] as const;
const DATA = ['srt', 'vtt', 'csv', 'json'] as const;
const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

const useWithTranscript = create(() => false);

function download(fileName: string, content: string | Uint8Array): void {
  // A typeless download would get ".txt" added to its name.
  const href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN_MS);
}

export function ShareMenus({ meetingId }: { meetingId: string }): ReactNode {
  const t = useStrings();
  const isDesktop = useIsDesktop();
  const transcript = useWithTranscript();

  async function asText(format: 'md' | 'html'): Promise<string> {
    const { content } = await send('files.export', { meetingId, format, transcript });
    return typeof content === 'string' ? content : new TextDecoder().decode(content);
  }

  async function save(format: ExportFormat): Promise<void> {
    if (isDesktop || format === 'pdf') {
      if (await send('host.saveExport', { meetingId, format, transcript }))
        showToast({ text: t.share.saved });
    } else {
      const { fileName, content } = await send('files.export', { meetingId, format, transcript });
      download(fileName, content);
    }
  }

  const formatItem = (format: ExportFormat): ReactNode =>
    (isDesktop || format !== 'pdf') && (
      <MenuItem
        key={format}
        label={t.share.formats[format]}
        hint={`.${format}`}
        onSelect={() => void attempt(() => save(format))}
      />
    );
  const transcriptChoice = (
    <MenuCheck
      label={t.share.withTranscript}
      isOption
      checked={transcript}
      onChange={(checked) => useWithTranscript.setState(checked)}
    />
  );

  return (
    <>
      <Menu
        trigger={
          <Button look="quiet" icon={Copy}>
            {t.common.copy}
          </Button>
        }
      >
        {transcriptChoice}
        <MenuSeparator />
        <MenuItem
          label={t.share.richText}
          onSelect={() => void attempt(async () => copy(await asText('md'), await asText('html')))}
        />
        <MenuItem
          label={t.share.formats.md}
          onSelect={() => void attempt(async () => copy(await asText('md')))}
        />
      </Menu>
      <Menu
        trigger={
          <Button look="quiet" icon={Share}>
            {t.share.export}
          </Button>
        }
      >
        {transcriptChoice}
        <MenuSeparator />
        {DOCUMENTS.map(formatItem)}
        <MenuSeparator />
        {DATA.map(formatItem)}
      </Menu>
    </>
  );
}
