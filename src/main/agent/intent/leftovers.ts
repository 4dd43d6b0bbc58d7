import type { Intent } from '../../../shared/ask.ts';
import { canonical, wordsOf } from '../text/topic.ts';
import type { Keyword } from './keywords.ts';
import { keywordsIn, without, type Span } from './longest-match.ts';
import { corrected } from './spelling.ts';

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

const INTRODUCES_TOPIC =
  /\b(?:about|regarding|on|for|from|of|in|with|around) (?:the |our |(?<!for )my )?$|\b(?:last|latest) $|(?:关于|有关|跟|和|上一?[次场回]的?)$/;
const ENDS_TOPIC =
  /^'?s? ?(?:相关|有关|方面|项目|模块|的|有(?:什么|啥|哪些)|那[场次个]|会|meetings?|calls?|project|todos?|tasks?|risks?|decisions?|requirements?)/;
const HOW_MANY = /\btop \d+|前\d+[条个项]/;
const ALSO_A_SUBJECT = /^(?:proposal|approv|feedback|(?:quote|claim|complaint|comment)s|反馈)/;

/** A question's topic is the words that no other slot and no command has taken. */
export function topicIn(
  text: string,
  typed: string,
  spans: Span[],
  intent: Intent,
): { topic?: string; isTopicNamed?: boolean } {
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
  const all = wordsOf(canonical(rest).replace(HOW_MANY, ' '));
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
    ? { topic: words.map(asTyped).join(' '), isTopicNamed: words.includes('1on1') || words.some(isNamed) }
    : {};
}
