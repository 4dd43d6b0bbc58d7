import type { Grounds } from '../draft.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { actionOf } from '../rules/action.ts';
import { declines, refuses } from '../rules/owner.ts';
import { leansOnContext, substanceOf } from '../rules/reference.ts';
import { personIn } from '../rules/names.ts';
import { sameTurn, turnOf, type Scene } from '../talk/scene.ts';
import { termsFoundIn } from '../text/terms.ts';

/** How far an acceptance may be from its request, in passages. */
const REACH = 8;

const asks = (passage: Passage): boolean =>
  anyHas([passage], 'request', 'assign', 'unowned') && !passage.cues.has('commit');
const isBare = (passage: Passage): boolean => leansOnContext(actionOf(passage.text) ?? passage.text);
const related = (a: Passage, b: Passage): boolean => termsFoundIn(substanceOf(a.text), b.text).length > 0;

/** Who takes up a request: the first to answer it, or for a task that was put to nobody, whoever offers. */
function acceptanceOf(request: Passage, following: Passage[]): Passage | undefined {
  const nextTask = following.findIndex(
    (passage) => asks(passage) && !isBare(passage) && !related(passage, request),
  );
  const talk = following.slice(0, nextTask < 0 ? REACH : nextTask);
  const takesIt = (passage: Passage): boolean =>
    passage.cues.has('commit') &&
    !anyHas([passage], 'whimsy', 'unowned') &&
    (isBare(passage) || related(passage, request));
  if (!anyHas([request], 'request', 'assign', 'imperative', 'question')) {
    const leftOpen = talk.findIndex((passage) => passage.cues.has('unowned'));
    return talk.slice(0, leftOpen < 0 ? 3 : leftOpen).find(takesIt);
  }
  const replies = talk.filter((passage) => !sameTurn(passage, request));
  // Once someone has declined, it goes to whoever steps in.
  const declined = replies.slice(0, 2).find(declines);
  const volunteer =
    declined &&
    replies.find(
      (passage) =>
        !sameTurn(passage, declined) &&
        (takesIt(passage) ||
          (passage.cues.has('agree') &&
            personIn(textOf(replies.slice(0, replies.indexOf(passage))), [passage.speaker ?? '']))),
    );
  if (volunteer) return volunteer;
  const answers = replies.slice(0, 4);
  // "Would you have a go?" "Gladly, I'll reword it": only the answer names the work.
  const namesWork = (passage: Passage): boolean =>
    passage.cues.has('commit') && !passage.cues.has('whimsy') && isBare(request);
  const first = answers.find(
    (passage, at) =>
      (at < 2 && request.cues.has('request') && namesWork(passage)) ||
      (takesIt(passage) && (at < 2 || request.cues.has('request'))) ||
      (passage.cues.has('agree') && !anyHas(answers.slice(0, at), 'commit')) ||
      (passage.cues.has('day') && substanceOf(passage.text).length < 2),
  );
  const turn = first
    ? answers
        .slice(answers.indexOf(first), answers.indexOf(first) + 3)
        .filter((passage) => sameTurn(passage, first))
    : [];
  return turn.find(takesIt) ?? turn.find(namesWork) ?? first;
}

/** Joins a task's request with the words that take it on, starting from either. */
export function exchangeOf(scene: Scene): Pick<Grounds, 'request' | 'acceptance'> {
  const { focus, before, after } = scene;
  const recent = before.slice(-REACH);
  const isReply = anyHas([focus], 'agree', 'day') && isBare(focus) && !asks(focus);
  // "The order goes in tomorrow" is a promise too.
  const isPromise =
    focus.cues.has('day') &&
    !asks(focus) &&
    !anyHas([focus], 'imperative', 'question', 'must', 'should') &&
    !/^(?:\w+, )?you(?! will|'ll| shall)|你(?<!给你)/i.test(focus.text);
  if (!focus.cues.has('commit') && !isReply && !isPromise) {
    // "Yes, put it on the list" only confirms what was just raised.
    const confirms = focus.cues.has('unowned') && isBare(focus);
    const raised = confirms
      ? recent.slice(-4).find((passage) => anyHas([passage], 'unowned', 'must') && !sameTurn(passage, focus))
      : undefined;
    return raised ? { request: raised } : { request: focus, acceptance: acceptanceOf(focus, after) };
  }
  if (refuses(focus)) return { acceptance: focus };
  const everything = [...recent, focus, ...after];
  const request = recent.findLast(
    (passage) =>
      (asks(passage) || (before.slice(-2).includes(passage) && anyHas([passage], 'must', 'should'))) &&
      !sameTurn(passage, focus) &&
      !passage.cues.has('chatter'),
  );
  const accepted = request && acceptanceOf(request, everything.slice(everything.indexOf(request) + 1));
  const addsNothing =
    accepted === focus ||
    substanceOf(actionOf(focus.text) ?? '').length === 0 ||
    !accepted?.cues.has('commit');
  const answersIt =
    accepted &&
    turnOf(scene).includes(accepted) &&
    ((isBare(focus) && addsNothing) || related(focus, request));
  return answersIt ? { request, acceptance: focus } : { acceptance: focus };
}

/** "Leave it with me" names no work, but takes on what was just asked for. */
export const isTakenOver = (scene: Scene): boolean =>
  scene.focus.cues.has('commit') &&
  !scene.focus.cues.has('chatter') &&
  isBare(scene.focus) &&
  exchangeOf(scene).request !== undefined;
