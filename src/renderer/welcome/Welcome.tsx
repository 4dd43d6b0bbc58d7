import './welcome.css';
import { Download, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import icon from '../../../resources/icons/app.svg';
import { importSample } from '../library/imports.ts';
import { Button } from '../parts/Button.tsx';
import { MicrophoneRows } from '../settings/MicrophoneRows.tsx';
import { ModelFolderButton, ModelProblem, ModelRow } from '../settings/ModelRow.tsx';
import { Group, Row } from '../settings/rows.tsx';
import { Setting } from '../settings/Setting.tsx';
import { setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { chosenModel, installModels, useModels } from '../state/models.ts';
import { formatBytes } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';

const finish = (): Promise<boolean> => setPreference({ welcomed: true });

export function Welcome(): ReactNode {
  const t = useStrings();
  const settings = useApp((state) => state.settings);
  const { models, installing, problem } = useModels();
  const needed = (['speech', 'notes', 'speakers'] as const).flatMap(
    (kind) => chosenModel(models ?? [], kind, settings) ?? [],
  );
  const missingBytes = needed.reduce((sum, model) => sum + (model.installed ? 0 : model.downloadBytes), 0);
  const mustDownload = missingBytes > 0 && !installing;
  const other =
    t.key === 'en'
      ? ({ code: 'zh-CN', name: '简体中文' } as const)
      : ({ code: 'en', name: 'English' } as const);

  return (
    <div className="screen">
      <div className="welcome">
        <header>
          <img src={icon} alt="" />
          <div>
            <h1>{t.welcome.title}</h1>
            <p className="hint">{t.welcome.promise}</p>
          </div>
          <Button
            look="quiet"
            lang={other.code}
            onClick={() => void setPreference({ interfaceLanguage: other.code })}
          >
            {other.name}
          </Button>
        </header>
        <ModelProblem />
        <Group title={t.welcome.models}>
          {!models && <Row label={t.common.loading} />}
          {needed.map((model) => (
            <ModelRow key={model.id} model={model} managed={false} />
          ))}
          {(problem || settings.hubMirror) && <Setting name="hubMirror" />}
          {mustDownload && (
            <div className="setting welcome-download">
              <ModelFolderButton />
              <Button look="primary" icon={Download} onClick={() => void installModels(null)}>
                {t.welcome.download(formatBytes(missingBytes))}
              </Button>
            </div>
          )}
        </Group>
        <Group title={t.welcome.you}>
          <Setting name="myName" />
          <MicrophoneRows />
        </Group>
        <footer className="row end">
          {missingBytes > 0 && <small>{t.welcome.noWait}</small>}
          <Button icon={Sparkles} onClick={() => void importSample().then((started) => started && finish())}>
            {t.welcome.sample}
          </Button>
          <Button look={mustDownload ? 'plain' : 'primary'} onClick={() => void finish()}>
            {t.welcome.start}
          </Button>
        </footer>
      </div>
    </div>
  );
}
