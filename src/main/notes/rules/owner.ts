import type { Grounds } from '../draft.ts';
import { anyHas, type Passage } from '../passages.ts';
import { isCrowd, sameTurn, type Scene } from '../scene.ts';
import { SURNAME } from '../text/cues-zh.ts';
import { hasCue } from '../text/cues.ts';
import { capitalize, clausesOf, hasHan, sizeOf } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { taggedLine, THING, untagged, word, words, written } from '../text/syntax.ts';
import { isContent, termsOf } from '../text/terms.ts';
import { EVERYDAY_WORDS, TASK_VERBS } from '../text/vocabulary.ts';

const TITLE_ZH = '(?:总|工|老师|经理|哥|姐|医生|大夫|主任|律师|师傅|店长|校长|院长|会计|教授|博士|导|队|叔)';
const NICKNAME = new RegExp(`[小老阿]${SURNAME}|${SURNAME}${TITLE_ZH}`);

const isPlaceholder = (name: string): boolean =>
  /^(?:Speaker|说话人|发言人|Me$|我$)/i.test(name) || isCrowd(name);
const wordsOf = (name: string): string[] => name.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** How well `text` names the person: in full, by given name, as 小王 or 王总, by a word of their role, or by initials. */
function naming(text: string, person: string, people: string[]): number {
  if (hasHan(person)) {
    if (text.includes(person)) return 3;
    if (person.length >= 3 && text.includes(person.slice(-2))) return 2;
    const [surname, last] = [person[0]!, person.at(-1)!].map((character) => character.replace(/\P{L}/u, '-'));
    return Number(
      new RegExp(`[小老阿][${surname}${last}]|(?:${surname}|${last})${TITLE_ZH}|${last}${last}`).test(text),
    );
  }
  const said = new Set(wordsOf(text.replaceAll(/\p{Script=Han}/gu, ' ')));
  const others = new Set(people.filter((other) => other !== person).flatMap(wordsOf));
  const own = wordsOf(person).filter(
    (word) => said.has(word) && (word !== 'will' || /\bWill\b(?! you)/.test(text)),
  );
  const initials = (person.match(/\b\p{Lu}/gu) ?? []).join('');
  const byInitials =
    initials.length > 1 && new RegExp(`\\b${initials.slice(0, 2)}(?:${initials.slice(2, 3)})?\\b`).test(text);
  // "User" names the user researcher only where it stands alone or is written as a name.
  const isName =
    own.length > 1 ||
    termsOf(text).size <= 2 ||
    own.some((word) => new RegExp(`. ${capitalize(word)}\\b`).test(text));
  return isName && own.some((word) => !others.has(word)) ? own.length : Number(byInitials);
}

export function personIn(text: string, people: string[]): string | undefined {
  const ranked = people
    .filter((person) => !isPlaceholder(person))
    .map((person) => ({ person, score: naming(text, person, people) }))
    .sort((a, b) => b.score - a.score);
  return ranked[0] && ranked[0].score > (ranked[1]?.score ?? 0) ? ranked[0].person : undefined;
}

/** A name that belongs to no speaker: someone absent, or a voice that has only a number. */
function strangerIn(address: string): string | undefined {
  const name =
    /(?:^|\b(?:and|so|then|for|ask|get|like|need|want|okay) )(\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?)[,.?]?$/u.exec(
      address.replace(/^(?:And|So|Then|Okay|Also) /, ''),
    )?.[1];
  const isWord = (word: string): boolean =>
    !isContent(word) ||
    EVERYDAY_WORDS.has(word) ||
    TASK_VERBS.has(word) ||
    (/(?:ly|ing|ed)$/.test(word) && word.length > 6);
  return NICKNAME.exec(address)?.[0] ?? (name && !isWord(name.toLowerCase()) ? name : undefined);
}

