import { Pencil, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { withTerm } from '../../shared/glossary.ts';
import type { GlossaryEntry } from '../../shared/settings.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { splitList } from '../parts/draft.ts';
import { setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { useStrings } from '../strings/index.ts';
import { Group, Row } from './rows.tsx';

const BLANK = { term: '', aliases: '', replaces: '' };

export function Glossary(): ReactNode {
  const t = useStrings();
  const glossary = useApp((state) => state.settings.glossary);
  const [form, setForm] = useState(BLANK);
  const termField = useRef<HTMLInputElement>(null);
  const without = (unwanted: string): GlossaryEntry[] => glossary.filter(({ term }) => term !== unwanted);

  async function save(): Promise<void> {
    const entry = { term: form.term.trim(), aliases: splitList(form.aliases) };
    if (await setPreference({ glossary: withTerm(without(form.replaces), entry) })) setForm(BLANK);
    termField.current?.focus();
  }

  function edit({ term, aliases }: GlossaryEntry): void {
    setForm({ term, aliases: aliases.join(', '), replaces: term });
    termField.current?.focus();
  }

  return (
    <Group title={t.glossary.name} hint={t.glossary.hint}>
      <form
        className="setting glossary-form"
        onSubmit={(event) => {
          event.preventDefault();
          void save();
        }}
      >
        <input
          ref={termField}
          aria-label={t.glossary.term}
          placeholder={t.glossary.term}
          maxLength={100}
          value={form.term}
          onChange={(event) => setForm({ ...form, term: event.target.value })}
        />
        <input
          aria-label={t.glossary.aliases}
          placeholder={t.glossary.aliases}
          value={form.aliases}
          onChange={(event) => setForm({ ...form, aliases: event.target.value })}
        />
        <Button type="submit" disabled={!form.term.trim()}>
          {form.replaces ? t.common.save : t.glossary.add}
        </Button>
      </form>
      {glossary.toReversed().map((entry) => (
        <Row key={entry.term} label={entry.term} hint={entry.aliases.join(', ')}>
          <IconButton icon={Pencil} label={`${t.common.edit} ${entry.term}`} onClick={() => edit(entry)} />
          <IconButton
            icon={X}
            label={`${t.common.remove} ${entry.term}`}
            onClick={() => void setPreference({ glossary: without(entry.term) })}
          />
        </Row>
      ))}
    </Group>
  );
}
