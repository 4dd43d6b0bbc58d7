import type { Candidate } from '../draft.ts';
import { languageOf } from '../language.ts';
import { isTaskVerb } from '../rules/action.ts';
import { personIn } from '../rules/names.ts';
import { ownWords } from '../rules/quotation.ts';
import { leansOnContext } from '../rules/reference.ts';
import { speakersOf } from '../talk/scene.ts';
import { hasHan, sizeOf } from '../text/patterns.ts';

export const UNCLEAR = 'it does not name what it is about';

const LONGEST_WORDS = 34;

/** Why a model's sentence would embarrass the sender, if it would. */
export function critique(candidate: Candidate, text: string): string | null {
  const { kind, scene } = candidate;
  if (sizeOf(text) > LONGEST_WORDS) return 'it is too long';
  if (/\b(?:I|my|me|you|your|please)\b(?!\/)|[我你](?!们)/.test(text)) return 'it speaks of the speakers';
  if (leansOnContext(text)) return UNCLEAR;
  if (/\b(the \w+)\b.*\b\1\.$/i.test(text)) return 'it goes in a circle';
  const [verb = ''] = ownWords(candidate).split(' ');
  const isInstruction = hasHan(text) || isTaskVerb(text) || text.startsWith(`${verb} `);
  if (kind === 'todo' && !isInstruction && languageOf(text) === 'en') return 'a task starts with a verb';
  const names = speakersOf(scene);
  if (personIn(text, names) && !personIn(ownWords(candidate), names)) return 'it speaks of the speakers';
  if (kind !== 'question' && /[?？]$/.test(text)) return 'it is a question';
  if (
    kind === 'question' &&
    !/[?？]$|\b(?:whether|open|unclear|unknown|undecided)\b|是否|待定|不确定/i.test(text)
  )
    return 'it is not a question';
  if (/[.?!] \p{Lu}/u.test(text) && kind !== 'risk' && kind !== 'question')
    return 'it is more than one sentence';
  return null;
}

const BROKEN_OFF =
  /\b(?:the|a|an|of|to|and|or|but|with|for|is|like|we|I|be|have|maybe|but not|something)[.?]$/;
const RESTARTED =
  /\b(?:the|a|an) (?:the|a|an|we|I|it|so|you|in|than)\b|\b(we|I|you|it|they)(?:'\w+)? (?:\w+ ){0,2}\1\b|\b(?:we|I|you) (?:I|we|you|it)\b|\p{Ll} (?:So|And|But|Okay|Yeah|Well|We|It|The)\b/u;

export const isGarbled = (text: string): boolean =>
  BROKEN_OFF.test(text) || RESTARTED.test(text) || sizeOf(text) > LONGEST_WORDS;

/** Whether the speakers' own words can go out as they are. Thinking aloud seldom can, and saying nothing is better. */
export function isPresentable({ scene, kind, claim }: Candidate, text: string): boolean {
  if (!scene.isRambling || claim) return true;
  const isUnclear = /[(（]/.test(text) || (kind !== 'question' && /[?？]$/.test(text));
  return !leansOnContext(text) && !isGarbled(text) && !isUnclear;
}
