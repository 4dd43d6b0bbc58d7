import type { StoredItem } from '../../memory/items.ts';
import { personIn } from '../rules/names.ts';
import { isBareValue, substanceOf } from '../rules/reference.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import type { Scene } from '../talk/scene.ts';
import { datesIn } from '../text/dates.ts';
import { NUMBER } from '../text/numbers.ts';
import { hasHan } from '../text/patterns.ts';
import { termsFoundIn } from '../text/terms.ts';
import { best, cites, coreOf, valuesDiffer } from './compare.ts';

const GIVEN_TO =
  /\b(?:give|hand|pass|reassign) (?:it|that|them|the [\w ]{3,30}) (?:over )?to (\p{Lu}\p{Ll}+)/u;
const TOLD_TO = /(\p{Lu}\p{Ll}+), you (?:do|take|handle) the\b/u;
const PASSED_ON = /\bcould \p{Lu}\p{Ll}+ (?:take|do) it\?|能不能让.{3,6}？/u;

const settlesValue = (passage: Passage): boolean =>
  anyHas([passage], 'agree', 'conclude') && !passage.cues.has('question') && isBareValue(passage.text);

/** Spares reading the meeting's items for the many passages that cannot revise one. */
export const mayRevise = (passage: Passage): boolean =>
  [GIVEN_TO, TOLD_TO, PASSED_ON].some((form) => form.test(passage.text)) ||
  (passage.cues.has('number') && settlesValue(passage));

/** The task that a passage gives to someone else. */
export function handedOn(
  { focus, before, reply }: Scene,
  items: StoredItem[],
  people: string[],
): { item: StoredItem; owner: string } | undefined {
  const todos = items.filter(({ kind }) => kind === 'todo');
  const taker = PASSED_ON.test(focus.text) && personIn(focus.text, people);
  if (taker && reply[0]?.speaker === taker && anyHas(reply, 'agree', 'commit')) {
    const item = todos.findLast((todo) => todo.owner === focus.speaker && cites(todo, before.slice(-3)));
    if (item) return { item, owner: taker };
  }
  const talk = [...before.slice(-3), focus];
  const given = GIVEN_TO.exec(focus.text)?.[1];
  // "Give it to Ana" may also be the task itself, unless she was just asked to take one.
  const name =
    given && new RegExp(`${given} (?:take|do|handle)`).test(textOf(talk))
      ? given
      : TOLD_TO.exec(focus.text)?.[1];
  if (!name) return undefined;
  const item = best(todos, (todo) => {
    const said = given ? textOf(talk.filter((passage) => !cites(todo, [passage]))) : focus.text;
    const subject = substanceOf(coreOf(todo.gist));
    const named = termsFoundIn(subject, said).length;
    return named * 2 >= subject.length ? named : 0;
  });
  return item && { item, owner: personIn(name, people) ?? name };
}

/** "Can we do the 19th?" "Fine, the 19th then": the decision just made, with its new day or figure. */
export function renegotiated(
  { focus, before }: Scene,
  items: StoredItem[],
  meetingDay: string,
): { item: StoredItem; text: string } | undefined {
  const item = items.findLast((decision) => cites(decision, before.slice(-5)));
  if (item?.kind !== 'decision' || !settlesValue(focus) || !valuesDiffer(item.text, focus.text))
    return undefined;

  const [[day], [old, another]] = [datesIn(focus.text, meetingDay), datesIn(item.text, meetingDay)];
  if (day && old && !another) {
    const newDay = focus.text.slice(day.start, day.end);
    return { item, text: item.text.slice(0, old.start) + newDay + item.text.slice(old.end) };
  }
  // "Twenty-five" after "$20,000" has lost its unit, so both stay as they were said.
  const [figure] = focus.text.match(NUMBER) ?? [];
  if (day || old || !figure || !before.slice(-3).some(({ text }) => text.includes(figure))) return undefined;
  const bare = coreOf(item.text).replace(/[.。]$/, '');
  return {
    item,
    text: hasHan(bare) ? `${bare}（后改为${figure}）。` : `${bare} (then changed to ${figure}).`,
  };
}
