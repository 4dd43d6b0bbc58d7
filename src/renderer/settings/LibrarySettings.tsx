import type { ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { act } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { ChoiceRow, Group, Row } from './rows.tsx';

const RETENTION_DAYS = [365, 90, 30, 7];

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
      <Group title={t.audio}>
        <ChoiceRow
          name="audioRetentionDays"
          label={t.retention}
          hint={t.retentionHint}
          choices={[
            [null, t.keepAlways],
            ...RETENTION_DAYS.map((days) => [days, t.keepDays(days)] as const),
            [0, t.keepUntilDone],
          ]}
        />
      </Group>
    </>
  );
}
