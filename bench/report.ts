/** One line of the benchmark's table. */
export interface Row {
  work: string;
  /** Jiyao's figure, with its unit. */
  jiyao: string;
  /** The peer's name and figure, from the same run. */
  peer?: string;
  target?: string;
  /** Left out where there is no target. */
  met?: boolean;
}

export function table(rows: Row[]): string {
  const verdict = ({ target = '', met }: Row): string =>
    met === undefined ? target : `${target}: ${met ? 'met' : '**missed**'}`;
  const lines = rows.map((row) => `| ${row.work} | ${row.jiyao} | ${row.peer ?? ''} | ${verdict(row)} |`);
  return ['| Work | Jiyao | Peer | Target |', '| --- | --- | --- | --- |', ...lines].join('\n');
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(values.length * share) - 1)] ?? Number.NaN;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
export const inSeconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
