import type { ReactNode } from 'react';
import { setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { useTemplates } from '../state/templates.ts';
import { useStrings } from '../strings/index.ts';
import { ChoiceRow, FlagRow, Group, TextRow } from './rows.tsx';

export function MyNameRow(): ReactNode {
  const t = useStrings().settings;
  const myName = useApp((state) => state.settings.myName);
  return (
    <TextRow
      label={t.myName}
      hint={t.myNameHint}
      value={myName}
      onSave={(text) => setPreference({ myName: text })}
    />
  );
}

export function GeneralSettings(): ReactNode {
  const { settings: t, key } = useStrings();
  const { kind, version } = useApp((state) => state.host);
  const templates = useTemplates();
  return (
    <>
      <Group>
        <MyNameRow />
        <ChoiceRow
          name="template"
          label={t.template}
          hint={t.templateHint}
          choices={templates.map(({ id, name }) => [id, name[key]])}
        />
      </Group>
      <Group>
        <ChoiceRow
          name="interfaceLanguage"
          label={t.interfaceLanguage}
          choices={[
            ['system', t.likeSystem],
            ['en', 'English'],
            ['zh-CN', '简体中文'],
          ]}
        />
        <ChoiceRow
          name="theme"
          label={t.theme}
          choices={[
            ['system', t.likeSystem],
            ['light', t.light],
            ['dark', t.dark],
          ]}
        />
        {kind === 'desktop' && (
          <FlagRow name="startAtLogin" label={t.startAtLogin} hint={t.startAtLoginHint} />
        )}
      </Group>
      <p className="hint about">{t.about(version)}</p>
    </>
  );
}
