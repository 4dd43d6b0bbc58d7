import type { ReactNode } from 'react';
import { SPOKEN_LANGUAGES } from '../../shared/spoken-languages.ts';
import { languageName } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { Glossary } from './Glossary.tsx';
import { ChoiceRow, Group } from './rows.tsx';

export function LanguageSettings(): ReactNode {
  const t = useStrings().settings;
  const named = <Code extends string>(code: Code): [Code, string] => [code, languageName(code)];
  const others = SPOKEN_LANGUAGES.filter((code) => code !== 'en' && code !== 'zh')
    .map(named)
    .sort((a, b) => a[1].localeCompare(b[1], document.documentElement.lang));
  return (
    <>
      <Group>
        <ChoiceRow
          name="spokenLanguage"
          label={t.spokenLanguage}
          choices={[['auto', t.detect], named('en'), named('zh'), ...others]}
        />
        <ChoiceRow
          name="notesLanguage"
          label={t.notesLanguage}
          hint={t.notesLanguageHint}
          choices={[['spoken', t.asSpoken], named('en'), named('zh')]}
        />
        <ChoiceRow
          name="chineseScript"
          label={t.chineseScript}
          choices={[
            ['simplified', t.simplified],
            ['traditional', t.traditional],
          ]}
        />
      </Group>
      <Glossary />
    </>
  );
}
