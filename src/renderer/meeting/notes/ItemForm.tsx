import { useState, type KeyboardEvent, type ReactNode } from 'react';
import TextArea from 'react-textarea-autosize';
import type { ItemContent, ItemKind } from '../../../shared/item.ts';
import { Button } from '../../parts/Button.tsx';
import { focusAtEnd, isEnter, isEscape, splitList } from '../../parts/draft.ts';
import { useStrings } from '../../strings/index.ts';
import { NameChoices } from '../NameChoices.tsx';

export const KINDS = ['decision', 'todo', 'requirement', 'risk', 'question'] as const satisfies ItemKind[];

export const NEW_ITEM: ItemContent = {
  kind: 'todo',
  text: '',
  owner: null,
  due: null,
  acceptanceCriteria: [],
  modules: [],
  done: false,
};

export const LONGEST_TEXT = 5000;

const bringIntoView = (form: HTMLElement | null): void => void form?.scrollIntoView({ block: 'nearest' });

interface ItemFormProps {
  content: ItemContent;
  speakers: string[];
  onSave(content: ItemContent): Promise<boolean>;
  onClose(): void;
}

export function ItemForm({ content, speakers, onSave, onClose }: ItemFormProps): ReactNode {
  const t = useStrings();
  const [saving, setSaving] = useState(false);
  const [fields, setFields] = useState({
    kind: content.kind,
    text: content.text,
    owner: content.owner ?? '',
    due: content.due ?? '',
    criteria: content.acceptanceCriteria.join('\n'),
    modules: content.modules.join(', '),
  });
  const isRequirement = fields.kind === 'requirement';
  const canSave = fields.text.trim() !== '' && !saving;

  const closeOnEscape = (event: KeyboardEvent): void => void (isEscape(event) && onClose());
  const field = (name: keyof typeof fields): object => ({
    value: fields[name],
    onChange: (event: { target: { value: string } }) => setFields({ ...fields, [name]: event.target.value }),
    onKeyDown: closeOnEscape,
  });

  async function save(): Promise<void> {
    if (!canSave) return;
    setSaving(true);
    const saved = await onSave({
      kind: fields.kind,
      text: fields.text.trim(),
      owner: fields.owner.trim() || null,
      due: fields.due || null,
      acceptanceCriteria: isRequirement
        ? fields.criteria
            .split('\n')
            .map((line) => line.trim())
            .filter(Boolean)
        : [],
      modules: isRequirement ? splitList(fields.modules) : [],
      done: fields.kind === 'todo' && content.done,
    });
    if (saved) onClose();
    else setSaving(false);
  }

  return (
    <form
      ref={bringIntoView}
      className="item-form"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <label className="field wide">
        {t.item.text}
        <TextArea
          ref={focusAtEnd}
          maxLength={LONGEST_TEXT}
          {...field('text')}
          onKeyDown={(event) => {
            closeOnEscape(event);
            if (!isEnter(event)) return;
            event.preventDefault();
            void save();
          }}
        />
      </label>
      <label className="field">
        {t.item.kind}
        <select {...field('kind')}>
          {KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {t.item.kinds[kind]}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {t.item.owner}
        <input maxLength={200} {...field('owner')} />
      </label>
      <label className="field">
        {t.item.due}
        <input type="date" max="9999-12-31" {...field('due')} />
      </label>
      {fields.kind === 'todo' && (
        <NameChoices
          label={t.item.giveTo}
          names={speakers}
          chosen={fields.owner}
          onChoose={(owner) => setFields({ ...fields, owner })}
        />
      )}
      {isRequirement && (
        <>
          <label className="field wide">
            {t.item.criteria}
            <TextArea minRows={2} placeholder={t.item.onePerLine} {...field('criteria')} />
          </label>
          <label className="field wide">
            {t.item.modules}
            <input placeholder={t.common.commaSeparated} {...field('modules')} />
          </label>
        </>
      )}
      <div className="row end wide">
        <Button onClick={onClose}>{t.common.cancel}</Button>
        <Button look="primary" type="submit" disabled={!canSave}>
          {t.common.save}
        </Button>
      </div>
    </form>
  );
}
