import { Copy, Download, Mic } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import type { Action, Choice, Step, Turn } from '../../shared/ask.ts';
import { DOUBTFUL_BELOW } from '../../shared/limits.ts';
import { Button } from '../parts/Button.tsx';
import { CopyButton } from '../parts/CopyButton.tsx';
import { RemoteSign } from '../parts/RemoteSign.tsx';
import { formatPercent } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { BlockView } from './Blocks.tsx';
import { SourceLink } from '../parts/SourceLink.tsx';
import { perform } from './state.ts';

type OnChoose = (choice: Choice) => unknown;

export function Choices({ choices, onChoose }: { choices: Choice[]; onChoose: OnChoose }): ReactNode {
  return (
    <div className="ask-choices">
      {choices.map((choice) => (
        <Button key={choice.label} onClick={() => onChoose(choice)}>
          {choice.label}
        </Button>
      ))}
    </div>
  );
}

function Steps({ steps }: { steps: Step[] }): ReactNode {
  const t = useStrings().ask;
  return (
    <ol className="ask-steps">
      {steps.map(({ tool, state, latencyMs }, at) => (
        <li key={at} className={state === 'running' ? 'streaming' : ''}>
          {t.tools[tool] ?? tool}
          {state !== 'running' && (
            <time>{state === 'done' ? `${Math.ceil(latencyMs!)} ms` : t.stepStates[state]}</time>
          )}
        </li>
      ))}
    </ol>
  );
}

function ActionButton({ action }: { action: Action }): ReactNode {
  const { ask: t, common } = useStrings();
  if (action.type === 'record' && action.atOnce) return null;
  const isCopy = action.type === 'copy' || (action.type === 'export' && action.format === 'clipboard');
  const [icon, label] =
    action.type === 'record'
      ? [Mic, t.commands[action.command]]
      : isCopy
        ? [Copy, common.copy]
        : [Download, t.save];
  return (
    <Button look="primary" icon={icon} onClick={() => void perform(action)}>
      {label}
    </Button>
  );
}

function Foot({ turn }: { turn: Turn }): ReactNode {
  const t = useStrings().ask;
  const [shown, show] = useState<'sources' | 'steps' | null>(null);
  const { confidence, sources, steps, state, blocks } = turn;
  const content = blocks.find((block) => block.type === 'markdown')?.markdown ?? turn.text;
  const toggle = (name: 'sources' | 'steps', count: number): ReactNode =>
    count > 0 && (
      <button
        className="chip bare"
        aria-expanded={shown === name}
        onClick={() => show(shown === name ? null : name)}
      >
        {t[name](count)}
      </button>
    );
  return (
    <footer className="ask-foot">
      <div className="row">
        {state === 'cancelled' && <span className="chip">{t.stopped}</span>}
        {steps.length > 0 && (
          <span className={confidence < DOUBTFUL_BELOW ? 'chip warning' : 'chip bare'}>
            {t.confidence(formatPercent(confidence))}
          </span>
        )}
        {toggle('sources', sources.length)}
        {toggle('steps', steps.length)}
        {sources.length > 0 && <CopyButton text={content} />}
      </div>
      {turn.remoteHost && <RemoteSign host={turn.remoteHost} />}
      {shown === 'steps' && <Steps steps={steps} />}
      {shown === 'sources' && (
        <ul className="ask-sources">
          {sources.map((source, at) => (
            <li key={at}>
              <SourceLink source={source} />
              <span className="one-line hint">{source.text}</span>
            </li>
          ))}
        </ul>
      )}
    </footer>
  );
}

/** Only the last turn has `onChoose`: an older choice would answer a question that has passed. */
export const TurnView = memo(function TurnView({
  turn,
  onChoose,
}: {
  turn: Turn;
  onChoose: OnChoose | undefined;
}): ReactNode {
  const t = useStrings().ask;
  const { question, blocks, modelText, state, steps, choices, action } = turn;
  const isRunning = state === 'running';
  return (
    <article className="ask-turn" aria-busy={isRunning} aria-live={onChoose && 'polite'}>
      <h3 className="ask-question">{question}</h3>
      {isRunning &&
        blocks.length === 0 &&
        (steps.length > 0 ? <Steps steps={steps} /> : <p className="hint streaming">{t.thinking}</p>)}
      {blocks.map((block, at) => (
        <BlockView key={at} block={block} />
      ))}
      {(modelText || (isRunning && blocks.length > 0)) && (
        <div className="ask-model">
          <div className="row">
            <span className={isRunning ? 'section-title streaming' : 'section-title'}>{t.byModel}</span>
            {!isRunning && <CopyButton text={modelText} />}
          </div>
          <p dir="auto">{modelText}</p>
        </div>
      )}
      {action && (onChoose || action.type !== 'record') && <ActionButton action={action} />}
      {onChoose && choices.length > 0 && <Choices choices={choices} onChoose={onChoose} />}
      {(blocks.length > 0 || !isRunning) && <Foot turn={turn} />}
    </article>
  );
});
