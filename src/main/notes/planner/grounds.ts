import type { ItemKind } from '../../../shared/item.ts';
import { antecedent } from './antecedent.ts';
import type { Candidate, Grounds } from '../draft.ts';
import { exchangeOf } from './exchange.ts';
import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { actionOf, preambleOf, undoneIn } from '../rules/action.ts';
import { isStandIn, leansOnContext, pointsBack, substanceOf } from '../rules/reference.ts';
import { trimmed } from '../rules/trim.ts';
import { sameTurn, shrugAt, type Scene } from '../talk/scene.ts';
import { sizeOf } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { termsFoundIn } from '../text/terms.ts';

const LONGEST_WORDS = 42;

const weightOf = (passage: Passage): number => substanceOf(trimmed(passage.text)).length;

/** "Could you send a sample? A week of orders": the words that go on to say what is wanted. */
function detailOf(
  { before, focus, after }: Scene,
  statement: Passage,
  acceptance: Passage | undefined,
): Passage[] | undefined {
  const everything = [...before, focus, ...after];
  const next = everything[everything.indexOf(statement) + 1];
  const isFragment =
    next &&
    sameTurn(next, statement) &&
    /^(?:an?|the|just|one|only) /i.test(next.text) &&
    !anyHas([next], 'commit', 'request', 'question') &&
    !/\b(?:is|are|was|has|have)\b|'s /.test(next.text);
  if (isFragment && weightOf(next) > 0) return [next];
  const addsMore =
    acceptance &&
    acceptance !== statement &&
    acceptance.cues.has('day') &&
    substanceOf(actionOf(acceptance.text) ?? '').length > 0;
  return addsMore && !pointsBack(actionOf(statement.text) ?? '') ? [acceptance] : undefined;
}

/** "I'll do it" takes up the work that was just left undone, and "I'll find out" the question that was just asked. */
function occasionOf({ before, focus }: Scene, statement: Passage, action: string): Passage[] | undefined {
  const talk = [...before, focus];
  const recent = talk.slice(0, Math.max(talk.indexOf(statement), 0)).slice(-5);
  const occasion = isStandIn(action)
    ? recent.slice(-2).findLast(({ text }) => undoneIn(text))
    : /^(?:find out|check|ask)(?: and .*| around)?$/i.test(action) &&
      recent.findLast((passage) => passage.cues.has('question') && weightOf(passage) > 0);
  return occasion ? [occasion] : undefined;
}

function todoGrounds(scene: Scene): Grounds {
  const { request, acceptance } = exchangeOf(scene);
  const parts = [request, acceptance].filter((passage) => passage !== undefined);
  const worth = (passage: Passage): number => {
    const action = actionOf(passage.text);
    if (!action) return weightOf(passage) / 3;
    return substanceOf(action).length + (passage === request && !pointsBack(action) ? 1.5 : 0.5);
  };
  const statement = parts.toSorted((a, b) => worth(b) - worth(a))[0]!;
  const action = actionOf(statement.text) ?? trimmed(statement.text);
  const needsContext = leansOnContext(action) && leansOnContext(preambleOf(statement.text));
  const context = needsContext
    ? (detailOf(scene, statement, acceptance) ??
      occasionOf(scene, statement, action) ??
      antecedent(scene, statement === request ? [statement] : parts.slice(-1)))
    : [];
  const isLeftOpen = request?.cues.has('unowned') && !acceptance;
  const support = [scene.focus, ...scene.rest, ...scene.reply].filter(
    (passage) =>
      passage.cues.has('unowned') &&
      (isLeftOpen || !scene.rest.includes(passage)) &&
      (leansOnContext(passage.text) || substanceOf(passage.text).length < 3 || passage === scene.focus),
  );
  return { statement, wording: [statement], context, request, acceptance, support };
}

/** "Let's do that" and "no idea" point back at the words that matter. */
function statementOf({ focus, before, lead, rest }: Scene, kind: ItemKind): Passage {
  const isShrug = focus.cues.has('unknown') && !anyHas([focus], 'ask', 'question') && weightOf(focus) < 4;
  const asked = before
    .slice(-7)
    .findLast((passage) => anyHas([passage], 'ask', 'question') && weightOf(passage) > 0);
  if (kind === 'question' && isShrug && asked) return asked;
  if (
    weightOf(focus) > 0 ||
    !anyHas([focus], 'decide', 'plan', 'agree', 'must', 'worry') ||
    (focus.cues.has('day') && !rest.some((passage) => passage.cues.has('day')))
  )
    return focus;
  const proposal = before
    .slice(-6)
    .findLast((passage) => anyHas([passage], 'propose', 'plan', 'must') && weightOf(passage) > 0);
  const isFull = (passage: Passage): boolean =>
    (weightOf(passage) > 1 || passage.cues.has('number')) && !passage.cues.has('question');
  const sealed = focus.cues.has('decide') ? lead.findLast(isFull) : undefined;
  return rest.find(isFull) ?? sealed ?? proposal ?? focus;
}

