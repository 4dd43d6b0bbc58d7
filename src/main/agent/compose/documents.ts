import type { FoundItem } from '../../../shared/ask.ts';
import type { ItemKind } from '../../../shared/item.ts';
import type { Slots } from '../intent/slots.ts';
import { bullets, itemSection, itemSentence, literal, paragraphs } from './markdown.ts';
import { itemText } from './blocks.ts';
import type { Words } from './words.ts';

export interface Matter {
  title: string;
  date: string;
  summary: string;
  items: FoundItem[];
  words: Words;
  recipient: string | undefined;
  myName: string;
  purpose: Slots['purpose'];
  isCasual: boolean;
  isShort: boolean;
}

const sections = ({ items, words }: Matter, mark: string, ...kinds: ItemKind[]): (string | false)[] =>
  kinds.map((kind) =>
    itemSection(
      mark === '**' ? `**${words.kinds[kind]}**` : `${mark} ${words.kinds[kind]}`,
      items.filter((item) => item.kind === kind && !item.done),
      words,
    ),
  );

const criteria = ({ acceptanceCriteria }: FoundItem, words: Words): string =>
  paragraphs(
    `**${words.sections.criteria}**`,
    acceptanceCriteria.map((line) => `- [ ] ${literal(line)}`).join('\n') || words.noCriteria,
  );

const modules = (item: FoundItem, words: Words): string | false =>
  item.modules.length > 0 && literal(words.sections.modules + words.colon + item.modules.join(words.comma));

function ticket(item: FoundItem, words: Words): string {
  const { speaker, text, title, date } = item.source;
  const facts = [
    item.owner && words.columns.owner + words.colon + item.owner,
    item.due && words.columns.due + words.colon + item.due,
    words.source(title || words.untitled, date),
  ];
  return paragraphs(
    `## ${literal(itemText(item, words))}`,
    bullets(facts.filter((fact) => typeof fact === 'string')),
    modules(item, words),
    `> ${literal(speaker ? speaker + words.colon + text : text)}`,
    item.kind === 'requirement' && criteria(item, words),
  );
}

/** Each is complete with no language model, and holds nothing that is not in the notes. */
export const DOCUMENTS: Record<
  NonNullable<Slots['document']>,
  { kinds: ItemKind[]; write(matter: Matter): string }
> = {
  email: {
    kinds: ['decision', 'todo', 'requirement', 'risk', 'question'],
    write(matter) {
      const { words, isCasual, isShort, purpose, title, date } = matter;
      const greeting = literal(words.greeting(matter.recipient, isCasual));
      if (purpose === 'thanks') {
        const thanks = literal(words.thanks.opening(title, date));
        return paragraphs(`**${words.thanks.subject}**`, greeting, thanks, literal(matter.myName));
      }
      const hasOutcome = matter.items.some(({ kind }) => kind === 'decision' || kind === 'todo');
      return paragraphs(
        `**${literal(words.subject(title))}**`,
        greeting,
        purpose ? literal(words.reminder(title, date)) : words.opening(date, isCasual),
        matter.items.length === 0 && literal(matter.summary),
        ...sections(matter, '**', 'decision', 'todo'),
        ...(isShort && hasOutcome ? [] : sections(matter, '**', 'requirement', 'risk', 'question')),
        words.closing(isCasual),
        literal(matter.myName),
      );
    },
  },
  message: {
    kinds: ['decision', 'todo'],
    write: ({ words, items, recipient, title, date, summary, purpose }) =>
      paragraphs(
        literal(words.greeting(recipient, true)),
        literal(
          purpose === 'thanks'
            ? words.thanks.opening(title, date)
            : purpose
              ? words.reminder(title, date)
              : words.source(title, date) + words.colon,
        ),
        purpose !== 'thanks' && (bullets(items.map((item) => itemSentence(item, words))) || literal(summary)),
      ),
  },
  prd: {
    kinds: ['requirement', 'decision', 'risk', 'question'],
    write(matter) {
      const { words } = matter;
      const requirements = matter.items.filter(({ kind }) => kind === 'requirement');
      return paragraphs(
        `# ${literal(words.prd(matter.title))}`,
        matter.summary && `## ${words.sections.background}\n\n${literal(matter.summary)}`,
        `## ${words.sections.scope}`,
        requirements.length === 0 && words.noCriteria,
        ...requirements.map((item, at) =>
          paragraphs(
            `### R${at + 1}. ${literal(itemText(item, words))}`,
            criteria(item, words),
            modules(item, words),
          ),
        ),
        ...sections(matter, '##', 'decision', 'risk', 'question'),
      );
    },
  },
  agenda: {
    kinds: ['todo', 'question', 'risk'],
    write: (matter) =>
      paragraphs(
        `# ${literal(matter.words.agenda(matter.title))}`,
        ...sections(matter, '##', 'todo', 'question', 'risk'),
        `## ${matter.words.sections.newTopics}`,
      ),
  },
  ticket: {
    kinds: ['todo', 'requirement', 'risk'],
    write: ({ items, words }) => paragraphs(...items.map((item) => ticket(item, words))),
  },
  memo: {
    kinds: ['decision', 'requirement', 'risk', 'todo', 'question'],
    write: (matter) =>
      paragraphs(
        `# ${literal(matter.title)}`,
        literal(matter.summary),
        ...sections(matter, '##', 'decision', 'requirement', 'risk', 'todo', 'question'),
      ),
  },
};
