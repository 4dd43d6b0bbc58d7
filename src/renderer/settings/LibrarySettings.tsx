import { useState, type ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { FormDialog } from '../parts/FormDialog.tsx';
import { act, setPreference } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { Group, Row } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

const RETENTION_DAYS = [365, 90, 30, 7];

function Retention(): ReactNode {
  const t = useStrings().settings;
  const kept = useApp((state) => state.settings.audioRetentionDays);
  const hasAudio = useApp((state) => state.meetings.some((meeting) => meeting.hasAudio));
  const [unconfirmed, setUnconfirmed] = useState<number | null>(null);
  const keepFor = (days: number | null): void => void setPreference({ audioRetentionDays: days });

  return (
    <Group title={t.audio}>
      <Setting
        name="audioRetentionDays"
        choices={[
          [null, t.keepAlways],
          ...RETENTION_DAYS.map((days) => [days, t.keepDays(days)] as const),
          [0, t.keepUntilDone],
        ]}
        onChoose={(days) =>
          hasAudio && (days ?? Infinity) < (kept ?? Infinity) ? setUnconfirmed(days) : keepFor(days)
        }
      />
      <SettingsOf tab="library" />
      {unconfirmed !== null && (
        <FormDialog
          title={t.deleteAudioQuestion}
          action={t.deleteAudio}
          look="danger"
          onSubmit={() => keepFor(unconfirmed)}
          onClose={() => setUnconfirmed(null)}
        >
          <p className="hint">{t.deleteAudioDetail(unconfirmed)}</p>
        </FormDialog>
      )}
    </Group>
  );
}

export function LibrarySettings(): ReactNode {
  const t = useStrings().settings;
  const isDesktop = useIsDesktop();
  const folder = useApp((state) => state.settings.exportFolder);
  return (
    <>
      <Group title={t.exportFolder} hint={t.exportFolderHint}>
        <Row label={folder ?? t.noFolder} hint={isDesktop ? undefined : t.exportFolderInBrowser}>
          {isDesktop && folder && (
            <Button look="quiet" onClick={() => void act('host.pickExportFolder', { clear: true })}>
              {t.turnOff}
            </Button>
          )}
          {isDesktop && (
            <Button onClick={() => void act('host.pickExportFolder', { clear: false })}>
              {t.chooseFolder}
            </Button>
          )}
        </Row>
      </Group>
      <Retention />
    </>
  );
}
