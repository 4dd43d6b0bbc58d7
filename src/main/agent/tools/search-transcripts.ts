import { z } from 'zod';
import { Source } from '../../../shared/ask.ts';
import { meetingBriefs } from '../../memory/figures.ts';
import { COMMON, frequencyOf, lastLines, linesById, linesWith, REPLY_LINES } from '../../memory/moments.ts';
import { parseQuery, type Term } from '../../memory/search-text.ts';
import { hasCue } from '../../notes/text/cues.ts';
import { finderOf, wordsOf } from '../topic.ts';
import { masked } from './read-notes.ts';
import { defineTool, Filter, scopeOf } from './tool.ts';

const MAX_PASSAGES = 12;
/** The least part of a question's words, by weight, that a passage must hold. */
const MIN_MATCH = 0.4;
/** What a word is worth in the lines next to a passage's own, and in its meeting's title. */
const NEARBY = 0.6;

interface Word {
  term: Term;
  frequency: number;
  weight: number;
  isIn(text: string): boolean;
}

function wordOf(term: Term, frequency: number): Word {
  const finders = term.map((name) => finderOf(name.toLowerCase()));
  const weight = Math.log(2 + COMMON / Math.max(2, frequency));
  return { term, frequency, weight, isIn: (text) => finders.some((holds) => holds(text)) };
}

/** All of the words, the two rarest, then each of the rarest alone: no common word's lines are read whole. */
function attempts(words: Word[]): Term[][] {
  const terms = words
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.frequency - b.frequency)
    .map(({ term }) => term);
  const together = terms.length > 2 ? [terms, terms.slice(0, 2)] : terms.length > 1 ? [terms] : [];
  return [...together, ...terms.slice(0, 3).map((term) => [term])];
}

export const passageLines = (passages: Source[][]): string[] =>
  passages.map((lines) =>
    lines.map(({ speaker, text }) => (speaker ? `${speaker}: ${text}` : text)).join(' '),
  );

export const searchTranscripts = defineTool({
  name: 'search_transcripts',
  description: 'Finds what was said about a subject, with who said it and when.',
  input: Filter.extend({ oldestFirst: z.boolean().optional() }),
  output: z.object({
    shape: z.literal('passages'),
    passages: z.array(z.array(Source)),
    /** How much of the question the best passage holds, from 0 to 1. */
    match: z.number(),
    /** The words that occur nowhere. */
    unheard: z.array(z.string()),
  }),
  run({ oldestFirst, ...filter }, context) {
    const [{ db }, scope] = [context.library, scopeOf(filter, context)];
    const terms = parseQuery(wordsOf(filter.topic ?? '').join(' '), context.settings.glossary);
    if (terms.length === 0) {
      const meeting = meetingBriefs(db, scope)[0];
      // With no subject, a person's longest lines say most; with no person either, the last ones are meant.
      const last = meeting
        ? lastLines(db, meeting.id, scope.names ? 500 : MAX_PASSAGES, scope.names).reverse()
        : [];
      const lines = scope.names
        ? last.sort((a, b) => b.text.length - a.text.length).slice(0, MAX_PASSAGES)
        : last;
      return {
        shape: 'passages' as const,
        passages: lines.map((line) => [masked(line)]),
        match: 1,
        unheard: [],
      };
    }
    const words = terms.map((term) => wordOf(term, frequencyOf(db, term)));
    const total = words.reduce((sum, { weight }) => sum + weight, 0);
    const ids = linesWith(db, attempts(words), scope, oldestFirst ? 'ASC' : 'DESC');
    const offsets = Array.from({ length: REPLY_LINES + 2 }, (_, at) => at - 1);
    const lines = new Map(
      linesById(
        db,
        ids.flatMap((id) => offsets.map((by) => id + by)),
      ).map((line) => [line.segmentId, line]),
    );
    const isAsked = ({ speaker }: Source): boolean => scope.names?.includes(speaker ?? '') ?? true;

    const scored = ids.map((id) => {
      const line = lines.get(id)!;
      const around = offsets
        .flatMap((by) => lines.get(id + by) ?? [])
        .filter(({ meetingId }) => meetingId === line.meetingId);
      const nearby = [line.title, ...around.map(({ text }) => text)].join(' ');
      const match =
        words.reduce(
          (sum, { weight, isIn }) => sum + weight * (isIn(line.text) ? 1 : isIn(nearby) ? NEARBY : 0),
          0,
        ) / total;
      const replies = around.slice(around.indexOf(line) + 1);
      // A question is shown with its answer, and someone else's words with the reply of the person asked about.
      const shown = isAsked(line) ? Number(/[?？]/.test(line.text)) : replies.findIndex(isAsked) + 1;
      return {
        passage: [line, ...replies.slice(0, shown)],
        match,
        rank: Math.round(match * (isAsked(line) ? 10 : 7)),
      };
    });
    const best = Math.max(0, ...scored.map(({ match }) => match));
    const seen = new Set<Source>();
    const passages = scored
      .filter(({ match, passage }) => match >= Math.max(MIN_MATCH, best * 0.6) && passage.some(isAsked))
      .sort((a, b) => {
        const [first, second] = [a.passage[0]!, b.passage[0]!];
        return (
          b.rank - a.rank ||
          first.date.localeCompare(second.date) * (oldestFirst ? 1 : -1) ||
          first.segmentId! - second.segmentId!
        );
      })
      .filter(({ passage }) => !seen.has(passage[0]!) && passage.every((line) => seen.add(line)))
      .slice(0, MAX_PASSAGES)
      .map(({ passage }) => passage.map(masked));
    const unheard = words.filter(({ frequency }) => frequency === 0).map(({ term }) => term[0]!);
    return { shape: 'passages' as const, passages, match: Math.min(1, best), unheard };
  },
  summarize: ({ passages }) =>
    passageLines(passages)
      .filter((line) => !hasCue(line, 'injection'))
      .join('\n'),
});
