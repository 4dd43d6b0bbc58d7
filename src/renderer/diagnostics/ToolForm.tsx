import { useState, type ReactNode } from 'react';
import type { Diagnostics } from '../../shared/ask.ts';
import { Button } from '../parts/Button.tsx';
import { splitList } from '../parts/draft.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';

/** As much of JSON Schema as the tools' inputs use. */
interface Field {
  type: string;
  format?: string;
  enum?: string[];
  description?: string;
  items?: Field;
}

function valueOf(text: string, { type, items }: Field): unknown {
  if (items) return splitList(text).map((part) => valueOf(part, items));
  return type === 'number' ? Number(text) : type === 'boolean' ? text === 'true' : text;
}

function Input({ name, field }: { name: string; field: Field }): ReactNode {
  const t = useStrings().diagnostics;
  const options = field.type === 'boolean' ? ['true', 'false'] : field.enum;
  if (!options) {
    const hint = field.items ? (field.items.enum?.join(', ') ?? t.commas) : field.description;
    return <input name={name} type={field.format === 'date' ? 'date' : 'text'} placeholder={hint} />;
  }
  return (
    <select name={name}>
      {['', ...options].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

/** A form made from a tool's input schema. */
export function ToolForm({ tool }: { tool: Diagnostics['tools'][number] }): ReactNode {
  const t = useStrings().diagnostics;
  const [result, setResult] = useState('');
  const fields = Object.entries(tool.form!.properties as Record<string, Field>);

  async function run(form: FormData): Promise<void> {
    const filled = fields
      .filter(([name]) => form.get(name))
      .map(([name, field]) => [name, valueOf(form.get(name) as string, field)]);
    setResult(
      JSON.stringify(
        await send('diagnostics.try', { tool: tool.name, input: Object.fromEntries(filled) }),
        null,
        2,
      ),
    );
  }

  return (
    <form
      className="tool-form"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(() => run(new FormData(event.currentTarget)));
      }}
    >
      <p className="hint">{tool.description}</p>
      {fields.map(([name, field]) => (
        <label key={name} className="field">
          {name}
          <Input name={name} field={field} />
        </label>
      ))}
      <p>
        <Button type="submit">{t.run}</Button>
      </p>
      {result && (
        <section aria-label={t.result} tabIndex={0}>
          <pre>{result}</pre>
        </section>
      )}
    </form>
  );
}
