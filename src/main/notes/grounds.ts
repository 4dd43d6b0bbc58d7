import type { ItemKind } from '../../shared/item.ts';
import type { Grounds } from './draft.ts';
import { anyHas, textOf, type Passage } from './passages.ts';
import { actionOf } from './rules/action.ts';
import { leansOnContext, substanceOf } from './rules/reference.ts';
import { trimmed } from './rules/trim.ts';
import { isBackChannel, sameTurn, turnOf, type Scene } from './scene.ts';
import { sizeOf } from './text/patterns.ts';
import { termsFoundIn } from './text/terms.ts';

const LONGEST_WORDS = 42;

const weightOf = (passage: Passage): number => substanceOf(trimmed(passage.text)).length;
const actionWeight = (passage: Passage): number => substanceOf(actionOf(passage.text) ?? '').length;
const related = (a: Passage, b: Passage): boolean => termsFoundIn(substanceOf(a.text), b.text).length > 0;
const asks = (passage: Passage): boolean => anyHas([passage], 'request', 'assign', 'unowned');

/** The nearby sentence that most likely names what is being talked about. */
function antecedent({ before, after, lead, rest }: Scene, wording: Passage[]): Passage[] {
  const said = textOf(wording);
  const around = [...before, ...after];
  const score = (passage: Passage): number => {
    const terms = substanceOf(trimmed(passage.text));
    const shared = termsFoundIn(terms, said);
    const fresh = terms.filter((term) => !shared.includes(term));
    if (fresh.length === 0 || anyHas([passage], 'joke', 'whimsy', 'injection', 'chatter', 'concede'))
      return 0;
    const repeated = fresh.filter((term) =>
      around.some((other) => other !== passage && other.terms.has(term)),
    );
    const distance = rest.includes(passage)
      ? 3
      : before
          .slice(before.indexOf(passage) + 1)
          .filter((other) => !isBackChannel(other) && !wording.includes(other)).length;
    const worth = Math.min(fresh.length, 3) + Math.min(repeated.length, 2) + Math.min(shared.length, 1) * 2;
    return (
      worth *
      0.8 ** distance *
      (lead.includes(passage) ? 1.3 : 1) *
      (leansOnContext(trimmed(passage.text)) ? 0.6 : 1)
    );
  };
  const ranked = [...before, ...rest.slice(0, 1)]
    .filter((passage) => !wording.includes(passage))
    .map((passage) => ({ passage, score: score(passage) }))
    .sort((a, b) => b.score - a.score);
  return ranked[0] && ranked[0].score > 0.8 ? [ranked[0].passage] : [];
}

function exchange(scene: Scene): Pick<Grounds, 'request' | 'acceptance'> {
  const { focus, before, after, rest } = scene;
  if (asks(focus) && !focus.cues.has('commit')) {
    const next = after.slice(0, 7);
    const nextTask = next.findIndex(
      (passage) => asks(passage) && actionWeight(passage) > 1 && !related(passage, focus),
    );
    const answers = next
      .slice(0, nextTask < 0 ? undefined : nextTask)
      .filter((passage) => !sameTurn(passage, focus));
    const takesIt = (passage: Passage): boolean =>
      passage.cues.has('commit') && (actionWeight(passage) < 2 || related(passage, focus));
    const offer = [...rest, ...answers.slice(0, 4)].find(
      (passage) =>
        takesIt(passage) &&
        !anyHas([passage], 'whimsy', 'unowned') &&
        (focus.cues.has('unowned') || !rest.includes(passage)),
    );
    return {
      request: focus,
      acceptance:
        offer ??
        (focus.cues.has('unowned')
          ? undefined
          : answers.find((passage) => anyHas([passage], 'agree', 'day'))),
    };
  }
  const request = before.slice(-6).findLast((passage) => asks(passage) && !sameTurn(passage, focus));
  const answersIt = request && (actionWeight(focus) < 2 || related(focus, request));
  if (answersIt) return { request, acceptance: focus };
  if (focus.cues.has('commit')) return { acceptance: focus };
  return {
    request: focus,
    acceptance: scene.reply.find((passage) => passage.cues.has('commit') && actionWeight(passage) < 2),
  };
}

function todoGrounds(scene: Scene): Grounds {
  const { request, acceptance } = exchange(scene);
  const parts = [request, acceptance].filter((passage) => passage !== undefined);
  const worth = (passage: Passage): number =>
    actionOf(passage.text) ? actionWeight(passage) + 0.5 : weightOf(passage) / 3;
  const statement = parts.toSorted((a, b) => worth(b) - worth(a))[0]!;
  const action = actionOf(statement.text) ?? trimmed(statement.text);
  const context = leansOnContext(action) ? antecedent(scene, parts) : [];
  const support = scene.reply.filter((passage) => passage.cues.has('unowned'));
  return { statement, wording: [statement], context, request, acceptance, support };
}

/** "Let's do that" and "no idea" point back at the words that matter. */
function statementOf(scene: Scene, kind: ItemKind): Passage {
  const { focus, before, rest } = scene;
  if (kind === 'question' && !focus.cues.has('ask')) {
    return (
      before.slice(-5).findLast((passage) => anyHas([passage], 'ask', 'question') && weightOf(passage) > 1) ??
      focus
    );
  }
  if (weightOf(focus) > 0) return focus;
  const proposal = before
    .slice(-6)
    .findLast((passage) => anyHas([passage], 'propose', 'plan', 'must') && weightOf(passage) > 0);
  return rest.find((passage) => weightOf(passage) > 1) ?? proposal ?? focus;
}

export function groundsOf(scene: Scene, kind: ItemKind): Grounds {
  if (kind === 'todo') return todoGrounds(scene);
  const statement = statementOf(scene, kind);
  const everything = [...scene.before, scene.focus, ...scene.after];
  const at = everything.indexOf(statement);
  let wording = [statement];
  const isPart = (passage: Passage | undefined): passage is Passage =>
    passage !== undefined &&
    sameTurn(passage, statement) &&
    weightOf(passage) > 0 &&
    !anyHas([passage], 'commit', 'request', 'assign', 'chatter', 'joke', 'criterion') &&
    sizeOf(textOf([...wording, passage])) <= LONGEST_WORDS;
  const incomplete = (): boolean =>
    leansOnContext(trimmed(wording[0]!.text)) && (wording.length === 1 || kind === 'risk');

  for (const passage of [everything[at - 1], everything[at - 2]]) {
    if (!isPart(passage) || !(incomplete() || (kind === 'risk' && passage.cues.has('worry')))) break;
    wording = [passage, ...wording];
  }
  for (const passage of everything.slice(at + 1, at + 3)) {
    const adds =
      isPart(passage) &&
      (kind === 'risk'
        ? anyHas([passage], 'harm', 'condition', 'possible') || wording.length === 1
        : kind === 'question'
          ? passage.cues.has('ask')
          : weightOf(statement) < 3 && !passage.cues.has('question'));
    if (!adds) break;
    wording = [...wording, passage];
  }
  const said = trimmed(textOf(wording));
  const context = leansOnContext(said) && substanceOf(said).length < 7 ? antecedent(scene, wording) : [];
  const answers = [...turnOf(scene), ...scene.reply, ...(kind === 'question' ? scene.later : [])];
  const support = answers.filter(
    (passage) =>
      passage === scene.focus ||
      (kind === 'question'
        ? passage.cues.has('unknown')
        : scene.reply[0] === passage && passage.cues.has('agree')),
  );
  return { statement, wording, context, support: support.slice(0, 2) };
}
