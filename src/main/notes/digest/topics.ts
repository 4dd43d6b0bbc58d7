import type { Topic } from '../../../shared/meeting.ts';
import { hasRules } from '../language.ts';
import type { Passage } from '../talk/passages.ts';
import { capitalize, hasHan } from '../text/patterns.ts';
import type { Phrase } from '../text/phrases.ts';

/** What the topics and the summary need of a passage. It is kept for the whole meeting. */
export interface Line {
  segmentId: number;
  startMs: number | null;
  speaker: string | null;
  text: string;
  size: number;
  phrases: Phrase[];
}

export function lineOf({ segments, speaker, text, cues, size, phrases }: Passage): Line {
  const isAside = (['injection', 'joke', 'whimsy'] as const).some((cue) => cues.has(cue));
  const { id, startMs } = segments[0]!;
  return { segmentId: id, startMs, speaker, text, size, phrases: isAside ? [] : phrases };
}

const MOST_TOPICS = 12;
/** A meeting of n times this many words has about the square root of n topics. */
const WORDS_SCALE = 70;
const BLOCKS_A_TOPIC = 8;

export function tally(lines: Line[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const { key, weight } of lines.flatMap(({ phrases }) => phrases))
    totals.set(key, (totals.get(key) ?? 0) + weight);
  return totals;
}

function cosine(a: Map<string, number>, b: Map<string, number>): number {
  const norm = (vector: Map<string, number>): number =>
    Math.sqrt([...vector.values()].reduce((sum, value) => sum + value, 0));
  const shared = [...a].reduce((sum, [key, value]) => sum + Math.sqrt(value * (b.get(key) ?? 0)), 0);
  return shared / (norm(a) * norm(b) || 1);
}

/** Cuts the talk where the words before and after have least in common. */
export function sectionsOf(lines: Line[]): Line[][] {
  const words = lines.reduce((sum, { size }) => sum + size, 0);
  const wanted = Math.min(Math.max(Math.round(Math.sqrt(words / WORDS_SCALE)), 1), MOST_TOPICS);
  const blocks: Line[][] = [];
  let filled = Infinity;
  for (const line of lines) {
    if (filled >= words / wanted / BLOCKS_A_TOPIC && line.segmentId !== blocks.at(-1)?.at(-1)?.segmentId) {
      blocks.push([]);
      filled = 0;
    }
    blocks.at(-1)!.push(line);
    filled += line.size;
  }
  const reach = Math.max(Math.round((blocks.length / wanted) * 0.55), 1);
  const between = (from: number, to: number): Line[] => blocks.slice(from, to).flat();
  const gaps = blocks
    .map((_, at) => at)
    .filter((at) => at >= reach && at <= blocks.length - reach)
    .map((at) => ({ at, cohesion: cosine(tally(between(at - reach, at)), tally(between(at, at + reach))) }))
    .sort((a, b) => a.cohesion - b.cohesion);
  const cuts = [0];
  for (const { at } of gaps)
    if (cuts.length < wanted && cuts.every((cut) => Math.abs(cut - at) >= reach)) cuts.push(at);
  return cuts
    .sort((a, b) => a - b)
    .map((cut, index) => between(cut, cuts[index + 1] ?? blocks.length))
    .filter((section) => section.length > 0);
}

const contains = (whole: Phrase, part: Phrase): boolean =>
  hasHan(part.key) ? whole.text.includes(part.text) : ` ${whole.key} `.includes(` ${part.key} `);
const sharesWord = (a: Phrase, b: Phrase): boolean =>
  contains(a, b) || contains(b, a) || a.key.split(' ').some((word) => b.key.split(' ').includes(word));

/** A heading reads better in the plural, where anyone used it. */
function bestForm(uses: Phrase[]): Phrase {
  const [best] = uses.toSorted((a, b) => b.weight - a.weight);
  return { ...best!, text: uses.find(({ text }) => text === `${best!.text}s`)?.text ?? best!.text };
}

/** The phrases that mark these lines, best first and with no word twice. `interest` scales a phrase's score. */
export function keyPhrases(lines: Line[], count: number, interest: (phrase: Phrase) => number): string[] {
  const totals = tally(lines);
  const ranked = [
    ...Map.groupBy(
      lines.flatMap(({ phrases }) => phrases),
      ({ key }) => key,
    ),
  ]
    .map(([key, uses]) => ({
      key,
      uses: uses.length,
      phrase: bestForm(uses),
    }))
    // A phrase said once is a subject only if it plainly names a thing, and even then a poor one.
    .filter(({ uses, phrase }) =>
      uses > 1 ? phrase.weight > 0.45 : phrase.weight === 1 && lines.length < 200,
    )
    .map((entry) => {
      const length = hasHan(entry.key)
        ? Math.max(entry.phrase.text.length / 2, 1)
        : entry.key.split(' ').length;
      return {
        ...entry,
        score:
          totals.get(entry.key)! ** 0.7 *
          (entry.uses > 1 ? length : length === 2 ? 0.8 : 0.65) *
          interest(entry.phrase),
      };
    })
    .sort((a, b) => b.score - a.score);
  const chosen: Phrase[] = [];
  for (const { phrase, uses, score } of ranked) {
    if (chosen.length === count || score < Math.max(ranked[0]!.score * 0.3, 0.6)) break;
    // "Gift card" says more than "card", where it is a good part of the uses.
    const wider = ranked.find(
      (other) =>
        other.score > 0 &&
        other.phrase !== phrase &&
        other.uses >= uses / 4 &&
        (other.uses > 1 || other.phrase.isWhole) &&
        contains(other.phrase, phrase),
    );
    const name = wider?.phrase ?? phrase;
    if (!chosen.some((other) => sharesWord(name, other))) chosen.push(name);
  }
  return chosen.map(({ text }) => text);
}

export function listOf(names: string[], language = 'en'): string {
  const locale = names.some(hasHan) ? 'zh' : hasRules(language) ? 'en-GB' : language;
  return new Intl.ListFormat(locale, { type: 'conjunction' }).format(names);
}

/** Each section under the phrases that set it apart from the others. */
export function topicsOf(
  sections: Line[][],
  interest: (phrase: Phrase) => number,
  language: string,
): Topic[] {
  const tallies = sections.map(tally);
  const used = new Set<string>();
  return sections.flatMap((section, index) => {
    const share = (key: string): number =>
      tallies[index]!.get(key)! / tallies.reduce((sum, totals) => sum + (totals.get(key) ?? 0), 0);
    const names = keyPhrases(
      section,
      2,
      (phrase) => interest(phrase) * share(phrase.key) ** 0.6 * (used.has(phrase.text) ? 0.3 : 1),
    );
    for (const name of names) used.add(name);
    const { startMs, segmentId } = section[0]!;
    return names.length > 0 ? [{ title: capitalize(listOf(names, language)), startMs, segmentId }] : [];
  });
}
