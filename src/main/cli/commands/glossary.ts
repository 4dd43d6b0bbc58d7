import type { Command } from 'commander';
import { withTerm } from '../../../shared/glossary.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import { GlossaryEntry } from '../../../shared/settings.ts';
import type { Assistant } from '../../assistant.ts';

export function addGlossary(program: Command, { settings }: Assistant): void {
  program
    .command('glossary')
    .description('list or add names and terms that must be spelled right')
    .argument('[term]', 'leave it out to see them all')
    .argument('[alias...]', 'other names for it in any language, by which search finds it too')
    .option('--remove', 'take the term out')
    .action((term: string | undefined, aliases: string[], { remove }: { remove?: boolean }) => {
      const { glossary } = settings.get();
      if (term === undefined && !remove) {
        if (glossary.length === 0) console.error('The glossary is empty. Try `jiyao glossary TERM`.');
        for (const entry of glossary) console.log([entry.term, ...entry.aliases].join('\t'));
        return;
      }
      const { data: entry } = GlossaryEntry.safeParse({ term, aliases });
      if (!entry) throw new JiyaoError('usage', 'Give a term. It and each alias have 1 to 100 characters.');
      const others = glossary.filter((other) => other.term !== entry.term);
      if (remove && others.length === glossary.length)
        throw new JiyaoError('no-term', `${entry.term} is not in the glossary.`);
      settings.update({ glossary: remove ? others : withTerm(glossary, entry) });
    });
}
