import { currentLanguage } from '../strings/index.ts';
import { useApp } from './app.ts';

/** Keeps a document's theme and language in step with the settings and the system. */
export function followAppearance({ documentElement: root }: Document): () => void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

  function apply(): void {
    const theme = useApp.getState().settings?.theme ?? 'system';
    root.dataset.theme = theme === 'system' ? (systemIsDark.matches ? 'dark' : 'light') : theme;
    root.lang = currentLanguage();
  }

  systemIsDark.addEventListener('change', apply);
  const unsubscribe = useApp.subscribe((state, before) => state.settings !== before.settings && apply());
  apply();
  return () => {
    systemIsDark.removeEventListener('change', apply);
    unsubscribe();
  };
}
