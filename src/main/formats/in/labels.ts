/** Telling a speaker's name before a colon from the start of a sentence. */

const LABELLED = /^(?:>>\s*|[-–—]\s+)?([^:：]{1,80}?)\s*(?:：|:(?!\/\/|(?<=\d:)\d\d))\s*(.*)$/;
const NUMBERED = /^(?:speaker|participant|说话人|說話人|发言人|發言人|讲话人|参会人)[ _]?\w{1,3}$/i;
const PARTICLES = /^(?:van|von|de[lnr]?|d[aiou]s?|la|le|al|el|bin|ter|of|and)$/;
const HEADINGS =
  /^(?:notes?|nb|ps|todo|to do|action(?: items?)?|agenda|decision|summary|next steps?|update|example|problem|step \d+|option \w|first|second|third|注意?|备注|结论|总结|待办|问题|例如|比如|首先|其次|最后|第.点?)$/i;

/** Affiliations and pronouns say nothing about whether the rest is a name. */
const bare = (label: string): string => label.replaceAll(/[(（[][^)）\]]*[)）\]]|\s[|@/–-]\s.*/g, '').trim();

/** Could be a name at all: short, and not a sentence or a heading. */
export function isPossibleName(label: string): boolean {
  if (label.length > 80) return false;
  const name = bare(label) || label;
  return (
    /[\p{L}\p{N}]/u.test(name) &&
    !/[?!;。，？！；"“]|\p{L}{5}\.\s|\p{sc=Han}{13}/u.test(name) &&
    name.split(/\s+/).length <= 6 &&
    !HEADINGS.test(name)
  );
}

/** Written as names are: capitalized words, or a few Chinese characters. */
export function looksLikeName(label: string): boolean {
  const name = bare(label);
  if (NUMBERED.test(name)) return true;
  if (/\p{sc=Han}/u.test(name)) return !/\p{sc=Han}{5}|[是说的了]$/u.test(name);
  return (
    /\p{L}/u.test(name) && name.split(/\s+/).every((word) => !/^\p{Ll}/u.test(word) || PARTICLES.test(word))
  );
}

export interface Labelled {
  speaker: string;
  text: string;
}

export const tidyName = (label: string): string =>
  label
    .replace(/^(?:\*\*|[[【])(.*)(?:\*\*|[\]】])$/, '$1')
    .replaceAll(/\s+/g, ' ')
    .trim();

export function splitLabel(line: string): Labelled | undefined {
  const [, label = '', text = ''] =
    LABELLED.exec(line.replace(/^(\*\*[^*]{1,80})([:：])\*\*/, '$1**$2')) ?? [];
  const speaker = tidyName(label);
  return isPossibleName(speaker) ? { speaker, text } : undefined;
}

export function tally(names: (string | undefined)[]): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

/** Where most lines have a label, any short one is a name ("nixo"). Elsewhere it must look like one, or recur. */
export function splitLabels(lines: string[]): (Labelled | undefined)[] {
  const candidates = lines.map(splitLabel);
  const counts = tally(candidates.map((line) => line?.speaker));
  const share = candidates.filter(Boolean).length / lines.length;
  const isName = (label: string): boolean => {
    const words = bare(label).split(/\s+/).length;
    const isShort = words <= 2 && !/\p{sc=Han}{7}|[是说]$/u.test(label);
    const recurs = counts.get(label)! > 1;
    return looksLikeName(label) || (share > 0.5 ? isShort || recurs || share > 0.9 : isShort && recurs);
  };
  return candidates.map((line) => (line && isName(line.speaker) ? line : undefined));
}
