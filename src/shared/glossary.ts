import type { GlossaryEntry } from './settings.ts';

/** A term that is already there keeps its aliases, and moves to the end. */
export function withTerm(glossary: GlossaryEntry[], { term, aliases }: GlossaryEntry): GlossaryEntry[] {
  const known = glossary.find((entry) => entry.term === term)?.aliases ?? [];
  return [
    ...glossary.filter((entry) => entry.term !== term),
    { term, aliases: [...new Set([...known, ...aliases])] },
  ];
}
