import { join } from 'node:path';
import { ROOT } from '../scripts/project.js';

/** The evaluation data and its scorer lie beside the checkout. */
export const EVALUATION = join(ROOT, '..', 'shared');
