import { useEffect, useId, useState, type ReactNode } from 'react';
import { toProblem } from '../../shared/errors.ts';
import type { Preferences } from '../../shared/settings.ts';
import { Button } from '../parts/Button.tsx';
import { isEnter } from '../parts/draft.ts';
import { ProblemText } from '../parts/ProblemText.tsx';
import { act, setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useStrings } from '../strings/index.ts';
import { Group, Row, SwitchRow, TextRow } from './rows.tsx';

const change = (fields: Partial<Preferences['remoteModel']>): Promise<boolean> =>
  setPreference({ remoteModel: { ...useApp.getState().settings.remoteModel, ...fields } });

/** The key goes to the system's secret store and never comes back to the page. */
function KeyRow(): ReactNode {
  const t = useStrings();
  const [hasKey, setHasKey] = useState(false);
  const [typed, setTyped] = useState('');
  useEffect(() => void attempt(async () => setHasKey(await send('remote.hasKey', {}))), []);

  async function store(key: string): Promise<void> {
    if (!(await act('remote.setKey', { key }))) return;
    setHasKey(key !== '');
    setTyped('');
  }
  const storeTyped = (): void => void (typed.trim() && store(typed.trim()));

  return (
    <Row label={t.remote.key} hint={hasKey ? t.remote.keyStored : t.remote.keyHint}>
      {(labelled) =>
        hasKey ? (
          <Button onClick={() => void store('')}>{t.common.remove}</Button>
        ) : (
          <input
            type="password"
            autoComplete="off"
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onBlur={storeTyped}
            onKeyDown={(event) => isEnter(event) && storeTyped()}
            {...labelled}
          />
        )
      }
    </Row>
  );
}

function Server(): ReactNode {
  const t = useStrings().remote;
  const { url, model } = useApp((state) => state.settings.remoteModel);
  const listId = useId();
  const [offered, setOffered] = useState<string[]>([]);
  const [verdict, setVerdict] = useState<ReactNode>();

  async function check(): Promise<void> {
    setVerdict(t.checking);
    try {
      const names = await send('remote.models', {});
      setOffered(names);
      setVerdict(t.connected(names.length));
      if (!model && names[0]) await change({ model: names[0] });
    } catch (error) {
      setVerdict(<ProblemText problem={toProblem(error)} />);
    }
  }

  return (
    <>
      <TextRow label={t.url} hint={t.urlHint} value={url} onSave={(text) => change({ url: text })} />
      <KeyRow />
      <TextRow label={t.model} list={listId} value={model} onSave={(text) => change({ model: text })} />
      <div aria-live="polite">
        <Row label={t.connection} hint={verdict}>
          <Button onClick={() => void check()}>{t.check}</Button>
        </Row>
      </div>
      <datalist id={listId}>
        {offered.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </datalist>
    </>
  );
}

export function RemoteModel(): ReactNode {
  const t = useStrings().remote;
  const enabled = useApp((state) => state.settings.remoteModel.enabled);
  return (
    <Group>
      <SwitchRow
        label={t.enable}
        hint={t.enableHint}
        on={enabled}
        onChange={(on) => void change({ enabled: on })}
      />
      {enabled && <Server />}
    </Group>
  );
}
