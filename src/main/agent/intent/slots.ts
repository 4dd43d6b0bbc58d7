import { z } from 'zod';
import { Destination, Profile, type Intent } from '../../../shared/ask.ts';
import { ItemKind } from '../../../shared/item.ts';
import { ItemStatus } from '../../memory/item-finder.ts';
import { datesIn } from '../../notes/text/dates.ts';
import { Wanted } from '../search/exchange.ts';
import { wordsOf } from '../text/topic.ts';
import { Change, changeIn } from './changes.ts';
import { CHOICES, choiceIn } from './choices.ts';
import { topicIn } from './leftovers.ts';
import { without, type Span } from './longest-match.ts';
import { ME, peopleIn } from './people.ts';
import { Period, periodsIn } from './periods.ts';
import { rowsIn } from './rows.ts';
import { corrected } from './spelling.ts';

const choiceOf = <Name extends keyof typeof CHOICES>(
  name: Name,
): z.ZodEnum<{ [Key in keyof (typeof CHOICES)[Name] & string]: Key }> =>
  z.enum(Object.keys(CHOICES[name])) as never;

export const Slots = z
  .object({
    person: z.string(),
    period: Period,
    meeting: choiceOf('meeting'),
    topic: z.string(),
    /** The topic was introduced as one. Otherwise it is only the words that were left over. */
    isTopicNamed: z.boolean(),
    kind: z.array(ItemKind),
    status: ItemStatus,
    due: Period.partial(),
    /** Positions in the list that was shown last, from 1; -1 is the last. Empty for all of it. */
    rows: z.array(z.number()),
    change: Change,
    measure: choiceOf('measure'),
    wanted: Wanted,
    listing: choiceOf('listing'),
    document: choiceOf('document'),
    purpose: choiceOf('purpose'),
    tone: choiceOf('tone'),
    format: Destination,
    transcript: z.boolean(),
    command: choiceOf('command'),
    detail: Profile.shape.detail,
    language: choiceOf('language'),
  })
  .partial();
export type Slots = z.infer<typeof Slots>;

export interface Setting {
  today: string;
  people: string[];
}

const I_AM_THE_SUBJECT =
  /\b(?:my|mine|i(?!'d like| (?:want|need) (?:to see|a|the)| would like| can)|(?:for|to|on|about) me)\b|(?<![给帮诉让])我(?![们想方]|要看)|给我(?:派|分|安排)|(?:派|分|交)给我/;
const ASKS_WHO_SAID =
  /\b(?:sa(?:y|id)|mention|think|thought|ask|suggest|propos|tell|told|br(?:ing|ought)|want|feel|view|opinion|take|according|only|just|about)|[说提讲问看只想]|建议|意见|态度|觉得|认为/;
const I_SAID =
  /\b(?:did|have) i (?:\w+ )?(?:sa(?:y|id)|mention|tell|told|ask|suggest|br(?:ing|ought))|\bi (?:said|mentioned)|我(?!们|记得|想)[^，。]{0,12}?(?:说|提|讲)/;
const ASKED_OF_ME = /\b(?:ask|tell|told|want|need)\w* me to\b|[让叫要]我[做干办]/;
const DEADLINE =
  /\b(?:due|deadlines?|before|by|until|need to|have to)\b|到期|截止|之?前[要得的有]|要[交做干]/;

/** An empty slot must not hide the one that a follow-up inherits. */
export const filled = (slots: Slots): Slots =>
  Object.fromEntries(Object.entries(slots).filter(([, value]) => value !== undefined));

/** What a question says about who, when, where and what. Whatever it does not say is left out. */
export function slotsOf(question: string, intent: Intent, { today, people }: Setting): Slots {
  const text = corrected(question);
  const periods = periodsIn(text, today);
  const named = peopleIn(without(text, periods), question, people).filter(
    ({ start }) => intent !== 'search' || !/(?:about|关于) ?$/.test(text.slice(0, start)),
  );
  const spans: Span[] = [...periods, ...named];
  const choose = <Name extends keyof typeof CHOICES>(
    name: Name,
    ...intents: Intent[]
  ): keyof (typeof CHOICES)[Name] | undefined => {
    const found = intents.length === 0 || intents.includes(intent) ? choiceIn(name, text) : undefined;
    if (found && name !== 'meeting') spans.push(found);
    return found?.value;
  };
  const kinds = intent === 'search' ? [] : ItemKind.options.filter((kind) => CHOICES.kind[kind].test(text));
  const [first] = periods;
  const rows = rowsIn(text);
  const slots: Slots = {
    person:
      named[0]?.person ?? ((intent === 'search' ? I_SAID : I_AM_THE_SUBJECT).test(text) ? ME : undefined),
    period: first && {
      from: first.from,
      to:
        intent === 'compare'
          ? first.to
          : periods.reduce((to, period) => (period.to > to ? period.to : to), first.to),
    },
    meeting: choose('meeting'),
    kind: kinds.length > 0 ? kinds : undefined,
    status: choose('status', 'list_items', 'stats', 'export'),
    measure: choose('measure', 'stats'),
    wanted: choose('wanted', 'search'),
    listing: choose('listing', 'search', 'list_items', 'summarize', 'stats'),
    document: choose('document', 'draft'),
    purpose: choose('purpose', 'draft'),
    tone: choose('tone', 'draft'),
    format: choose('format', 'export'),
    transcript: choose('transcript', 'export') && true,
    command: choose('command', 'record'),
    detail: intent === 'search' && wordsOf(text).length > 0 ? undefined : choose('detail'),
    language: choose('language'),
    // Only items are taken several at a time. "The second one" may be a meeting too.
    rows:
      ['update_item', 'draft', 'search'].includes(intent) || (rows?.length === 1 && rows[0]! > 0)
        ? rows
        : undefined,
  };

  if (intent === 'report')
    slots.period ??= periodsIn(choose('span') ?? '', today).map(({ from, to }) => ({ from, to }))[0];
  if (intent === 'list_items' && first && (DEADLINE.test(text) || first.from > today)) {
    // A deadline looks ahead: "by Friday" is the coming one.
    const day = first.from === first.to ? datesIn(text, today)[0]?.date : undefined;
    // What is overdue is due today too.
    const isUpTo = day === today || /\b(?:before|by|until)\b|前/.test(text);
    slots.due = { from: isUpTo ? undefined : (day ?? first.from), to: day ?? first.to };
    slots.period = undefined;
  }
  if (intent === 'list_items' && ASKED_OF_ME.test(text)) Object.assign(slots, { person: ME, kind: ['todo'] });
  if (intent === 'update_item') {
    const edit = changeIn({ text, typed: question, today, named });
    spans.push(...edit.spans);
    Object.assign(slots, { change: edit.change, person: edit.owner, period: undefined });
  }
  if (intent !== 'record' && intent !== 'unclear')
    Object.assign(slots, topicIn(text, question, spans, intent));
  if (intent === 'search' && named[0] && slots.topic && !slots.listing && !ASKS_WHO_SAID.test(text)) {
    // In "when is Noor's board meeting?" a name is part of the subject: anyone may have said it.
    const names = named.map(({ person }) => person.toLowerCase());
    Object.assign(slots, { person: undefined, topic: [slots.topic, ...names].join(' ') });
  }
  return filled(slots);
}
