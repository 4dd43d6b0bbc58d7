import { debuglog } from 'node:util';
import type { Diagnostics } from '../../../shared/ask.ts';
import type { Events } from '../../events.ts';
import { appendToLog, readLog, type LogEntry } from '../../memory/agent-log.ts';
import type { Database } from '../../memory/database.ts';

const MAX_UNSAVED = 500;
const SHOWN_TRANSITIONS = 30;
const ALARM_MS = 5 * 60_000;
const ALARM_RATE = 0.05;

type Figures = Pick<Diagnostics['tools'][number], 'calls' | 'errorRate' | 'p50Ms' | 'p95Ms'>;

const log = debuglog('jiyao');
const errorRate = (calls: LogEntry[]): number =>
  calls.filter(({ failed }) => failed).length / Math.max(1, calls.length);

function figuresOf(calls: LogEntry[]): Figures {
  const times = calls.map(({ ms }) => ms).sort((a, b) => a - b);
  const at = (share: number): number | null => times[Math.ceil(times.length * share) - 1] ?? null;
  return { calls: calls.length, errorRate: errorRate(calls), p50Ms: at(0.5), p95Ms: at(0.95) };
}

/** What the agent did and how long it took. It holds no meeting text. */
export class Monitor {
  readonly #events: Events;
  /** The clipboard opens no library, so its entries wait for the next question. */
  #unsaved: LogEntry[] = [];
  /** For each tool: its last five minutes, and since when it fails; Infinity once the user has been told. */
  readonly #health = new Map<string, { calls: LogEntry[]; since: number | undefined }>();

  constructor(events: Events) {
    this.#events = events;
  }

  transition(from: string, to: string, ms: number): void {
    log('agent: %s → %s after %d ms', from, to, Math.round(ms));
    this.#add({ at: Date.now(), name: from, next: to, ms, failed: false });
  }

  call(tool: string, ms: number, failed: boolean): void {
    const entry = { at: Date.now(), name: tool, next: null, ms, failed };
    this.#add(entry);
    const before = this.#health.get(tool);
    const recent = before?.calls.filter(({ at }) => at > entry.at - ALARM_MS) ?? [];
    const calls = [...recent, entry];
    const began = (recent.length > 0 ? before?.since : undefined) ?? entry.at;
    const since = errorRate(calls) > ALARM_RATE ? began : undefined;
    const isDue = since !== undefined && entry.at - since >= ALARM_MS;
    this.#health.set(tool, { calls, since: isDue ? Infinity : since });
    if (!isDue) return;
    const message = `The tool ${tool} has been failing for five minutes. Diagnostics has the figures.`;
    this.#events.emit('notice', { level: 'error', code: 'tool-failing', message });
  }

  save(db: Database): void {
    if (this.#unsaved.length > 0) appendToLog(db, this.#unsaved.splice(0));
  }

  /** Of every process that uses the library. */
  read(db: Database): { transitions: Diagnostics['transitions']; figuresOf(tool: string): Figures } {
    this.save(db);
    const entries = readLog(db);
    const transitions = entries.flatMap(({ at, name, next, ms }) =>
      next ? { at, from: name, to: next, ms } : [],
    );
    return {
      transitions: transitions.slice(0, SHOWN_TRANSITIONS),
      figuresOf: (tool) => figuresOf(entries.filter(({ name, next }) => name === tool && !next)),
    };
  }

  #add(entry: LogEntry): void {
    this.#unsaved = [...this.#unsaved.slice(1 - MAX_UNSAVED), entry];
  }
}
