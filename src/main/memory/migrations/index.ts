import { meetings } from './001-meetings.ts';
import { items } from './002-items.ts';
import { search } from './003-search.ts';
import { exportedFiles } from './004-exported-files.ts';
import { ask } from './005-ask.ts';
import { erasures } from './006-erasures.ts';

/** Position n upgrades format n to n + 1. A released entry never changes: add another. */
export const MIGRATIONS: string[] = [meetings, items, search, exportedFiles, ask, erasures];
