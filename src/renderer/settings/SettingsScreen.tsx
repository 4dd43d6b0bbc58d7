import './settings.css';
import type { ReactNode } from 'react';
import { SETTINGS_TABS, showSettings, type SettingsTab } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { GeneralSettings } from './GeneralSettings.tsx';
import { LanguageSettings } from './LanguageSettings.tsx';
import { LibrarySettings } from './LibrarySettings.tsx';
import { ModelSettings } from './ModelSettings.tsx';
import { RecordingSettings } from './RecordingSettings.tsx';
import { ShortcutSettings } from './ShortcutSettings.tsx';

const PAGES: Record<SettingsTab, () => ReactNode> = {
  general: GeneralSettings,
  recording: RecordingSettings,
  models: ModelSettings,
  language: LanguageSettings,
  shortcuts: ShortcutSettings,
  library: LibrarySettings,
};

export function SettingsScreen({ tab }: { tab: SettingsTab }): ReactNode {
  const t = useStrings().settings;
  const Page = PAGES[tab];
  return (
    <div className="screen">
      <div className="page">
        <h1 className="page-title">{t.name}</h1>
        <nav className="tabs" aria-label={t.name}>
          {SETTINGS_TABS.map((name) => (
            <button key={name} aria-current={name === tab && 'page'} onClick={() => showSettings(name)}>
              {t.tabs[name]}
            </button>
          ))}
        </nav>
        <Page />
      </div>
    </div>
  );
}
