import type { ReactNode } from 'react';

interface NameChoicesProps {
  label: string;
  names: string[];
  chosen: string;
  onChoose(name: string): void;
}

/** Fills a name field with one click. A datalist would offer only the names that match what the field holds. */
export function NameChoices({ label, names, chosen, onChoose }: NameChoicesProps): ReactNode {
  if (names.length === 0) return null;
  return (
    <fieldset className="name-choices">
      <legend>{label}</legend>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          className="chip"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          <span className="one-line">{name}</span>
        </button>
      ))}
    </fieldset>
  );
}
