import type { Item, Quote } from '../../../shared/item.ts';
import { MASK } from '../../../shared/secrets.ts';
import { quoteOf } from '../../memory/evidence.ts';
import { isUsers, type Items, type Ruling, type StoredItem } from '../../memory/items.ts';
import { answered, isRecap, postponed, withdrawn } from './amendments.ts';
import { cites, coreOf } from './compare.ts';
import { overturned, repeated, sameSource } from './conflicts.ts';
import { handedOn, mayRevise, renegotiated } from './revisions.ts';
import type { Draft, Setting } from '../draft.ts';
import { anyHas, type Passage } from '../talk/passages.ts';
import { substanceOf } from '../rules/reference.ts';
import { replacing } from '../rules/quotation.ts';
import { criterionIn, modulesIn } from '../rules/requirement.ts';
import type { Scene } from '../talk/scene.ts';
import { clausesOf } from '../text/patterns.ts';
import type { Script } from '../text/script.ts';

type Change = Parameters<Items['revise']>[2];

const MOST_QUOTES = 6;
const MOST_STRAYS = 2;
const SURE_FROM = 0.75;

export function quotesOf(sources: Passage[], more: Quote[] = []): Quote[] {
  // A secret may show as one only in the whole sentence, which then stands in for its segments.
  const quotes = sources.flatMap(({ segments, text }) =>
    segments
      .map(quoteOf)
      .map((quote) =>
        text.includes(MASK) && (segments.length > 1 || !quote.text.includes(MASK))
          ? { ...quote, text }
          : quote,
      ),
  );
  return distinct([...quotes, ...more]);
}

const distinct = (quotes: Quote[]): Quote[] =>
  quotes.filter(
    (quote, index) => quotes.findIndex(({ segmentId }) => segmentId === quote.segmentId) === index,
  );

export function contentOf({ sources, ...content }: Draft): Omit<Draft, 'sources'> & { quotes: Quote[] } {
  return { ...content, quotes: quotesOf(sources).slice(0, MOST_QUOTES) };
}

const withPast = ({ history, text, owner, due }: StoredItem): Item['history'] => [
  ...history,
  { text, owner, due },
];

/** Keeps one current item for each matter. It compares candidates and their evidence, and is the only role that stores. */
export class Arbiter {
  readonly #items: Items;
  readonly #meetingId: string;
  readonly #inScript: Script['write'];
  #rulings = 0;
  #withdrawal: { itemId: number; passageId: string } | undefined;

  constructor(items: Items, meetingId: string, inScript: Script['write']) {
    this.#items = items;
    this.#meetingId = meetingId;
    this.#inScript = inScript;
  }

  /** How many it has made. */
  get rulings(): number {
    return this.#rulings;
  }

