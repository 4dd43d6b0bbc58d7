import type { StoredItem } from '../memory/items.ts';
import type { Draft } from './draft.ts';
import { anyHas, textOf, type Passage } from './passages.ts';
import { deadlineIn } from './rules/deadline.ts';
import { substanceOf } from './rules/reference.ts';
import { turnOf, type Scene } from './scene.ts';
import { hasCue } from './text/cues.ts';
import { datesIn, namesDay } from './text/dates.ts';
import { numbersOf } from './text/numbers.ts';
import { clausesOf } from './text/patterns.ts';
import { coverage, termsFoundIn, termsOf } from './text/terms.ts';

/** An item's own words, without the bracketed sentence that it refers to. */
const coreOf = (gist: string): string => gist.replace(/ ?[(（].*[)）]/s, '');

const isRule = (kind: string): boolean => kind === 'decision' || kind === 'requirement';

/** How many of an item's distinctive words and figures a text repeats. */
function echoes(gist: string, text: string): number {
  const said = numbersOf(text);
  const words = termsFoundIn(substanceOf(gist), text).filter((term) => numbersOf(term).size === 0);
  const days = gist.match(/\b\w+day\b|(?:周|星期|礼拜)[一二三四五六日天]/gi) ?? [];
  const months = gist.match(/\b(?:Jan|Febr)uary|March|April|June|July|August|\w+(?:em|o)ber\b/g) ?? [];
  return (
    words.length +
    [...days, ...months].filter((name) => text.includes(name)).length +
    [...numbersOf(gist)].filter((value) => value > 2 && said.has(value)).length
  );
}

function valuesDiffer(a: string, b: string): boolean {
  const valuesOf = (text: string): unknown[] => [
    ...numbersOf(text),
    ...datesIn(text, '2000-01-01').map(({ date }) => date),
  ];
  const [first, second] = [valuesOf(a), valuesOf(b)];
  return first.some((value) => !second.includes(value)) && second.some((value) => !first.includes(value));
}

const choiceIn = (text: string): 'day' | 'figure' | null =>
  namesDay(coreOf(text)) ? 'day' : numbersOf(coreOf(text)).size > 0 ? 'figure' : null;

/** Whether two sentences are about the same thing, and one denies it or gives it another figure. */
function contradicts(a: string, b: string): boolean {
  const [first, second] = [substanceOf(coreOf(a)), substanceOf(coreOf(b))];
  const shared = first.filter((term) => second.includes(term)).length;
  const denies = (text: string): boolean =>
    /\b(?:not?|never|drop|scrap|without|out|rid)\b|n't|不|取消/i.test(text);
  return (
    shared >= Math.max(first.length, second.length) * 0.6 &&
    shared > 0 &&
    (denies(a) !== denies(b) || valuesDiffer(a, b))
  );
}

/** The latest of the items with the highest score above zero. */
function best(items: StoredItem[], score: (item: StoredItem) => number): StoredItem | undefined {
  const scored = items.map((item) => ({ item, value: score(item) })).filter(({ value }) => value > 0);
  return scored.sort((a, b) => b.value - a.value || b.item.id - a.item.id)[0]?.item;
}

const cites = (item: StoredItem, passages: Passage[]): boolean =>
  passages.some(({ segments }) => segments.some(({ id }) => item.evidence.includes(id)));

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
  const isRecap = anyHas([...scene.before.slice(-8), scene.focus], 'recap');
  return best(items, (item) => {
    if (sameSource(draft, item)) return 2;
    // "Wednesday, then" only confirms a task's day.
    if (
      item.due &&
      draft.kind === 'decision' &&
      cites(item, scene.before.slice(-3)) &&
      scene.focus.cues.has('day') &&
      substanceOf(scene.focus.text).length < 3
    )
      return 1;
    if (item.kind !== draft.kind && !(isRule(item.kind) && isRule(draft.kind))) return 0;
    if (item.owner && draft.owner && item.owner !== draft.owner) return 0;
    const gist = item.gist || item.text;
    if (valuesDiffer(coreOf(gist), coreOf(draft.gist))) return 0;
    const [a, b] = [coreOf(draft.gist), coreOf(gist)];
    const overlap = Math.max(
      termsOf(a).size > 1 ? coverage(a, gist) : 0,
      termsOf(b).size > 1 ? coverage(b, draft.gist) : 0,
    );
    const sameTalk =
      cites(item, draft.sources.slice(0, 3)) &&
      cites(item, scene.before.slice(-4)) &&
      (substanceOf(a).length < 2 || substanceOf(b).length < 2);
    const isAssent =
      item.kind === draft.kind &&
      cites(item, scene.prompt) &&
      anyHas(turnOf(scene), 'agree', 'conclude') &&
      !hasCue(a, 'must');
    const addsLittle = substanceOf(a).length - termsFoundIn(substanceOf(a), gist).length <= 1;
    const isNear = cites(item, scene.before.slice(-6)) && (addsLittle || isAssent);
    const needed = isRecap ? 0.5 : draft.kind === 'todo' ? 0.9 : isNear ? 0.4 : 0.75;
    return sameTalk || overlap >= needed ? overlap + 0.1 : 0;
  });
}

