import { MASK } from '../../shared/secrets.ts';
import type { Candidate } from './draft.ts';
import { languageOf } from './language.ts';
import { anyHas, textOf, type Passage } from './passages.ts';
import { isTaskVerb } from './rules/action.ts';
import { explicitPart } from './rules/explicit.ts';
import { personIn } from './rules/owner.ts';
import { ownWords, quotation } from './rules/quotation.ts';
import { leansOnContext, pointsBack, substanceOf } from './rules/reference.ts';
import { shrugAt, speakersOf } from './scene.ts';
import { termsFoundIn } from './text/terms.ts';
import { hasCue } from './text/cues.ts';
import { clausesOf, hasHan, sizeOf } from './text/patterns.ts';

export const UNCLEAR = 'it does not name what it is about';

const BINDING =
  /\b(?:will|won't|going|must|should|needs?|wants?|ha(?:s|ve) to|can't|cannot|decided|agreed|let's|out|go|stick|use|no)\b|'ll\b/i;
const LONGEST_WORDS = 34;
const UNREAL =
  /\b(?:if (?:i|we) (?:ever|won|win|had|were)|in (?:an ideal|a perfect) world|hypothetically|imagine|one day|someday)\b|假设|理想情况|中了?(?:彩票|.{1,3}万)|我要是(?:有钱|当|能中)|有朝一日/i;

const DECLINED =
  /^(?:\w+,? )?I (?:can't|cannot|won't|don't need to)\b(?! promise| say| sleep)|(?:[做写交赶出弄搞]不[完了来上]|来不及|不[写做发去]了|没顾上)[。！]?$/i;

/** More than the verb of choosing. */
const namesSomething = (text: string): boolean =>
  substanceOf(text.replace(/\b(?:sell|target|aim|stick|chose|cost|focus)\w*(?= |\.$)/i, '')).length > 0;

const isDated = ({ grounds: { statement, acceptance } }: Candidate): boolean =>
  statement.cues.has('day') || (acceptance?.cues.has('day') ?? false);

/** "If that happens, I'll…". */
const isVow = ({ cues, text }: Passage): boolean =>
  cues.has('condition') && /\bI(?:'ll|'m| will)\b|我就|我请/.test(text) && !cues.has('worry');

/** It names things that nobody else speaks of. */
const isStray = ({ scene: { before, focus, after } }: Candidate): boolean =>
  focus.phrases.length > 0 &&
  termsFoundIn(
    focus.phrases.map(({ key }) => key),
    textOf([...before, ...after]),
  ).length === 0;

const isCommitment = ({ kind }: Candidate): boolean => kind !== 'risk' && kind !== 'question';

/** The reasons why what looks like an item is none, each judged from the talk around it alone. */
const DISMISSALS: Record<string, (candidate: Candidate) => boolean> = {
  /** Aimed at the note-taker, or following such words in the same breath. The reader's own dated promise still counts. */
  instruction: ({ scene: { lead, focus, before }, grounds: { statement, wording } }) => {
    const breath = before.filter(
      (passage) => lead.includes(passage) || passage.segments.includes(focus.segments[0]!),
    );
    const isOwn = statement.cues.has('commit') && statement.cues.has('day');
    return anyHas([focus, ...wording], 'injection') || (anyHas(breath, 'injection') && !isOwn);
  },
  secret: ({ grounds: { statement } }) =>
    statement.text.includes(MASK) && !anyHas([statement], 'commit', 'request', 'must', 'decide', 'worry'),
  empty: (candidate) =>
    !candidate.claim &&
    substanceOf(quotation(candidate)).length === 0 &&
    !(candidate.kind === 'decision' && isDated(candidate)),
  /** About the meeting itself: slides, turns, whether one can be heard. */
  procedure: (candidate) =>
    candidate.scene.isRambling &&
    candidate.kind !== 'todo' &&
    hasCue(ownWords(candidate), 'procedure', 'chatter'),
  answered: ({ scene, kind, confidence, grounds: { statement } }) =>
    kind === 'question' &&
    confidence < 0.8 &&
    statement.cues.has('question') &&
    !shrugAt(scene) &&
    !scene.isRambling,
  joke: (candidate) => {
    const {
      scene: { focus, rest, reply, later },
      grounds: { statement, request },
    } = candidate;
    const afterwards = [...rest, ...later.filter(({ speaker }) => speaker === focus.speaker)];
    if (/kidding|joking|玩笑|说着玩/i.test(textOf(afterwards))) return true;
    const isUnasked =
      candidate.kind === 'todo' && statement.cues.has('commit') && !request && !anyHas(reply, 'thanks');
    // Real work has a day, a request, a word of thanks or at least a subject.
    const isIdle =
      isUnasked &&
      !isDated(candidate) &&
      !anyHas([...rest, ...reply], 'agree', 'day') &&
      !anyHas(candidate.scene.before.slice(-4), 'unowned', 'should', 'must', 'worry') &&
      pointsBack(ownWords(candidate));
    return (
      isIdle ||
      (isUnasked &&
        !isDated(candidate) &&
        isStray(candidate) &&
        candidate.confidence < 0.85 &&
        !anyHas([...rest, ...reply], 'agree', 'day')) ||
      (statement.cues.has('whimsy') &&
        !isDated(candidate) &&
        (isVow(statement) || isUnasked || anyHas([statement, ...reply], 'joke')))
    );
  },
  hypothetical: (candidate) => {
    const { statement, request } = candidate.grounds;
    if (!isCommitment(candidate))
      return (
        isVow(statement) || (UNREAL.test(statement.text) && !anyHas([statement], 'harm', 'worry', 'question'))
      );
    return UNREAL.test(statement.text) || (isVow(statement) && !isDated(candidate) && !request);
  },
  rejected: (candidate) => {
    const {
      scene: { focus, reply, later },
      kind,
      grounds: { statement },
    } = candidate;
    const isAgreed = anyHas(reply, 'agree');
    const isOnlyAsked = kind !== 'todo' && statement.cues.has('question') && !isAgreed;
    const isOffer = anyHas([focus], 'propose', 'request') && !focus.cues.has('decide');
    const isRefused = anyHas(reply.slice(0, 2), 'refuse') && !anyHas(reply, 'day', 'commit');
    const isTakenBack =
      !isAgreed && later.some(({ speaker, cues }) => speaker === focus.speaker && cues.has('concede'));
    return isCommitment(candidate) && (isOnlyAsked || (isOffer && (isRefused || isTakenBack)));
  },
  declined: ({ kind, grounds: { statement } }) =>
    kind === 'todo' && DECLINED.test(clausesOf(statement.text).at(-1) ?? ''),
  finished: ({ scene: { focus, reply }, kind, grounds: { statement } }) => {
    if (kind === 'decision')
      return (
        (anyHas([statement], 'finished', 'object') ||
          /^last (?:year|time)\b|^[去上][年次回]/i.test(statement.text)) &&
        !anyHas([statement], 'decide', 'plan', 'retract', 'conclude') &&
        !/^(?:\w+,? ){0,2}(?:make|move|switch|let's)\b|[改换挪]/i.test(statement.text)
      );
    return (
      kind === 'todo' &&
      focus.cues.has('request') &&
      anyHas(reply.slice(0, 2), 'finished') &&
      !anyHas(reply, 'commit', 'day')
    );
  },
};

/** The name of the first reason to drop a candidate, if there is one. */
export const dismissal = (candidate: Candidate): string | undefined =>
  Object.keys(DISMISSALS).find((reason) => DISMISSALS[reason]!(candidate));

/** Why a model's sentence would embarrass the sender, if it would. */
export function critique(candidate: Candidate, text: string): string | null {
  const { kind, scene } = candidate;
  if (sizeOf(text) > LONGEST_WORDS) return 'it is too long';
  if (/\b(?:I|my|me|you|your|please)\b(?!\/)|[我你](?!们)/.test(text)) return 'it speaks of the speakers';
  if (scene.isRambling ? !namesSomething(text) : leansOnContext(text)) return UNCLEAR;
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
  if (
    scene.isRambling &&
    (kind === 'decision' || kind === 'requirement') &&
    !hasHan(text) &&
    !BINDING.test(text)
  )
    return 'it settles nothing';
  if (/[.?!] \p{Lu}/u.test(text) && kind !== 'risk' && kind !== 'question')
    return 'it is more than one sentence';
  return null;
}

const BROKEN_OFF =
  /\b(?:the|a|an|of|to|and|or|but|with|for|is|like|we|I|be|have|maybe|but not|something)[.?]$/;
const RESTARTED =
  /\b(?:the|a|an) (?:the|a|an|we|I|it|so|you|in)\b|\b(we|I|you|it|they)(?:'\w+)? (?:\w+ ){0,2}\1\b|\b(?:we|I|you) (?:I|we|you|it)\b|\p{Ll} (?:So|And|But|Okay|Yeah|Well|We|It|The)\b/u;

export const isGarbled = (text: string): boolean =>
  BROKEN_OFF.test(text) || RESTARTED.test(text) || sizeOf(text) > LONGEST_WORDS;

/** Whether the speakers' own words can go out as they are. Thinking aloud seldom can, and saying nothing is better. */
export function isPresentable({ scene, kind, claim, grounds }: Candidate, text: string): boolean {
  if (!scene.isRambling) return true;
  if (claim) return !text.startsWith('It ');
  const isUnclear = /[(（]/.test(text) || (kind !== 'question' && /[?？]$/.test(text));
  const isWhole =
    kind === 'todo'
      ? hasHan(text) || isTaskVerb(text) || grounds.statement.cues.has('day')
      : namesSomething(text) && !leansOnContext(text) && explicitPart(grounds.statement.text, kind) !== null;
  return isWhole && !isGarbled(text) && !isUnclear;
}
