import { Copy, Share } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { ExportFormat } from '../../shared/contract.ts';
import { ShrinkingButton } from '../parts/Button.tsx';
import { Menu, MenuCheck, MenuItem, MenuSeparator } from '../parts/Menu.tsx';
import { useIsDesktop } from '../state/app.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { copyMeeting, saveMeeting } from './share.ts';

const DOCUMENTS = ['md', 'docx', 'pdf', 'html'] as const;
const DATA = ['srt', 'vtt', 'csv', 'json'] as const;

const useWithTranscript = create(() => false);

export function ShareMenus({ meetingId }: { meetingId: string }): ReactNode {
  const t = useStrings();
  const isDesktop = useIsDesktop();
  const transcript = useWithTranscript();

  const formatItem = (format: ExportFormat): ReactNode =>
    (isDesktop || format !== 'pdf') && (
      <MenuItem
        key={format}
        label={t.share.formats[format]}
        hint={`.${format}`}
        onSelect={() => void attempt(() => saveMeeting(meetingId, transcript, format))}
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
      <Menu trigger={<ShrinkingButton look="quiet" icon={Copy} label={t.common.copy} />}>
        {transcriptChoice}
        <MenuSeparator />
        <MenuItem
          label={t.share.richText}
          onSelect={() => void attempt(() => copyMeeting(meetingId, transcript, true))}
        />
        <MenuItem
          label={t.share.formats.md}
          onSelect={() => void attempt(() => copyMeeting(meetingId, transcript, false))}
        />
      </Menu>
      <Menu trigger={<ShrinkingButton look="quiet" icon={Share} label={t.share.export} />}>
        {transcriptChoice}
        <MenuSeparator />
        {DOCUMENTS.map(formatItem)}
        <MenuSeparator />
        {DATA.map(formatItem)}
      </Menu>
    </>
  );
}
