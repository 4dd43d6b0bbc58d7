import type { StoredItem } from '../../memory/items.ts';
import type { Draft } from '../draft.ts';
import { anyHas, textOf } from '../talk/passages.ts';
import { actionOf } from '../rules/action.ts';
import { isBareValue, leansOnContext, substanceOf } from '../rules/reference.ts';
import { sameTurn, turnOf, type Scene } from '../talk/scene.ts';
import { hasCue } from '../text/cues.ts';
import { numbersOf } from '../text/numbers.ts';
import { coverage, termsFoundIn, termsOf } from '../text/terms.ts';
import {
  best,
  choiceIn,
  cites,
  contradicts,
  coreOf,
  echoes,
  isRule,
  retractions,
  valuesDiffer,
} from './compare.ts';

/** Whether the draft comes from the same words as the item, whatever the user has made of it since. */
export function sameSource(draft: Pick<Draft, 'gist' | 'sources'>, item: StoredItem): boolean {
  if (!cites(item, draft.sources.slice(0, 1))) return false;
  const [a, b] = [coreOf(draft.gist), coreOf(item.gist || item.text)];
  return (
    a === b ||
    (Math.min(coverage(a, b), coverage(b, a)) > 0.7 && !valuesDiffer(a, b)) ||
    Math.max(coverage(a, b), coverage(b, a)) === 1
  );
}

/** The item that a draft only says again. */
export function repeated(draft: Draft, scene: Scene, items: StoredItem[]): StoredItem | undefined {
  const named = substanceOf(coreOf(draft.gist));
  const isRecap = anyHas([...scene.before.slice(-8), scene.focus], 'recap');
  return best(items, (item) => {
    if (sameSource(draft, item)) return 2;
    // "Wednesday, then" only confirms a task's day.
    if (
      item.due &&
      draft.kind === 'decision' &&
      cites(item, scene.before.slice(-3)) &&
      scene.focus.cues.has('day') &&
      substanceOf(scene.focus.text).length === 0
    )
      return 1;
    if (
      item.kind === 'todo' &&
      draft.kind === 'todo' &&
      cites(item, scene.before.slice(-5)) &&
      (leansOnContext(coreOf(draft.gist)) ||
        (!actionOf(scene.focus.text) && (cites(item, scene.lead) || scene.focus.cues.has('unowned')))) &&
      item.due === draft.due &&
      item.owner === draft.owner
    )
      return 1;
    if (item.kind !== draft.kind && !(isRule(item.kind) && isRule(draft.kind))) return 0;
    if (item.owner && draft.owner && item.owner !== draft.owner) return 0;
    // "I'll get you a quote" is terse, but it names other work.
    if (
      draft.kind === 'todo' &&
      named.length > 0 &&
      !leansOnContext(coreOf(item.gist)) &&
      termsFoundIn(named, item.gist).length === 0
    )
      return 0;
    const gist = item.gist || item.text;
    if (gist === draft.gist) return 1;
    if (valuesDiffer(coreOf(gist), coreOf(draft.gist))) return 0;
    const [a, b] = [coreOf(draft.gist), coreOf(gist)];
    if (isRule(draft.kind) && choiceIn(a) && !choiceIn(b) && echoes(b, a) === 0) return 0;
    const [fullA, fullB] = [leansOnContext(a) ? draft.gist : a, leansOnContext(b) ? gist : b];
    const overlap = Math.max(
      termsOf(a).size > 1 ? coverage(a, fullB) : 0,
      termsOf(b).size > 1 ? coverage(b, fullA) : 0,
    );
    const sameTalk =
      cites(item, draft.sources.slice(0, 3)) &&
      cites(item, scene.before.slice(-4)) &&
      (leansOnContext(a) || leansOnContext(b)) &&
      Math.min(substanceOf(a).length, substanceOf(b).length) < 3;
    const isAssent =
      item.kind === draft.kind &&
      cites(item, scene.before.slice(-4)) &&
      !sameTurn(scene.focus, scene.before.at(-1)!) &&
      anyHas(turnOf(scene), 'agree', 'conclude', 'decide') &&
      substanceOf(a).length <= 3 &&
      !hasCue(a, 'must');
    // "As you say, we wait for the inspection."
    if (scene.focus.cues.has('adopt') && cites(item, scene.prompt) && echoes(b, a) > 0) return 1;
    const addsNothing = termsFoundIn(substanceOf(a), gist).length === substanceOf(a).length;
    const isNear = cites(item, scene.before.slice(-6)) && (addsNothing || isAssent);
    const needed = isRecap ? 0.5 : draft.kind === 'todo' ? 0.9 : isNear ? 0.4 : 0.75;
    return sameTalk || overlap >= needed ? overlap + 0.1 : 0;
  });
}

