import { Check, Download, FolderOpen, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModelInfo } from '../../shared/model.ts';
import { Banner } from '../parts/Banner.tsx';
import { Button, IconButton } from '../parts/Button.tsx';
import { ProblemText } from '../parts/ProblemText.tsx';
import { Progress } from '../parts/Progress.tsx';
import { act } from '../state/actions.ts';
import { useIsDesktop } from '../state/app.ts';
import { addModelFolder, installModels, removeModel, useModelsState } from '../state/models.ts';
import { formatBytes, languageName } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { Row } from './rows.tsx';

/** `managed` adds the buttons that download and remove this one model. */
export function ModelRow({ model, managed }: { model: ModelInfo; managed: boolean }): ReactNode {
  const t = useStrings();
  const { id, name, kind, installed, languages } = model;
  const progress = useModelsState((state) => (state.progress?.id === id ? state.progress : null));
  const installing = useModelsState((state) => state.installing);
  const size = formatBytes(installed ? model.sizeBytes : model.downloadBytes);

  if (progress) {
    const { stage, doneBytes, totalBytes } = progress;
    return (
      <Row
        label={name}
        hint={`${t.models.stages[stage]} · ${formatBytes(doneBytes)} / ${formatBytes(totalBytes)}`}
      >
        <Progress label={name} value={totalBytes > 0 ? doneBytes / totalBytes : null} />
        <Button onClick={() => void act('models.cancel', {})}>{t.common.cancel}</Button>
      </Row>
    );
  }

  const spoken = languages ? languages.map(languageName).join(', ') : t.models.multilingual;
  const facts = managed
    ? [size, kind !== 'speakers' && spoken, model.licence]
    : [t.models.purposes[kind], size];
  return (
    <Row label={name} hint={facts.filter(Boolean).join(' · ')}>
      {installed && (
        <span className="installed">
          <Check />
          {t.models.installed}
        </span>
      )}
      {managed && installed && (
        <IconButton icon={Trash2} label={`${t.common.remove} ${name}`} onClick={() => void removeModel(id)} />
      )}
      {managed && !installed && (
        <Button
          icon={Download}
          aria-label={`${t.models.download} ${name}`}
          disabled={installing}
          onClick={() => void installModels(id)}
        >
          {t.models.download}
        </Button>
      )}
    </Row>
  );
}

export function ModelProblem(): ReactNode {
  const problem = useModelsState((state) => state.problem);
  return (
    problem && (
      <Banner
        icon={TriangleAlert}
        tone="danger"
        text={<ProblemText problem={problem} />}
        onDismiss={() => useModelsState.setState({ problem: null })}
      />
    )
  );
}

export function ModelFolderButton(): ReactNode {
  const t = useStrings().models;
  if (!useIsDesktop()) return <small>{t.folderInBrowser}</small>;
  return (
    <Button look="quiet" icon={FolderOpen} onClick={() => void addModelFolder()}>
      {t.useFolder}
    </Button>
  );
}