  /** `replacedId` is a model's ruling. */
  settle(draft: Draft, scene: Scene, replacedId?: number): void {
    const all = this.#items.all(this.#meetingId);
    const current = all.filter(({ status }) => status === 'current');
    const { focus } = scene;
    const question = draft.kind === 'decision' ? answered(scene, current, true) : undefined;
    if (question) this.#close(question, focus, 'answered');

    const users = repeated(draft, scene, all.filter(isUsers));
    // After an interruption, words that were already ruled on come by again.
    if (
      !users &&
      all.some(
        (item) =>
          item.status !== 'current' &&
          item.evidence[0] === draft.sources[0]!.segments[0]!.id &&
          sameSource(draft, item),
      )
    )
      return;
    const twin = repeated(draft, scene, current);
    const confirms = twin && twin.kind !== draft.kind && twin.kind === 'todo';
    const old = confirms
      ? undefined
      : (this.#vacated(draft, scene, all) ??
        current.find(({ id }) => id === replacedId) ??
        overturned(
          draft,
          scene,
          current.filter((item) => !isUsers(item)),
        ));
    if (users) {
      if (old) this.#close(old, focus, 'withdrawn');
      return this.#log(users, focus, 'kept-user-version');
    }
    if (old) {
      const content = contentOf(draft);
      const kept = draft.kind === 'todo' && { owner: draft.owner ?? old.owner, due: draft.due ?? old.due };
      const quotes = distinct([...content.quotes, ...old.quotes.slice(0, 1)]);
      return this.#rule(old, focus, 'replaced', {
        ...content,
        ...kept,
        text: replacing(draft, old.text),
        quotes,
        history: withPast(old),
        status: 'current',
      });
    }
    if (twin) return this.#merge(twin, draft, focus);
    const added = this.#items.add(this.#meetingId, {
      ...contentOf(draft),
      done: false,
      history: [],
      edited: false,
    });
    this.#log(added, focus, 'added');
  }

  /** Applies words that change an earlier item. True when that is all that they do. */
  reconsider(scene: Scene, { date: meetingDay, people }: Setting): boolean {
    const { focus, after } = scene;
    if (
      !(anyHas([focus], 'retract', 'day', 'answer', 'criterion', 'recap') || mayRevise(focus)) ||
      anyHas([focus, ...scene.lead], 'injection')
    )
      return false;
    const current = this.#items.all(this.#meetingId).filter(({ status }) => status === 'current');

    if (isRecap(scene, current)) return true;
    const amendment = handedOn(scene, current, people) ?? renegotiated(scene, current, meetingDay);
    if (amendment) {
      const { item, ...change } = amendment;
      this.#rule(item, focus, 'amended', {
        ...change,
        history: withPast(item),
        quotes: quotesOf([focus], item.quotes),
      });
      return true;
    }
    const moved = postponed(scene, current, meetingDay);
    if (moved) {
      const { item, due } = moved;
      const history = item.due ? withPast(item) : item.history;
      this.#rule(item, focus, 'amended', { due, history, quotes: quotesOf([focus], item.quotes) });
      return !anyHas([focus], 'commit', 'request') || substanceOf(focus.text).length < 3;
    }
    const criterion = focus.cues.has('criterion') && criterionIn(focus, after[0]);
    const requirement = current.findLast((item) => item.kind === 'requirement' && cites(item, scene.before));
    if (criterion && requirement) {
      this.#rule(requirement, focus, 'amended', {
        acceptanceCriteria: [...new Set([...requirement.acceptanceCriteria, this.#inScript(criterion.text)])],
        modules: [
          ...new Set([...requirement.modules, ...modulesIn(criterion.from.text).map(this.#inScript)]),
        ],
        quotes: distinct([...requirement.quotes, ...quotesOf([criterion.from])]),
      });
      return true;
    }
    const [dropped, question] = [withdrawn(scene, current), answered(scene, current, false)];
    if (dropped) {
      this.#close(dropped, focus, 'withdrawn');
      this.#withdrawal = { itemId: dropped.id, passageId: focus.id };
    }
    if (question) this.#close(question, focus, 'answered');
    return (
      dropped?.kind === 'todo' &&
      clausesOf(focus.text).filter((clause) => substanceOf(clause).length > 0).length === 1
    );
  }

  /** At the end of a long talk with no sure item, one or two doubtful ones are the planner's mistakes. */
  sweep(): void {
    const current = this.#items.all(this.#meetingId).filter(({ status }) => status === 'current');
    if (current.length > MOST_STRAYS || current.some((item) => isUsers(item) || item.confidence >= SURE_FROM))
      return;
    for (const item of current) {
      this.#items.revise(this.#meetingId, item, { status: 'withdrawn' });
      this.#items.logRuling(item.id, item.evidence[0]!, 'withdrawn');
    }
  }

  /** "Forget that. We do this instead": the new decision takes over the item that was just withdrawn, with its history. */
  #vacated(draft: Draft, { before, focus }: Scene, all: StoredItem[]): StoredItem | undefined {
    const isFresh = [...before.slice(-3), focus].some(({ id }) => id === this.#withdrawal?.passageId);
    const item = all.find(({ id, status }) => id === this.#withdrawal?.itemId && status === 'withdrawn');
    return isFresh && draft.kind === 'decision' && item?.kind !== 'todo' ? item : undefined;
  }

  #merge(item: StoredItem, draft: Draft, focus: Passage): void {
    const [had, has] = [substanceOf(coreOf(item.text)), substanceOf(coreOf(draft.text))];
    const isClearer =
      has.length > had.length &&
      (had.length < 2 ? has.length >= 2 : had.length < 3 && had.every((term) => has.includes(term)));
    const isNewDay =
      item.due !== null && draft.due !== null && item.due !== draft.due && !sameSource(draft, item);
    this.#rule(item, focus, isNewDay ? 'amended' : 'merged', {
      ...(isClearer && { text: draft.text, gist: draft.gist, origin: draft.origin }),
      ...(isNewDay && { history: withPast(item) }),
      owner: item.owner ?? draft.owner,
      due: isNewDay ? draft.due : (item.due ?? draft.due),
      acceptanceCriteria: [...new Set([...item.acceptanceCriteria, ...draft.acceptanceCriteria])],
      modules: [...new Set([...item.modules, ...draft.modules])],
      confidence: Math.max(item.confidence, draft.confidence),
      quotes: distinct([...item.quotes, ...quotesOf(draft.sources.slice(0, 1))]).slice(0, MOST_QUOTES + 2),
    });
  }

  #close(item: StoredItem, focus: Passage, status: 'withdrawn' | 'answered'): void {
    this.#rule(item, focus, status, { status });
  }

  #rule(item: StoredItem, focus: Passage, ruling: Ruling, change: Change): void {
    this.#log(item, focus, this.#items.revise(this.#meetingId, item, change) ? ruling : 'kept-user-version');
  }

  #log(item: Item, focus: Passage, ruling: Ruling): void {
    this.#rulings++;
    this.#items.logRuling(item.id, focus.segments[0]!.id, ruling);
  }
}
