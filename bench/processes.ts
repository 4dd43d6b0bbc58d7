// What a process and its descendants use, from Linux's /proc.
import { readdirSync, readFileSync } from 'node:fs';
import { sum } from './report.ts';

const CLOCK_TICK_MS = 10;

export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    // It has just ended.
    return '';
  }
}

export const ofThreads = (pid: number, file: string): string[] =>
  readProc(`${pid}/stat`)
    ? readdirSync(`/proc/${pid}/task`).map((id) => readProc(`${pid}/task/${id}/${file}`))
    : [];

export function family(pid: number): number[] {
  const children = ofThreads(pid, 'children').join(' ').match(/\d+/g) ?? [];
  return [pid, ...children.flatMap((child) => family(Number(child)))];
}

/** User and system time, with that of descendants which have ended. */
export function cpuMs(pid: number): number {
  const ticks = (member: number): number[] =>
    readProc(`${member}/stat`).split(') ').at(-1)!.split(' ').slice(11, 15).map(Number);
  return sum(family(pid).flatMap(ticks)) * CLOCK_TICK_MS;
}