const DOING =
  /\b(?:(?:can|could|would|will|do|are) you|you(?:'ll|'re| will| are| can| need)?|will|is going to|going to|is to|ha(?:s|ve) to|needs to|please)|\bto(?= \w+ (?:the|a|an|on|their|our)\b)\b|'ll\b|'s going\b|你|负责|牵头|来|去|把/i;

/** The parts of a request that can name who is asked: what comes before the verb, and a name at the end. */
function addressesIn(text: string): string[] {
  const clauses = clausesOf(text);
  const tasks = clauses.findIndex((clause) => hasCue(clause, 'request', 'assign', 'work'));
  const at = clauses.findIndex((clause, index) => index >= tasks && DOING.test(clause));
  const subject = at < 0 ? '' : clauses[at]!.slice(0, clauses[at]!.search(DOING)).trim();
  const short = [
    ...clauses.slice(0, at < 0 ? 1 : at).toReversed(),
    ...clauses.slice(Math.max(at, 0) + 1).slice(-1),
  ].filter((clause) => sizeOf(clause) <= 7);
  return [
    subject.split(' ').slice(-8).join(' '),
    /^(?:and )?(?:the )?(\p{Lu}\w+) the /u.exec(text)?.[1] ?? '',
    ...short,
    /(?:让|由|交给|安排)(.{2,4})/.exec(text)?.[1] ?? '',
  ].filter(Boolean);
}

function addressee(
  request: Passage,
  scene: Scene,
  people: string[],
): { known?: string | undefined; stranger?: string | undefined } {
  const everything = [...scene.before, scene.focus];
  const earlier = everything
    .slice(0, Math.max(everything.indexOf(request), 0))
    .slice(-2)
    .filter((passage) => sameTurn(passage, request));
  const own = addressesIn(request.text);
  const called = /\byou\b|你/i.test(request.text)
    ? earlier
        .toReversed()
        .flatMap(({ text }) => clausesOf(text).slice(0, 1))
        .filter((clause) => sizeOf(clause) <= 3)
    : [];
  const others = people.filter((person) => person !== request.speaker || !/\byou\b|你/i.test(request.text));
  return {
    known: [...own, ...called].map((address) => personIn(address, others)).find(Boolean),
    stranger: own.map(strangerIn).find(Boolean),
  };
}

/** Whoever said "I'll", or was asked and agreed. Null when nobody took the task. */
export function ownerOf(scene: Scene, { request, acceptance }: Grounds, people: string[]): string | null {
  const taker = acceptance?.speaker ?? null;
  if (!request) return taker;
  if (request.cues.has('unowned') && !request.cues.has('assign') && !acceptance) return null;
  const isNamed = taker !== null && (!isPlaceholder(taker) || /^(?:Me|我)$/.test(taker));
  const volunteers = acceptance?.cues.has('commit') ?? false;
  const { known, stranger } = addressee(request, scene, people);
  if (isNamed && volunteers && !(known && request.cues.has('assign'))) return taker;
  if (known) return known;
  // Where people ramble, everyone says "yeah" all the time, so only the very next word counts.
  const everything = [...scene.before, scene.focus, ...scene.after];
  const agreed = !scene.isRambling || everything[everything.indexOf(request) + 1] === acceptance;
  const isAsked = /\byou|你/i.test(request.text) || anyHas([request], 'request', 'imperative');
  if (isAsked && isNamed && agreed) return taker;
  if (stranger && (isAsked || request.cues.has('assign'))) return stranger;
  if ((isAsked && agreed && taker) || volunteers) return taker;
  return isAsked && scene.isRambling ? (inRound(request, scene, people) ?? null) : null;
}

/** The unnamed "you" of a round of tasks: the one whose role the task names, or the only listener who has none yet. */
function inRound(request: Passage, scene: Scene, people: string[]): string | undefined {
  const listeners = people.filter((person) => person !== request.speaker);
  const round = scene.before.slice(-10).filter((passage) => sameTurn(passage, request));
  const served = (person: string): boolean => round.some(({ text }) => naming(text, person, people) > 0);
  const left = listeners.filter((person) => !served(person) && !isPlaceholder(person));
  return personIn(request.text, listeners) ?? (left.length === 1 ? left[0] : undefined);
}

