import type { ReactNode } from 'react';
import { useApp } from '../state/app.ts';
import { useTemplates } from '../state/templates.ts';
import { useStrings } from '../strings/index.ts';
import { Group } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

export function GeneralSettings(): ReactNode {
  const { settings: t, key } = useStrings();
  const version = useApp((state) => state.host.version);
  const templates = useTemplates();
  return (
    <>
      <Group>
        <Setting name="myName" />
        <Setting name="template" choices={templates.map(({ id, name }) => [id, name[key]])} />
      </Group>
      <Group>
        <SettingsOf tab="general" />
      </Group>
      <p className="hint about">{t.about(version)}</p>
    </>
  );
}
