import parseDiff from 'parse-diff';
import { z } from 'zod';
import { defineTool } from '../tools/tool.ts';

/** `number` counts in the new file, for a diff. Only added lines are `changed`; in plain code, all are. */
const CodeLine = z.object({ file: z.string(), number: z.number(), text: z.string(), changed: z.boolean() });
export type CodeLine = z.infer<typeof CodeLine>;

const linesOfDiff = (diff: string): CodeLine[] =>
  parseDiff(diff).flatMap(({ to: file = '', chunks }) =>
    chunks
      .flatMap(({ changes }) => changes)
      .flatMap((change) => {
        // A backslash begins the remark that a file has no last line break.
        if (change.type === 'del' || change.content.startsWith('\\')) return [];
        const number = change.type === 'add' ? change.ln : change.ln2;
        return { file, number, text: change.content.slice(1), changed: change.type === 'add' };
      }),
  );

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
        ? linesOfDiff(raw.join('\n'))
        : raw.map((line, at) => ({ file: '', number: at + 1, text: line, changed: true })),
    };
  },
  summarize: ({ lines }) => `${lines.filter(({ changed }) => changed).length} lines to review`,
});
