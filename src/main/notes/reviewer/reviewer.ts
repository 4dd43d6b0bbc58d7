import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import { MASK } from '../../../shared/secrets.ts';
import type { Advisor } from '../model/advisor.ts';
import type { Candidate } from '../draft.ts';
import { isPlainPromise, patternsIn } from '../planner/features.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { chat, dialogue, languageOfTalk, promptsFor } from '../model/prompts.ts';
import { actionOf, isTaskVerb } from '../rules/action.ts';
import { declines, refuses } from '../rules/owner.ts';
import { asksWhen } from '../rules/deadline.ts';
import { ownWords, quotation } from '../rules/quotation.ts';
import { pointsBack, substanceOf } from '../rules/reference.ts';
import { shrugAt } from '../talk/scene.ts';
import { termsFoundIn } from '../text/terms.ts';
import { hasCue } from '../text/cues.ts';
import { clausesOf, hasHan } from '../text/patterns.ts';

/** Weak signs do not outweigh a planner that is this sure. */
const SURE_FROM = 0.82;

const UNREAL =
  /\b(?:if (?:i|we) (?:ever|won|win|had|were)|in (?:an ideal|a perfect) world|hypothetically|imagine|one day|someday)\b|假设|理想情况|中了?(?:彩票|.{1,3}万)|我要是(?:有钱|当|能中)|有朝一日/i;

const DECLINED =
  /^(?:\w+,? )?I (?:can't|cannot|won't|don't need to)\b(?! promise| say| sleep)|(?:[做写交赶出弄搞]不[完了来上]|来不及|不[写做发去]了|没顾上)[。！]?$/i;

/** Leaving the call, being away on a day, or a family matter. */
const ABSENCE =
  /\bI have to (?:go|run|drop|jump|leave)(?: off| now)?,|^my (?:son|daughter|kids?|wife|husband|m[ou]m|dad)\b|\b(?:talk|speak) to you (?:all|later|soon|next|then)\b|我(?:出差|请假|休假)，[^，]{0,5}。/i;

/** A reply after which a promise is void. */
const FORESTALLED =
  /\balready\b.*\b(?:it|them|that|those)\b|^(?:(?:actually|no|please),? )*(?:don't(?:[,.]| do that| \w+ (?:it|them) (?:yet|until))|hold off)|不用.{1,2}了/i;

const isDated = ({ grounds: { statement, acceptance } }: Candidate): boolean =>
  statement.cues.has('day') || (acceptance?.cues.has('day') ?? false);

/** "If that happens, I'll…". */
const isVow = ({ cues, text }: Passage): boolean =>
  cues.has('condition') && /\bI(?:'ll|'m| will)\b|我就|我请/.test(text) && !cues.has('worry');

/** It names things that nobody else speaks of. */
const isStray = ({ scene: { before, focus, after } }: Candidate): boolean =>
  focus.phrases.length > 0 &&
  // Work is on a thing that everyone knows, and a quip brings in a new one.
  !(isTaskVerb(actionOf(focus.text) ?? '') && /\b(?:the|our) (?!whole|entire)/.test(focus.text)) &&
  before.length > 0 &&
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
    confidence < SURE_FROM &&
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
    const isUnheeded =
      isUnasked &&
      !isDated(candidate) &&
      !anyHas([...rest, ...reply], 'agree', 'day') &&
      !reply.some(asksWhen) &&
      !isPlainPromise(statement) &&
      !patternsIn(candidate.scene).includes('undated promise');
    const isVague =
      pointsBack(ownWords(candidate)) &&
      !anyHas(candidate.scene.before.slice(-4), 'unowned', 'should', 'must', 'worry');
    return (
      (isUnheeded && (isVague || (isStray(candidate) && candidate.confidence < SURE_FROM))) ||
      (statement.cues.has('whimsy') &&
        !isDated(candidate) &&
        (isVow(statement) || isUnasked || anyHas([statement, ...reply], 'joke')))
    );
  },
  hypothetical: (candidate) => {
    const { statement, request } = candidate.grounds;
    if (!isCommitment(candidate))
      return (
        (isVow(statement) || UNREAL.test(statement.text)) && !anyHas([statement], 'harm', 'worry', 'question')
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
    const isOnlyAsked =
      (kind !== 'todo' || /\bme to\b|^(?:Can|Could|May) I ask\b(?! you to)/.test(statement.text)) &&
      statement.cues.has('question') &&
      !isAgreed;
    const isOffer = anyHas([focus], 'propose', 'request') && !focus.cues.has('decide');
    if (kind === 'todo' && focus.cues.has('request') && reply.slice(0, 1).some(refuses)) return true;
    const isRefused = anyHas(reply.slice(0, 2), 'refuse') && !anyHas(reply, 'day', 'commit');
    const isTakenBack =
      !isAgreed && later.some(({ speaker, cues }) => speaker === focus.speaker && cues.has('concede'));
    return isCommitment(candidate) && (isOnlyAsked || (isOffer && (isRefused || isTakenBack)));
  },
  declined: ({ kind, grounds: { statement } }) =>
    kind === 'todo' &&
    (DECLINED.test(clausesOf(statement.text).at(-1) ?? '') ||
      ABSENCE.test(statement.text) ||
      (declines(statement) && !actionOf(statement.text) && !hasHan(statement.text))),
  finished: ({ scene: { focus, reply }, kind, grounds: { statement } }) => {
    if (
      kind === 'decision' &&
      /^last year\b|^去年/i.test(statement.text) &&
      !/this (?:year|time)|今年|这[次回]/i.test(statement.text)
    )
      return true;
    if (kind === 'decision')
      return (
        (anyHas([statement], 'finished', 'object') || /^last time\b|^上[次回]/i.test(statement.text)) &&
        !anyHas([statement], 'decide', 'plan', 'retract', 'conclude') &&
        !/^(?:\w+,? ){0,2}(?:make|move|switch|let's)\b|[改换挪]/i.test(statement.text)
      );
    const isForestalled = reply.some(({ text, cues }) => FORESTALLED.test(text) && !cues.has('commit'));
    if (kind === 'todo' && focus.cues.has('commit') && isForestalled) return true;
    return (
      kind === 'todo' &&
      focus.cues.has('request') &&
      !/\beveryone\b|大家/i.test(focus.text) &&
      anyHas(reply.slice(0, 2), 'finished') &&
      !anyHas(reply, 'commit', 'day')
    );
  },
};

/** The name of the first reason to drop a candidate, if there is one. */
const dismissal = (candidate: Candidate): string | undefined =>
  Object.keys(DISMISSALS).find((reason) => DISMISSALS[reason]!(candidate));

/** A small model's verdicts are little better than chance, but it is seldom this sure of them. */
const DROPPED_BELOW = 0.1;

/** Why a candidate is dropped, if it is. A model has the last word on a doubtful one. */
export async function review(
  candidate: Candidate,
  meetingLanguage: string,
  advisor: Advisor,
): Promise<string | undefined> {
  const { scene, grounds, confidence } = candidate;
  const language = languageOfTalk(grounds.statement.text, meetingLanguage);
  const reason = dismissal(candidate);
  if (reason || confidence >= DOUBTFUL_BELOW || !advisor.covers(language)) return reason;
  const verdicts = ['serious', 'joke', 'rejected', 'finished'];
  const odds = await advisor.weigh(chat(promptsFor(language).reviewer, dialogue(scene)), verdicts);
  return odds && odds[0]! < DROPPED_BELOW ? verdicts[odds.indexOf(Math.max(...odds))] : undefined;
}
