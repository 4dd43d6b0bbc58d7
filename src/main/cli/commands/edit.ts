import type { Command } from 'commander';
import { z } from 'zod';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { meetingTime } from '../../jobs/meeting-time.ts';
import { dateOption, requireTemplate } from '../options.ts';

const Options = z
  .object({
    title: z.string().trim(),
    date: z.string(),
    tags: z.string().transform((list) => [
      ...new Set(
        list
          .split(/[,，]/)
          .map((tag) => tag.trim())
          .filter(Boolean),
      ),
    ]),
    template: z.string(),
    private: z.boolean(),
  })
  .partial();

export function addEdit(program: Command, assistant: Assistant): void {
  program
    .command('edit')
    .description('change a meeting’s title, day, tags, template or privacy')
    .argument('<id>', 'from `jiyao list`')
    .option('--title <text>', 'empty lets the next notes give one')
    .addOption(dateOption())
    .option('--tags <tags>', 'all of them, separated by commas')
    .option('--template <id>', 'the sections of its notes: general, stand-up, one-to-one, …')
    .option('--private', 'keep it out of the export folder, reports and remote models')
    .option('--no-private', 'undo that')
    .action((meetingId: string, options) => {
      const change = Options.parse(options);
      const { date, template } = change;
      if (Object.keys(change).length === 0)
        throw new JiyaoError('usage', 'Say what to change. See `jiyao edit --help`.');
      if (template !== undefined) requireTemplate(assistant.home, template);

      const { meetings } = assistant.library;
      const before = meetings.get(meetingId);
      const time = date ? meetingTime({ date, modified: new Date(before.startedAt) }) : {};
      meetings.edit(meetingId, { ...change, ...time });
      if (date && date !== before.date)
        console.error(`Deadlines still count from ${before.date}. \`jiyao redo ${meetingId}\` renews them.`);
    });
}