/** The statement with the sentences of its turn that complete it. */
function wordingOf(scene: Scene, kind: ItemKind, statement: Passage): Passage[] {
  const everything = [...scene.before, scene.focus, ...scene.after];
  const at = everything.indexOf(statement);
  let wording = [statement];
  const isPart = (passage: Passage | undefined): passage is Passage =>
    passage !== undefined &&
    sameTurn(passage, statement) &&
    weightOf(passage) > 0 &&
    !/^(?:Can|May) I (?:ask|raise|say)/.test(passage.text) &&
    !anyHas([passage], 'commit', 'request', 'assign', 'chatter', 'joke', 'criterion') &&
    // A sentence that decides or demands something of its own is another item.
    (kind === 'risk' ||
      statement.cues.has('retract') ||
      !anyHas([passage], 'decide', 'must') ||
      ((leansOnContext(passage.text) || leansOnContext(statement.text)) &&
        Math.min(weightOf(passage), weightOf(statement)) < 2)) &&
    sizeOf(textOf([...wording, passage])) <= LONGEST_WORDS;
  const isThin = (): boolean => substanceOf(trimmed(textOf(wording))).length < 3;
  const leans = (): boolean => leansOnContext(trimmed(wording[0]!.text));

  // "If it fails, we lose the stock" is the end of a story, which starts by naming what "it" is.
  const isStory =
    kind === 'risk' &&
    (anyHas(scene.lead.slice(-2), 'worry') ||
      /^(?:(?:and|but|so),? )?(?:if|it|they|that)\b|^(?:万一|要是|如果|它)/i.test(statement.text));
  for (const passage of [everything[at - 1], everything[at - 2]]) {
    if (!isPart(passage)) break;
    const isHeading =
      sizeOf(trimmed(passage.text)) <= 4 &&
      !anyHas([passage], 'agree', 'question', 'past') &&
      kind !== 'decision';
    const belongs = {
      risk: (isStory || passage.cues.has('worry')) && !/^I have\b/.test(passage.text),
      question: passage.cues.has('question') || isThin(),
    }[kind as string];
    if (!(
      belongs ||
      isHeading ||
      (leans() &&
        wording.length === 1 &&
        !pointsBack(trimmed(passage.text)) &&
        !passage.cues.has('past') &&
        !passage.cues.has('question'))
    ))
      break;
    wording = [passage, ...wording];
  }
  for (const passage of everything.slice(at + 1, at + 3)) {
    if (!isPart(passage)) break;
    const goesOn = {
      risk: anyHas([passage], 'harm', 'condition', 'possible') || !anyHas(wording, 'harm'),
      question: passage.cues.has('question'),
    }[kind as string];
    const completes =
      !passage.cues.has('question') &&
      !/^(?:I|Then|Next|Also)\b/.test(passage.text) &&
      wording.length === 1 &&
      (pointsBack(trimmed(statement.text)) || isThin());
    if (!(goesOn ?? completes)) break;
    wording = [...wording, passage];
  }
  return wording;
}

/** Without rules to join a question with its reply, "Yes, I'll send it" would be a second item. */
export function withReply(candidate: Candidate): Candidate {
  const { scene, grounds } = candidate;
  const reply = /[?？؟]$/.test(scene.focus.text) ? scene.reply.slice(0, 1) : [];
  return { ...candidate, grounds: { ...grounds, support: [...grounds.support, ...reply] } };
}

export function groundsOf(scene: Scene, kind: ItemKind): Grounds {
  if (kind === 'todo') return todoGrounds(scene);
  const isRambled = scene.isRambling;
  const statement = isRambled ? scene.focus : statementOf(scene, kind);
  const wording = isRambled ? [statement] : wordingOf(scene, kind, statement);
  const said = trimmed(textOf(wording));
  const substance = substanceOf(said);
  // A rambler's "it" is mostly the product, which no nearby sentence names.
  const leans =
    leansOnContext(said) &&
    phrasesOf(said).filter(({ isWhole }) => isWhole).length < 3 &&
    (isRambled ? substance.length === 0 : wording.length === 1 || substance.length < 5 || kind === 'risk');
  // "Ireland it is" is whole only with the question that it settles.
  const isTerse =
    kind === 'decision' &&
    !isRambled &&
    substance.length < 2 &&
    !(substance.length === 1 && statement.cues.has('day'));
  const settles = (passage: Passage): boolean =>
    !anyHas([passage], 'request', 'must') &&
    (anyHas([passage], 'question', 'propose') || termsFoundIn(substance, passage.text).length > 0);
  const isWhole =
    statement.cues.has('decide') && statement.cues.has('day') && !pointsBack(said) && statement.size > 5;
  const context =
    (leans || isTerse) && !isWhole
      ? antecedent(scene, wording).filter((passage) => leans || settles(passage))
      : [];
  const response =
    kind === 'question'
      ? shrugAt(scene)
      : scene.reply.slice(0, 1).find((passage) => passage.cues.has('agree'));
  return { statement, wording, context, support: [scene.focus, ...(response ? [response] : [])] };
}
