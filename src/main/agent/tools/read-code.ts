import { z } from 'zod';
import { defineTool } from './tool.ts';

/** `number` counts in the new file, for a diff. Only added lines are `changed`; in plain code, all are. */
const CodeLine = z.object({ file: z.string(), number: z.number(), text: z.string(), changed: z.boolean() });
export type CodeLine = z.infer<typeof CodeLine>;

function linesOfDiff(raw: string[]): CodeLine[] {
  const lines: CodeLine[] = [];
  let [file, number, left] = ['', 0, 0];
  for (const line of raw) {
    const hunk = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/.exec(line);
    if (hunk) [number, left] = [Number(hunk[1]), Number(hunk[2] ?? 1)];
    else if (left === 0 || line.startsWith('diff '))
      [file, left] = [/^\+\+\+ (?:b\/)?([^\t]+)/.exec(line)?.[1] ?? file, 0];
    else if (!/^[-\\]/.test(line)) {
      lines.push({ file, number: number++, text: line.slice(1), changed: line.startsWith('+') });
      left--;
    }
  }
  return lines;
}

export const readCode = defineTool({
  name: 'read_code',
  description: 'Numbers the lines of code, or the new lines of a unified diff.',
  access: 'clipboard',
  input: z.object({ text: z.string(), isDiff: z.boolean().optional() }),
  output: z.object({ lines: z.array(CodeLine) }),
  run({ text, isDiff }) {
    const raw = text.trimEnd().split(/\r?\n/);
    return {
      lines: isDiff
        ? linesOfDiff(raw)
        : raw.map((line, at) => ({ file: '', number: at + 1, text: line, changed: true })),
    };
  },
  summarize: ({ lines }) => `${lines.filter(({ changed }) => changed).length} lines to review`,
});