const DENIAL = /\b(?:can't|cannot|won't|no good|not)\b|不行|不能|不[了够]/i;

/** The earlier item that a draft overturns. */
export function overturned(draft: Draft, scene: Scene, items: StoredItem[]): StoredItem | undefined {
  const turn = turnOf(scene);
  const takenBack = retractions([...turn, ...scene.reply]);
  const changes = anyHas(turn, 'retract', 'reverse');
  const said = coreOf(draft.gist);
  return best(items, (item) => {
    if (draft.kind === 'todo' ? item.kind !== 'todo' : !isRule(item.kind) || !isRule(draft.kind)) return 0;
    if (sameSource(draft, item) || cites(item, [scene.focus])) return 0;
    const old = coreOf(item.gist);
    const shared = termsFoundIn(substanceOf(item.gist), said).length;
    const sameSubject = shared >= 2 && coverage(old, draft.gist) >= 0.5;
    if (draft.kind === 'todo') return changes && sameSubject && item.owner !== draft.owner ? shared : 0;
    // Rambling talk repeats every word sooner or later, so there only the two sentences are compared.
    if (scene.isRambling) return Number(contradicts(old, said));
    // "Yes, forget the old way" agrees with the item just made, and takes back an earlier one.
    const isEchoed = cites(item, scene.prompt) && termsFoundIn(substanceOf(old), takenBack).length < shared;
    if (isEchoed) return 0;
    if (echoes(old, takenBack) > 0) return 5 + echoes(old, takenBack) + shared;
    const differs = valuesDiffer(old, said);
    if (
      sameSubject &&
      (changes ||
        (differs &&
          substanceOf(said).every(
            (term) => numbersOf(term).size > 0 || termsFoundIn([term], item.gist).length > 0,
          )))
    )
      return 3 + shared;
    if (item.kind !== 'decision') return 0;

    const since = scene.before
      .slice(scene.before.findLastIndex((passage) => cites(item, [passage])) + 1)
      .slice(-12);
    // A bare "Friday it is" belongs to what was just said.
    if (isBareValue(said) && !cites(item, scene.before.slice(-8))) return 0;
    const objection = since.findIndex(
      (passage) => anyHas([passage], 'object', 'refuse', 'harm', 'retract') || DENIAL.test(passage.text),
    );
    // "December instead" and "November it is" share no word, but the objection between them names the first.
    const objected = objection < 0 ? 0 : echoes(old, textOf([...since.slice(objection), ...scene.lead]));
    const sameChoice = choiceIn(old) !== null && choiceIn(old) === choiceIn(said) && differs;
    const isNext = changes && since.length < 4 && cites(item, scene.before);
    const named = echoes(old, said);
    const signs =
      Math.min(objected, 2) +
      Math.min(named, 2) +
      [sameChoice, changes, isNext, anyHas(since, 'object'), DENIAL.test(said)].filter(Boolean).length;
    return (objected + named > 0 || (isNext && differs)) && signs >= 2 ? signs / 10 : 0;
  });
}