/** The clauses of a turn that take something back, with the clause that names it where "that" does not. */
function retractions(passages: Passage[]): string {
  const clauses = passages.flatMap(({ text }) => clausesOf(text));
  return clauses
    .flatMap((clause, index) =>
      hasCue(clause, 'retract') ? [termsOf(clause).size > 1 ? '' : (clauses[index - 1] ?? ''), clause] : [],
    )
    .join(' ');
}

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
    if (sameSubject && (changes || (differs && coverage(old, draft.gist) >= 0.6))) return 3 + shared;
    if (item.kind !== 'decision') return 0;

    const since = scene.before
      .slice(scene.before.findLastIndex((passage) => cites(item, [passage])) + 1)
      .slice(-12);
    const objection = since.findIndex((passage) => passage.cues.has('object'));
    if (objection < 0)
      return Number(changes && since.length < 4 && cites(item, scene.before) && (differs || shared > 0));
    // "December instead" and "November it is" share no word, but the objection between them names the first.
    const objected = echoes(old, textOf([...since.slice(objection), ...scene.lead]));
    const sameChoice = choiceIn(old) !== null && choiceIn(old) === choiceIn(said);
    const signs = Math.min(objected, 2) + Math.min(shared, 2) + Number(sameChoice) + Number(changes);
    return objected + shared > 0 && signs >= 3 ? signs / 10 : 0;
  });
}

/** The item that a passage takes back without putting another in its place. */
export function withdrawn(scene: Scene, items: StoredItem[]): StoredItem | undefined {
  const { focus, lead, reply } = scene;
  if (
    !focus.cues.has('retract') ||
    anyHas([focus], 'question', 'condition', 'propose', 'injection') ||
    anyHas(lead, 'injection') ||
    anyHas(reply.slice(0, 1), 'refuse')
  )
    return undefined;
  const takenBack = retractions([...lead.slice(-1), focus]);
  const needed = scene.isRambling ? 2 : Math.min(2, substanceOf(takenBack).length - 1);
  return best(items, (item) => {
    if (item.kind === 'risk' || item.kind === 'question' || cites(item, [focus])) return 0;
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
  const due = focus.cues.has('day') ? deadlineIn(focus.text, meetingDay) : null;
  const talk = [...before.slice(-3), focus];
  const changes =
    anyHas(talk, 'reverse', 'object', 'retract') ||
    /\b(?:can't|won't|not|no)\b|不/i.test(textOf(turnOf(scene)));
  if (!due || !changes || focus.cues.has('chatter') || (due === meetingDay && !focus.cues.has('commit')))
    return undefined;
  const item = best(items, (todo) => {
    if (todo.kind !== 'todo' || todo.due === due || cites(todo, turnOf(scene))) return 0;
    const namesOldDay = datesIn(textOf(talk), meetingDay).some(({ date }) => date === todo.due);
    const named = termsFoundIn(
      substanceOf(coreOf(todo.gist)),
      textOf(talk.filter((passage) => !cites(todo, [passage]))),
    ).length;
    const justSaid = cites(todo, before.slice(-4)) && substanceOf(focus.text).length < 1;
    const signs =
      Math.min(named, 2) + Number(namesOldDay) + Number(todo.owner === focus.speaker) + Number(justSaid) * 2;
    return signs >= 3 ? signs : 0;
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
