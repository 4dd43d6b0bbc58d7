import { useId, type ReactNode } from 'react';
import { isEnter, useDraft } from '../parts/draft.ts';

interface Described {
  label: string;
  hint?: ReactNode;
}

export function Group({
  title,
  hint,
  children,
}: {
  title?: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="group">
      {title && <h2>{title}</h2>}
      {hint && <p className="hint">{hint}</p>}
      <div className="card">{children}</div>
    </div>
  );
}

type Labelled = { 'aria-labelledby': string; 'aria-describedby': string };

/** Words on the left, controls on the right. A function as the child gets the attributes that name it. */
export function Row(
  props: Described & { children?: ReactNode | ((labelled: Labelled) => ReactNode) },
): ReactNode {
  const { label, hint, children } = props;
  const id = useId();
  return (
    <div className="setting">
      <div className="setting-words">
        <span id={id}>{label}</span>
        <small id={`${id}-hint`}>{hint}</small>
      </div>
      {typeof children === 'function'
        ? children({ 'aria-labelledby': id, 'aria-describedby': `${id}-hint` })
        : children}
    </div>
  );
}

export function SwitchRow({
  on,
  onChange,
  ...words
}: Described & { on: boolean; onChange(on: boolean): void }): ReactNode {
  return (
    <Row {...words}>
      {(labelled) => (
        <button
          className="switch"
          role="switch"
          aria-checked={on}
          onClick={() => onChange(!on)}
          {...labelled}
        />
      )}
    </Row>
  );
}

export type Choice<Value> = readonly [value: Value, label: string];

export function ChoiceRow<Value>(
  props: Described & { value: Value; choices: Choice<Value>[]; onChoose(value: Value): void },
): ReactNode {
  const { value, choices, onChoose, ...words } = props;
  // settings.json can hold a value that the list does not offer.
  const all = choices.some(([choice]) => choice === value)
    ? choices
    : [...choices, [value, String(value)] as const];
  return (
    <Row {...words}>
      {(labelled) => (
        <select
          value={String(value)}
          onChange={(event) => onChoose(all[event.target.selectedIndex]![0])}
          {...labelled}
        >
          {all.map(([choice, label]) => (
            <option key={String(choice)} value={String(choice)}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Row>
  );
}

export function TextRow(
  props: Described & { value: string; list?: string; onSave(text: string): Promise<boolean> },
): ReactNode {
  const { value, list, onSave, ...words } = props;
  const draft = useDraft(value, (text) => onSave(text.trim()), { whileTyping: false });
  return (
    <Row {...words}>
      {(labelled) => (
        <input
          list={list}
          maxLength={200}
          spellCheck={false}
          onKeyDown={(event) => isEnter(event) && draft.onBlur()}
          {...draft}
          {...labelled}
        />
      )}
    </Row>
  );
}
