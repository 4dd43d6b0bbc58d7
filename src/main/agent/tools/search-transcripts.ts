import { z } from 'zod';
import { Source } from '../../../shared/ask.ts';
import { withSpeaker } from '../../../shared/meeting.ts';
import type { Database } from '../../memory/database.ts';
import { meetingBriefs } from '../../memory/figures.ts';
import { linesOf, Order } from '../../memory/moments.ts';
import type { Scope } from '../../memory/scope.ts';
import { hasCue } from '../../notes/text/cues.ts';
import { sizeOf } from '../../notes/text/patterns.ts';
import { masked, Wanted } from '../search/exchange.ts';
import { findPassages, MAX_PASSAGES, type Found } from '../search/passages.ts';
import { queryOf } from '../search/query.ts';
import { splitSentences } from '../text/sentences.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

/** How many a brief answer shows, and a model reads. */
export const SHOWN_PASSAGES = 2;
const MAX_LINE_WORDS = 90;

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

/** Of a speech, only the sentences from the one that holds most of the marks. */
function shortened(line: Source, marks: string[]): Source {
  if (sizeOf(line.text) <= MAX_LINE_WORDS) return line;
  const sentences = splitSentences(line.text);
  const counts = sentences.map(
    (sentence) => marks.filter((mark) => sentence.toLowerCase().includes(mark)).length,
  );
  const start = counts.indexOf(Math.max(...counts));
  let end = start + 1;
  while (end < sentences.length && sizeOf(sentences.slice(start, end + 1).join('')) <= MAX_LINE_WORDS) end++;
  const text = sentences.slice(start, end).join('').trim();
  return { ...line, text: `${start > 0 ? '…' : ''}${text}${end < sentences.length ? '…' : ''}` };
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
    const shown = (lines: Source[]): Source[] => masked(lines).map((line) => shortened(line, found.marks));
    return {
      ...found,
      shape: 'passages' as const,
      passages: found.passages.map(shown),
      later: shown(found.later),
    };
  },
  summarize: ({ passages, later }) =>
    [...passages.slice(0, SHOWN_PASSAGES), later]
      .flat()
      .filter(({ text }) => !hasCue(text, 'injection'))
      .map(withSpeaker)
      .join('\n'),
});
