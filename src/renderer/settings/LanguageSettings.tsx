import type { ReactNode } from 'react';
import { SPOKEN_LANGUAGES } from '../../shared/spoken-languages.ts';
import { languageName } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { Glossary } from './Glossary.tsx';
import { Group } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

export function LanguageSettings(): ReactNode {
  const t = useStrings().settings;
  const named = (code: string): [string, string] => [code, languageName(code)];
  const others = SPOKEN_LANGUAGES.filter((code) => code !== 'en' && code !== 'zh')
    .map(named)
    .sort((a, b) => a[1].localeCompare(b[1], document.documentElement.lang));
  return (
    <>
      <Group>
        <Setting name="spokenLanguage" choices={[['auto', t.detect], named('en'), named('zh'), ...others]} />
        <SettingsOf tab="language" />
      </Group>
      <Glossary />
    </>
  );
}
