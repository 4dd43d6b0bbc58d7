import { useState, type ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { act, setPreference } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { Group, Row } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

const RETENTION_DAYS = [365, 90, 30, 7];

function Retention(): ReactNode {
  const { settings: t, common } = useStrings();
  const kept = useApp((state) => state.settings.audioRetentionDays);
  const hasAudio = useApp((state) => state.meetings.some((meeting) => meeting.hasAudio));
  const [unconfirmed, setUnconfirmed] = useState<number | null>(null);
  const close = (): void => setUnconfirmed(null);

  function keepFor(days: number | null): void {
    close();
    void setPreference({ audioRetentionDays: days });
  }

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
        <Dialog label={t.deleteAudioQuestion} onClose={close}>
          <div className="dialog-form">
            <h2>{t.deleteAudioQuestion}</h2>
            <p className="hint">{t.deleteAudioDetail(unconfirmed)}</p>
            <div className="row end">
              <Button onClick={close}>{common.cancel}</Button>
              <Button look="danger" onClick={() => keepFor(unconfirmed)}>
                {t.deleteAudio}
              </Button>
            </div>
          </div>
        </Dialog>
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
