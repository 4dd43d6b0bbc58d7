import type { ReactNode } from 'react';
import type { ModelInfo, ModelKind } from '../../shared/model.ts';
import { useModels } from '../state/models.ts';
import { useStrings } from '../strings/index.ts';
import { ModelFolderButton, ModelProblem, ModelRow } from './ModelRow.tsx';
import { RemoteModel } from './RemoteModel.tsx';
import { Group } from './rows.tsx';
import { Setting, SettingsOf } from './Setting.tsx';

export function ModelSettings(): ReactNode {
  const t = useStrings();
  const { models } = useModels();
  if (!models) return <output className="loading">{t.common.loading}</output>;

  const ofKind = (kind: ModelKind): ModelInfo[] => models.filter((model) => model.kind === kind);
  const choices = (kind: ModelKind): [string | null, string][] => [
    [null, t.models.automatic(ofKind(kind).find(({ isDefault }) => isDefault)?.name ?? t.models.builtIn)],
    ...ofKind(kind).map(({ id, name }): [string, string] => [id, name]),
  ];

  return (
    <>
      <ModelProblem />
      <Group>
        <Setting name="speechModel" choices={choices('speech')} />
        <Setting name="notesModel" choices={[...choices('notes'), ['none', t.models.builtIn]]} />
        <SettingsOf tab="models" />
      </Group>
      <RemoteModel />
      {(['speech', 'notes', 'speakers'] as const).map((kind) => (
        <Group key={kind} title={t.models.purposes[kind]}>
          {ofKind(kind).map((model) => (
            <ModelRow key={model.id} model={model} managed />
          ))}
        </Group>
      ))}
      <ModelFolderButton />
    </>
  );
}
