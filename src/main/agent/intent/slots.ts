import { z } from 'zod';
import { Destination, Profile, type Intent } from '../../../shared/ask.ts';
import { ItemKind } from '../../../shared/item.ts';
import { ItemStatus } from '../../memory/item-finder.ts';
import { datesIn } from '../../notes/text/dates.ts';
import { wordsOf } from '../topic.ts';
import { Change, changeIn, rowsIn } from './changes.ts';
import { CHOICES, choiceIn } from './choices.ts';
import type { Keyword } from './keywords.ts';
import { keywordsIn, without, type Span } from './longest-match.ts';
import { ME, peopleIn } from './people.ts';
import { periodsIn } from './periods.ts';
import { corrected } from './spelling.ts';

const Period = z.object({ from: z.iso.date(), to: z.iso.date() });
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
    wanted: choiceOf('wanted'),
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

/** For each intent, the keywords that say what to do. Any other may be the subject. */
const COMMAND_WORDS: Partial<Record<Intent, Keyword[]>> = {
  search: ['said', 'find', 'why'],
  list_items: ['item', 'kind', 'owed', 'list', 'finish', 'said', 'amend'],
  summarize: ['summary', 'missed', 'minutes', 'said', 'list', 'record'],
  stats: ['count', 'measure', 'most', 'item', 'kind', 'owed', 'finish', 'said', 'compare', 'shift', 'record'],
  compare: ['compare', 'shift', 'said', 'kind', 'list'],
  report: ['report', 'reporting', 'boss', 'write', 'summary', 'kind', 'item', 'list'],
  draft: ['write', 'document', 'kind', 'item', 'summary', 'said'],
  update_item: ['item', 'kind', 'finish', 'amend', 'list', 'owed'],
  export: ['export', 'file', 'minutes', 'item', 'kind', 'list', 'summary', 'owed'],
};

const I_AM_THE_SUBJECT =
  /\b(?:my|mine|i(?!'d like| (?:want|need) (?:to see|a|the)| would like| can)|(?:for|to|on|about) me)\b|(?<![给帮诉让])我(?![们想方]|要看)|给我(?:派|分|安排)|(?:派|分|交)给我/;
const ASKS_WHO_SAID =
  /\b(?:sa(?:y|id)|mention|think|thought|ask|suggest|propos|tell|told|br(?:ing|ought)|want|feel|view|opinion|take|according|only|just|about)|[说提讲问看只想]|建议|意见|态度|觉得|认为/;
const I_SAID =
  /\b(?:did|have) i (?:\w+ )?(?:sa(?:y|id)|mention|tell|told|ask|suggest|br(?:ing|ought))|\bi (?:said|mentioned)|我(?!们|记得|想)[^，。]{0,12}?(?:说|提|讲)/;
const INTRODUCES_TOPIC =
  /\b(?:about|regarding|on|for|from|of|in|with|around) (?:the |our |my )?$|\b(?:last|latest) $|(?:关于|有关|跟|和|上一?[次场回]的?)$/;
const ENDS_TOPIC =
  /^'?s? ?(?:相关|有关|方面|项目|模块|的|有(?:什么|啥|哪些)|那[场次个]|会|meetings?|calls?|project|todos?|tasks?|risks?|decisions?|requirements?)/;
const ALSO_A_SUBJECT = /^(?:proposal|approv|feedback|(?:quote|claim|complaint|comment)s|反馈)/;
const DEADLINE =
  /\b(?:due|deadlines?|before|by|until|need to|have to)\b|到期|截止|之?前[要得的有]|要[交做干]/;

function topicIn(
  text: string,
  typed: string,
  spans: Span[],
  intent: Intent,
): Pick<Slots, 'topic' | 'isTopicNamed'> {
  const commands = [...(COMMAND_WORDS[intent] ?? []), 'restyle', 'narrow'];
  // In "a note telling sales about the launch", only the launch is in a meeting.
  const subjectAt = intent === 'draft' ? text.search(/\b(?:about|regarding)\b|关于/) : 0;
  const rest = without(text, [
    { start: 0, end: Math.max(0, subjectAt) },
    ...spans,
    ...keywordsIn(text).filter(
      ({ keyword, start, end }) =>
        commands.includes(keyword) && !(intent === 'search' && ALSO_A_SUBJECT.test(text.slice(start, end))),
    ),
  ]);
  const oneToOne = /one.on.ones?|\b1.?on.?1s?|\b1:1s?|一对一/.exec(rest)?.[0];
  const all = [...(oneToOne ? ['1on1'] : []), ...wordsOf(oneToOne ? rest.replace(oneToOne, ' ') : rest)];
  // A lone Chinese character is mostly a scrap of grammar, and is worth looking for only when there is little else.
  const whole = all.filter((word) => word.length > 1 || /\d/.test(word));
  const words = whole.length < (intent === 'search' ? 2 : intent === 'update_item' ? 1 : 0) ? all : whole;
  // Spelling is corrected to find commands. A subject that only resembles one stays as it was typed.
  const typedWords = wordsOf(typed.toLowerCase());
  const asTyped = (word: string): string =>
    typedWords.includes(word) ? word : (typedWords.find((own) => corrected(own) === word) ?? word);
  const isNamed = (word: string): boolean =>
    INTRODUCES_TOPIC.test(text.slice(0, text.indexOf(word))) ||
    ENDS_TOPIC.test(text.slice(text.indexOf(word) + word.length));
  return words.length > 0
    ? { topic: words.map(asTyped).join(' '), isTopicNamed: !!oneToOne || words.some(isNamed) }
    : {};
}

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
    detail: intent === 'search' ? undefined : choose('detail'),
    language: choose('language'),
    rows: ['update_item', 'draft', 'search'].includes(intent) ? rowsIn(text) : undefined,
  };

  if (intent === 'report')
    slots.period ??= periodsIn(choose('span') ?? '', today).map(({ from, to }) => ({ from, to }))[0];
  if (intent === 'list_items' && first && (DEADLINE.test(text) || first.from > today)) {
    // A deadline looks ahead: "by Friday" is the coming one.
    const day = first.from === first.to ? datesIn(text, today)[0]?.date : undefined;
    const isUpTo = /\b(?:before|by|until)\b|前/.test(text);
    slots.due = { from: isUpTo ? undefined : (day ?? first.from), to: day ?? first.to };
    slots.period = undefined;
  }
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
  return Object.fromEntries(Object.entries(slots).filter(([, value]) => value !== undefined));
}
