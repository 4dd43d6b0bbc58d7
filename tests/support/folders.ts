import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** An empty folder for one test. Its name has what breaks careless path handling. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'jiyao 测试 '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const evaluationData = (...parts) => join(import.meta.dirname, '../../../shared/data', ...parts);

/** For `describe.skipIf`: the evaluation data lies beside the checkout, and not in a bare clone. */
export const noEvaluationData = !existsSync(evaluationData());
