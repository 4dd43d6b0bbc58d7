import './diagnostics.css';
import { useEffect, useState, type ReactNode } from 'react';
import type { Diagnostics } from '../../shared/ask.ts';
import { send } from '../state/core.ts';
import { formatPercent } from '../strings/formats.ts';
import { useStrings } from '../strings/index.ts';
import { ToolForm } from './ToolForm.tsx';

const REFRESH_MS = 1000;

const ms = (value: number | null): string =>
  value === null ? '–' : `${value.toFixed(value < 10 ? 1 : 0)} ms`;

export function DiagnosticsScreen(): ReactNode {
  const t = useStrings().diagnostics;
  const [diagnostics, setDiagnostics] = useState<Diagnostics | null>(null);
  const [picked, pick] = useState('');

  useEffect(() => {
    // A lost connection has its own banner.
    const refresh = (): void => void send('diagnostics.get', {}).then(setDiagnostics, () => {});
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);

  if (!diagnostics) return <div className="screen" aria-busy />;
  const { tools, transitions } = diagnostics;
  const triable = tools.filter(({ form }) => form);
  const tool = triable.find(({ name }) => name === picked) ?? triable[0]!;
  return (
    <div className="screen">
      <div className="page diagnostics">
        <h1 className="page-title">{t.name}</h1>
        <p className="hint">{t.hint}</p>
        <table aria-label={t.tools}>
          <thead>
            <tr>
              {t.columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tools.map(({ name, calls, p50Ms, p95Ms, errorRate, breaker }) => (
              <tr key={name}>
                <td>{name}</td>
                <td>{calls}</td>
                <td>{ms(p50Ms)}</td>
                <td>{ms(p95Ms)}</td>
                <td className={errorRate > 0 ? 'danger-text' : ''}>
                  {calls ? formatPercent(errorRate) : '–'}
                </td>
                <td className={breaker === 'closed' ? 'hint' : 'danger-text'}>{t.breakers[breaker]}</td>
              </tr>
            ))}
          </tbody>
        </table>

        <h2>{t.tryTool}</h2>
        <select aria-label={t.tryTool} value={tool.name} onChange={(event) => pick(event.target.value)}>
          {triable.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <ToolForm key={tool.name} tool={tool} />

        <h2>{t.transitions}</h2>
        {transitions.length === 0 && <p className="hint">{t.noTransitions}</p>}
        <ol aria-label={t.transitions}>
          {transitions.map((transition, at) => (
            <li key={at}>
              <time>{new Date(transition.at).toLocaleTimeString()}</time>
              <span>
                {transition.from} → {transition.to}
              </span>
              <time>{ms(transition.ms)}</time>
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
