import type { ReactNode } from 'react';
import type { Preferences } from '../../shared/settings.ts';
import { setPreference } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import type { SettingsTab } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { ChoiceRow, SwitchRow, TextRow, type Choice } from './rows.tsx';
import { SETTINGS, type Entry, type SettingName } from './table.ts';

interface SettingProps<Name extends SettingName> {
  name: Name;
  choices?: Choice<Preferences[Name]>[];
  /** Takes the place of saving the choice. */
  onChoose?(value: Preferences[Name]): void;
}

/** The row of one setting, as the table describes it. */
export function Setting<Name extends SettingName>({ name, ...given }: SettingProps<Name>): ReactNode {
  const { key } = useStrings();
  const isDesktop = useIsDesktop();
  const value: Preferences[Name] = useApp((state) => state.settings[name]);
  const entry: Entry<Preferences[Name]> = SETTINGS[name];
  const [label, hint] = entry[key];
  const choices =
    given.choices ?? entry.choices?.map(([choice, en, zh]) => [choice, { en, zh }[key]] as const);
  const save = (changed: unknown): Promise<boolean> => setPreference({ [name]: changed });

  if (entry.desktopOnly && !isDesktop) return null;
  if (choices) return <ChoiceRow {...{ label, hint, value, choices }} onChoose={given.onChoose ?? save} />;
  if (typeof value === 'boolean') return <SwitchRow label={label} hint={hint} on={value} onChange={save} />;
  return <TextRow label={label} hint={hint} value={String(value)} onSave={save} />;
}

/** Every setting that the table gives to this page. */
export function SettingsOf({ tab }: { tab: SettingsTab }): ReactNode {
  return (Object.keys(SETTINGS) as SettingName[])
    .filter((name) => SETTINGS[name].tab === tab)
    .map((name) => <Setting key={name} name={name} />);
}
