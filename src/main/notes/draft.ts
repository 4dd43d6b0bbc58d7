import type { Item, ItemKind } from '../../shared/item.ts';
import type { Passage } from './talk/passages.ts';
import type { Scene } from './talk/scene.ts';
import type { Subjects } from './planner/subjects.ts';

/** What the roles know about the meeting besides their scene. */
export interface Setting {
  date: string;
  /** The spoken language. */
  language: string;
  people: string[];
  subjects: Subjects;
  /** Terms of the user's typed notes. */
  attention: ReadonlySet<string>;
  /** The scenes gave an item before they were corrected, so a weak sign of it is enough. */
  expectsItem?: boolean;
}

/** The passages that an item rests on. */
export interface Grounds {
  /** The one that words it. */
  statement: Passage;
  /** Those that are part of the item, in spoken order, with the statement. */
  wording: Passage[];
  /** Those that say what "it" or "the list" is. */
  context: Passage[];
  /** A task's request and the words that take it on, where there are any. */
  request?: Passage | undefined;
  acceptance?: Passage | undefined;
  /** Agreement, a deadline, "I don't know". */
  support: Passage[];
}

export interface Candidate {
  scene: Scene;
  kind: ItemKind;
  confidence: number;
  grounds: Grounds;
  /** Its words, where the planner has already cut them out of rambling talk. */
  claim?: string;
}

export interface Wording {
  text: string;
  origin: Exclude<Item['origin'], 'user'>;
}

/** An item that is ready for the arbiter. */
export interface Draft
  extends Wording, Pick<Item, 'kind' | 'owner' | 'due' | 'acceptanceCriteria' | 'modules' | 'confidence'> {
  /** Its wording in the spoken language. */
  gist: string;
  /** The strongest first. */
  sources: Passage[];
}

export function sourcesOf({ statement, wording, context, request, acceptance, support }: Grounds): Passage[] {
  const sources = [statement, acceptance, request, ...wording, ...support, ...context];
  return [...new Set(sources.filter((passage) => passage !== undefined))];
}

/** The passages that an item uses up, which can give no other. */
export const partsOf = ({ wording, support, acceptance }: Grounds): Passage[] => [
  ...wording,
  // "Okay, then I'll cancel the order" agrees, and goes on to something of its own.
  ...support.filter(({ cues }) => !cues.has('commit') && !cues.has('retract')),
  ...(acceptance ? [acceptance] : []),
];
