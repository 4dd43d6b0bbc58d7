import { currentLanguage } from '../strings/index.ts';
import { useApp } from './app.ts';

/** Keeps the document's theme and language in step with the settings and the system. */
export function followAppearance(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const root = document.documentElement;

  function apply(): void {
    const theme = useApp.getState().settings?.theme ?? 'system';
    root.dataset.theme = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
    root.lang = currentLanguage();
  }

  systemIsDark.addEventListener('change', apply);
  useApp.subscribe((state, before) => state.settings !== before.settings && apply());
  apply();
}
