import type { Segment } from '../../../shared/meeting.ts';
import { maskSecrets } from '../../../shared/secrets.ts';
import { hasRules } from '../language.ts';
import { cuesOf, hasCue, type Cue } from '../text/cues.ts';
import { fluent, isHalting } from '../text/disfluency.ts';
import { clausesOf, hasHan, joinText, sizeOf } from '../text/patterns.ts';
import { wordsOf, type Word } from '../text/grammar.ts';
import { phrasesIn, type Phrase } from '../text/phrases.ts';
import type { Script } from '../text/script.ts';
import { isContent, termsOf, tokensOf } from '../text/terms.ts';

/** One sentence of one speaker, put together again where the transcript cut it. */
export interface Passage {
  /** The same on every reading of the transcript. */
  id: string;
  segments: Segment[];
  speaker: string | null;
  text: string;
  /** In words. */
  size: number;
  /** It came with restarts, which `text` no longer shows. */
  isHalting: boolean;
  cues: ReadonlySet<Cue>;
  terms: ReadonlySet<string>;
  words: Word[];
  phrases: Phrase[];
}

interface Clause {
  id: string;
  segment: Segment;
  text: string;
}

const LONGEST_WORDS = 36;
const LONGEST_PAUSE_MS = 3000;
/** Speech recognition ends a cut-off sentence with a full stop too. */
const CUT_OFF = /(?:\.\.\.|…|\b(?:the|a|an|of|and|or|but|by|my|our|your|will|I'll|we'll|to|is)\.)$/;

/** "Ana will book the hall, Ben the band." */
const ANOTHER_SHARE = /^(?:and )?(?:the )?\p{Lu}\w+ the \w/u;

const ANOTHER_PROMISE =
  /^and (?:I'll|I will|(?!it|that|this|they|we|you|s?he)\w+ will) (?!have\b|be\b|let\b)/i;

const textOfClauses = (clauses: Clause[]): string => joinText(clauses.map(({ text }) => text));
const isTask = (text: string): boolean =>
  hasCue(text, 'commit', 'assign', 'request') && termsOf(text).size >= 2;

function clausesIn(segment: Segment, read: Script['read'], tidy: typeof fluent): Clause[] {
  return clausesOf(tidy(read(segment.text)))
    .flatMap((text) => text.split(/ (?=and (?:\p{L}+ (?:will|is going to)|[Ii]'ll|I'm going to) )/u))
    .flatMap((text) => text.match(/\S.{0,239}(?=\s|$)|\S.{0,119}/gu) ?? [])
    .map((text, index) => ({ id: `${segment.id}:${index}`, segment, text }));
}

function continues(sentence: Clause[], next: Clause): boolean {
  const last = sentence.at(-1)!;
  const size = sizeOf(textOfClauses(sentence));
  if (size + sizeOf(next.text) > LONGEST_WORDS + 12) return false;
  const ended = /[.?!。！？；]["”]?$/.test(last.text);
  if (last.segment === next.segment) return !ended;
  const pause = (next.segment.startMs ?? 0) - (last.segment.endMs ?? 0);
  if (pause > LONGEST_PAUSE_MS || size > LONGEST_WORDS - 12) return false;
  if (ended)
    return (
      CUT_OFF.test(last.text) &&
      (/^\p{Ll}/u.test(next.text) || !/(?:to|is|will|by|…|\.\.)\.?$/.test(last.text))
    );
  const startsAgain =
    /^(?:okay|great|alright|thanks|(?:do|can|could|should) (?:we|you|i))\b/i.test(next.text) ||
    (/^\p{Lu}\p{Ll}/u.test(next.text) && !isContent(tokensOf(next.text)[0]!));
  if (
    startsAgain ||
    (size >= 7 && /^(?:and|but|so|because)\b/.test(next.text) && termsOf(next.text).size > 0)
  )
    return false;
  // With no mark at all, Chinese gives no other sign of a sentence's end than the pause.
  return !hasHan(last.text.at(-1)!) || (last.segment.endMs !== null && pause < 400 && size < 12);
}

export function toPassages(
  segments: Segment[],
  read: Script['read'] = (text) => text,
  language = 'en',
  secrets: Iterable<string> = [],
): Passage[] {
  // Elsewhere, "um" and "er" are words, and "la lavadora" is no stutter.
  const tidy = hasRules(language) ? fluent : (text: string) => text.trim();
  const sentences: Clause[][] = [];
  const open = new Map<string | null, Clause[]>();
  for (const clause of segments.flatMap((segment) => clausesIn(segment, read, tidy))) {
    const { speaker } = clause.segment;
    const sentence = open.get(speaker);
    // Back-channel does not interrupt the person who has the floor.
    // With no times, nothing shows that a reply was only that.
    if (sizeOf(clause.text) > 3 || clause.segment.startMs === null)
      for (const other of open.keys()) if (other !== speaker) open.delete(other);
    const joins = sentence && continues(sentence, clause);
    const secondTask =
      joins &&
      (!hasHan(clause.text) || /^[^我你]{2,3}你/.test(clause.text)) &&
      (ANOTHER_SHARE.test(clause.text) || ANOTHER_PROMISE.test(clause.text)
        ? hasCue(textOfClauses(sentence), 'task')
        : isTask(clause.text) && isTask(textOfClauses(sentence)));
    if (joins && !secondTask) {
      const last = sentence.at(-1)!;
      last.text = last.text.replace(/(?:\.+|…)$/, '');
      sentence.push(clause);
      continue;
    }
    // "…, and Ana, you do that": the name goes with the second task.
    const named =
      secondTask &&
      sentence.length > 1 &&
      /^(?:and )?\p{Lu}/u.test(sentence.at(-1)!.text) &&
      sizeOf(sentence.at(-1)!.text) <= 4;
    const started = [...(named ? sentence.splice(-1) : []), clause];
    sentences.push(started);
    open.set(speaker, started);
  }
  let previous = '';
  return sentences.map((clauses) => {
    // A secret may show as one only by the question before it.
    const question = /[?？]$/.test(previous) ? `${previous}\n` : '';
    const text = maskSecrets(question + tidy(textOfClauses(clauses)), secrets).slice(question.length);
    previous = text;
    const words = wordsOf(text);
    const { id, segment } = clauses[0]!;
    const sources = [...new Set(clauses.map((clause) => clause.segment))];
    return {
      id,
      segments: sources,
      speaker: segment.speaker && read(segment.speaker),
      text,
      size: sizeOf(text),
      isHalting: sources.some((source) => isHalting(source.text)),
      cues: cuesOf(text),
      terms: termsOf(text),
      words,
      phrases: phrasesIn(words),
    };
  });
}

export const textOf = (passages: Passage[]): string => joinText(passages.map(({ text }) => text));

export const anyHas = (passages: Passage[], ...cues: Cue[]): boolean =>
  passages.some((passage) => cues.some((cue) => passage.cues.has(cue)));
