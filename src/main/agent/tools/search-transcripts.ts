import { z } from 'zod';
import { Source } from '../../../shared/ask.ts';
import type { Database } from '../../memory/database.ts';
import { meetingBriefs } from '../../memory/figures.ts';
import { linesOf, Order } from '../../memory/moments.ts';
import type { Scope } from '../../memory/scope.ts';
import { hasCue } from '../../notes/text/cues.ts';
import { withSpeaker } from '../clipboard/text.ts';
import { Wanted } from '../search/exchange.ts';
import { findPassages, MAX_PASSAGES, type Found } from '../search/passages.ts';
import { queryOf } from '../search/query.ts';
import { masked } from './read-notes.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

/** How many a brief answer shows, and a model reads. */
export const SHOWN_PASSAGES = 2;

/** With no subject, a person's longest lines say most; with no person either, the last ones are meant. */
function latestLines(db: Database, scope: Scope): Found {
  const [meeting] = meetingBriefs(db, scope);
  const all = meeting ? linesOf(db, meeting.id).reverse() : [];
  const lines = scope.names
    ? all
        .filter(({ speaker }) => scope.names!.includes(speaker ?? ''))
        .sort((a, b) => b.text.length - a.text.length)
    : all;
  const passages = lines.slice(0, MAX_PASSAGES).map((line) => [line]);
  return { passages, later: [], marks: [], match: 1, unheard: [] };
}

export const searchTranscripts = defineTool({
  name: 'search_transcripts',
  description: 'Finds what was said about a subject, with who said it and when.',
  example: 'what did they say about the venue',
  schemaVersion: 2,
  input: Filter.extend({ wanted: Wanted.optional(), order: Order.optional() }),
  output: z.object({
    shape: z.literal('passages'),
    passages: z.array(z.array(Source)),
    later: z.array(Source),
    marks: z.array(z.string()),
    match: z.number(),
    unheard: z.array(z.string()),
  }),
  run({ wanted, order, ...filter }, context) {
    const [{ db }, scope] = [context.library, scopeOf(filter, context)];
    const query = queryOf(filter.topic ?? '', context.settings.glossary);
    const found =
      query.length > 0 ? findPassages(db, query, { scope, wanted, order }) : latestLines(db, scope);
    return {
      ...found,
      shape: 'passages' as const,
      passages: found.passages.map(masked),
      later: masked(found.later),
    };
  },
  summarize: ({ passages, later }) =>
    [...passages.slice(0, SHOWN_PASSAGES), later]
      .flat()
      .filter(({ text }) => !hasCue(text, 'injection'))
      .map(withSpeaker)
      .join('\n'),
});
