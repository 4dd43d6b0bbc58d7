import { debuglog } from 'node:util';
import type { Diagnostics } from '../../shared/ask.ts';
import type { Events } from '../events.ts';

const KEPT = 500;
const ALARM_MS = 5 * 60_000;
const ALARM_RATE = 0.05;

interface Call {
  at: number;
  ms: number;
  failed: boolean;
}

const log = debuglog('jiyao');
const errorRate = (calls: Call[]): number =>
  calls.filter(({ failed }) => failed).length / Math.max(1, calls.length);

/** What the agent did and how long it took. It holds no meeting text, and lasts as long as the process. */
export class Monitor {
  transitions: Diagnostics['transitions'] = [];
  readonly #events: Events;
  readonly #calls = new Map<string, Call[]>();
  /** When each tool's error rate rose above the limit; Infinity once the user has been told. */
  readonly #failingSince = new Map<string, number>();

  constructor(events: Events) {
    this.#events = events;
  }

  transition(from: string, to: string, ms: number): void {
    log('agent: %s → %s after %d ms', from, to, Math.round(ms));
    this.transitions = [{ at: Date.now(), from, to, ms }, ...this.transitions.slice(0, KEPT - 1)];
  }

  call(tool: string, ms: number, failed: boolean): void {
    const at = Date.now();
    const earlier = this.#calls.get(tool) ?? [];
    const calls = [...earlier.slice(1 - KEPT), { at, ms, failed }];
    this.#calls.set(tool, calls);
    if (errorRate(calls.filter((call) => call.at > at - ALARM_MS)) <= ALARM_RATE)
      return void this.#failingSince.delete(tool);
    const since = this.#failingSince.get(tool) ?? at;
    const isDue = at - since >= ALARM_MS;
    this.#failingSince.set(tool, isDue ? Infinity : since);
    if (!isDue) return;
    const message = `The tool ${tool} has been failing for five minutes. Diagnostics has the figures.`;
    this.#events.emit('notice', { level: 'error', code: 'tool-failing', message });
  }

  figures(tool: string): Pick<Diagnostics['tools'][number], 'calls' | 'errorRate' | 'p50Ms' | 'p95Ms'> {
    const calls = this.#calls.get(tool) ?? [];
    const times = calls.map(({ ms }) => ms).sort((a, b) => a - b);
    const at = (share: number): number | null => times[Math.ceil(times.length * share) - 1] ?? null;
    return { calls: calls.length, errorRate: errorRate(calls), p50Ms: at(0.5), p95Ms: at(0.95) };
  }
}
