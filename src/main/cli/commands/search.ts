import type { Command } from 'commander';
import { z } from 'zod';
import { formatClock } from '../../../shared/clock.ts';
import type { SearchHit } from '../../../shared/meeting.ts';
import type { Assistant } from '../../assistant.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { DEFAULT_SEARCH_LIMIT } from '../../memory/search.ts';
import { formatOption, FormatOptions, parsedBy } from '../options.ts';

const Options = FormatOptions.extend({ limit: z.number() });

const PLACES = { title: 'title', summary: 'summary', userNotes: 'my notes', item: 'notes', segment: 'said' };

const parseLimit = parsedBy(z.coerce.number().int().min(1), 'a whole number from 1');

const highlight = (text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? `\x1B[1;33m${text}\x1B[0m` : text;

function describe({ id, date, title, matches }: SearchHit): string {
  const lines = matches.map(({ place, startMs, snippet }) => {
    const words = snippet.map(({ text, highlighted }) => (highlighted ? highlight(text) : text)).join('');
    const time = startMs === null ? '' : formatClock(startMs);
    return `  ${PLACES[place].padEnd(8)} ${time.padStart(7)}  ${words}`;
  });
  return [`${id}  ${date}  ${oneLine(title) || '(untitled)'}`, ...lines].join('\n');
}

export function addSearch(program: Command, assistant: Assistant): void {
  program
    .command('search')
    .description('find meetings by words in their titles, notes and transcripts')
    .argument('<words...>', 'plain text: quotes and operators have no special meaning')
    .addOption(formatOption())
    .option('--limit <meetings>', 'how many meetings to show', parseLimit, DEFAULT_SEARCH_LIMIT)
    .action((words: string[], options) => {
      const { format, limit } = Options.parse(options);
      const found = assistant.library.search.find(
        words.join(' '),
        assistant.settings.get().glossary,
        limit + 1,
      );
      const hits = found.slice(0, limit);
      if (format === 'json') console.log(JSON.stringify(hits));
      else if (hits.length > 0) console.log(hits.map(describe).join('\n\n'));
      else console.error('No meeting has those words.');
      if (found.length > limit)
        console.error(`More meetings match than the ${limit} shown. Add a word, or raise --limit.`);
    });
}