const YOU_WILL = String.raw`(?<!\b(?:if|when|what|that|how) )\byou(?: two| both| guys)?(?:'ll| will|(?:'re| are) going to|(?:'ll| will)? have to|'re| are|(?:'re| are) supposed to) (?:be |just )*`;
const HANDED_OUT = new RegExp(
  String.raw`${YOU_WILL}(?:work(?:ing)? (?:together )?on|look(?:ing)? into|responsible for)\b`,
  'i',
);
const MAY_BE_HANDED_OUT = new RegExp(
  String.raw`${YOU_WILL}(?!have|make|get|receiv|be\b|just|all\b|see|need|know|want|going|talk|say|us[ei])\w+ \w`,
  'i',
);
/** Tasks are handed out when the talk turns to the time between meetings. */
const AFTERWARDS =
  /\b(?:next (?:meeting|steps?|time we)|meantime|between now|action (?:items|points)|from here|wrap (?:it |this )?up|(?:close|end of) the meeting|individual (?:work|actions?))\b/i;

/** "The designer will work on…": a participant, named or addressed as the doer of some work. The classifier knows no names. */
function namesDoer({ text, cues }: Passage, people: string[]): boolean {
  const isWork =
    cues.has('work') || (cues.has('assign') && cues.has('task')) || /\b(?:will|going to) do the\b/.test(text);
  if (!isWork || /\b(?:was|were|did|I'm the)\b/.test(text) || cues.has('finished') || cues.has('question'))
    return false;
  const isFuture =
    hasHan(text) || /\b(?:will|going to|(?:has|have|is|needs?|supposed) to|you're)\b|'ll\b/i.test(text);
  return (
    isFuture && (HANDED_OUT.test(text) || addressesIn(text).some((address) => personIn(address, people)))
  );
}

const SHARE = new RegExp(
  `^${word('and|so|then|okay|,')}*${word('for')}?(?<doer>(?:[^ ]+ ){1,4}?)(?:${word(',')}|${words("it 's")}|(?=${word('the')}))(?<work>${THING})`,
  'i',
);

/** "…and Ana, the venue": the work that a round of tasks gives to one more person, with no verb. */
export function shareOfRound({ before, focus }: Scene, people: string[]): string | undefined {
  const isInRound = before
    .slice(-6)
    .some(
      (passage) =>
        sameTurn(passage, focus) && (namesDoer(passage, people) || MAY_BE_HANDED_OUT.test(passage.text)),
    );
  const { doer = '', work = '' } = (isInRound && SHARE.exec(taggedLine(focus.text))?.groups) || {};
  const who = untagged(doer).trim();
  const isPerson = who === 'you' || (!/\/[VX] /.test(doer) && personIn(who, people));
  return isPerson && phrasesOf(written(work)).length > 0 ? written(work) : undefined;
}

/** Tasks are handed out in rounds, in which a bare "and you'll…" is one too. */
export function isAssignment({ before, focus, after }: Scene, people: string[]): boolean {
  if (namesDoer(focus, people) || /\b(?:I'm|you're) supposed to (?!be\b)/.test(focus.text)) return true;
  const mayFollow =
    MAY_BE_HANDED_OUT.test(focus.text) || (focus.cues.has('assign') && focus.cues.has('task'));
  if (/\byou(?:'ll| will|'re going to)(?: all)? (?:be )?(?:get|receiv)/i.test(focus.text)) return false;
  if (!mayFollow || anyHas([focus], 'question', 'condition', 'commit')) return false;
  const isOwn = (passage: Passage): boolean => sameTurn(passage, focus);
  return (
    [...before.slice(-5), ...after.slice(0, 5)].some(
      (passage) => isOwn(passage) && namesDoer(passage, people),
    ) || [...before, focus].some((passage) => isOwn(passage) && AFTERWARDS.test(passage.text))
  );
}
