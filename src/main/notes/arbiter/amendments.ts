import type { StoredItem } from '../../memory/items.ts';
import { anyHas, textOf } from '../talk/passages.ts';
import { actionOf } from '../rules/action.ts';
import { deadlineIn, lastDayIn } from '../rules/deadline.ts';
import { substanceOf } from '../rules/reference.ts';
import { turnOf, type Scene } from '../talk/scene.ts';
import { datesIn } from '../text/dates.ts';
import { termsFoundIn } from '../text/terms.ts';
import { best, cites, coreOf, echoes, retractions } from './compare.ts';

/** The item that a passage takes back without putting another in its place. */
export function withdrawn(scene: Scene, items: StoredItem[]): StoredItem | undefined {
  const { focus, lead, reply } = scene;
  if (
    !focus.cues.has('retract') ||
    anyHas([focus], 'question', 'condition', 'propose', 'commit', 'past', 'worry') ||
    anyHas(reply.slice(0, 1), 'refuse')
  )
    return undefined;
  const takenBack = retractions([...lead.slice(-1), focus]);
  const needed = scene.isRambling ? 2 : Math.min(2, substanceOf(takenBack).length - 1);
  return best(items, (item) => {
    if (item.kind === 'risk' || item.kind === 'question' || cites(item, [focus])) return 0;
    // 不用订了 names only the verb.
    const verb = /不用(.)了/.exec(focus.text)?.[1];
    if (verb && item.kind === 'todo' && item.gist.startsWith(verb) && cites(item, scene.before)) return 3;
    const named = echoes(coreOf(item.gist), takenBack);
    return named >= needed ? named : 0;
  });
}

/** The task to which a passage gives another day. */
export function postponed(
  scene: Scene,
  items: StoredItem[],
  meetingDay: string,
): { item: StoredItem; due: string } | undefined {
  const { focus, before } = scene;
  const due = focus.cues.has('day')
    ? deadlineIn(focus.text, meetingDay, lastDayIn(before, meetingDay))
    : null;
  const talk = [...before.slice(-3), focus];
  const changes =
    anyHas(talk, 'reverse', 'object', 'retract') ||
    /\b(?:can't|won't|not|no|earlier|sooner|later|please|make (?:it|that))\b|不|[挪早晚]/i.test(
      textOf(turnOf(scene)),
    );
  if (!due || !changes || focus.cues.has('chatter') || (due === meetingDay && !focus.cues.has('commit')))
    return undefined;
  // The day may be one that a task of its own has just been given.
  if (items.some((todo) => todo.due === due && cites(todo, [focus]))) return undefined;
  const ownTask =
    focus.cues.has('commit') || focus.cues.has('request') ? substanceOf(actionOf(focus.text) ?? '') : [];
  const item = best(items, (todo) => {
    if (termsFoundIn(ownTask, todo.gist).length < ownTask.length) return 0;
    if (todo.kind !== 'todo' || todo.due === due || cites(todo, turnOf(scene))) return 0;
    const namesOldDay = datesIn(textOf(talk), meetingDay).some(({ date }) => date === todo.due);
    const named = termsFoundIn(
      substanceOf(coreOf(todo.gist)),
      textOf(talk.filter((passage) => !cites(todo, [passage]))),
    ).length;
    const justSaid =
      cites(todo, before.slice(-4)) &&
      // Another matter in between takes the day for itself.
      before
        .slice(before.findLastIndex((passage) => cites(todo, [passage])) + 1)
        .every(({ text, cues }) => cues.has('day') || substanceOf(text).length < 2) &&
      substanceOf(todo.owner === focus.speaker ? focus.text : textOf(turnOf(scene))).length < 1;
    const signs =
      Math.min(named, 2) + Number(namesOldDay) + Number(todo.owner === focus.speaker) + Number(justSaid) * 2;
    const isOwnMove =
      todo.owner === focus.speaker &&
      termsFoundIn(substanceOf(todo.gist), textOf([...scene.lead, focus])).length > 0;
    return signs >= 3 || (named > 0 && namesOldDay) || (isOwnMove && !focus.cues.has('commit')) ? signs : 0;
  });
  return item && { item, due };
}

/** The open question that a passage, or a decision drawn from it, answers. */
export function answered(scene: Scene, items: StoredItem[], isDecision: boolean): StoredItem | undefined {
  const turn = turnOf(scene);
  if (
    !(isDecision || scene.focus.cues.has('answer')) ||
    anyHas(turn, 'unknown') ||
    scene.focus.cues.has('question')
  )
    return undefined;
  return best(items, (item) => {
    if (item.kind !== 'question' || cites(item, turn)) return 0;
    const subject = substanceOf(coreOf(item.gist));
    const named = termsFoundIn(subject, textOf(turn)).length;
    return named >= Math.min(2, subject.length) && (!isDecision || named >= subject.length * 0.6) ? named : 0;
  });
}

/** A sentence that runs through several items only says them again. */
export const isRecap = ({ focus }: Scene, items: StoredItem[]): boolean =>
  focus.cues.has('recap') && items.filter((item) => echoes(coreOf(item.gist), focus.text) > 0).length > 1;
