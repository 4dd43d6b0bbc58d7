import type { Item, ItemKind } from '../../../shared/item.ts';
import { DOUBTFUL_BELOW } from '../../../shared/limits.ts';
import type { MeetingHeader } from '../../../shared/meeting.ts';
import type { Advisor } from '../model/advisor.ts';
import { unsupported } from '../checker/checker.ts';
import { headingsOf, interestIn } from './headings.ts';
import { keySentences } from './key-sentences.ts';
import { hasRules } from '../language.ts';
import { chat, promptsFor } from '../model/prompts.ts';
import { capitalize, joinText, sizeOf } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { coverage } from '../text/terms.ts';
import { listOf, sectionsOf, topicsOf, type Line } from './topics.ts';

export type Digest = Pick<MeetingHeader, 'title' | 'summary' | 'topics'>;

export interface DigestInput {
  /** Null when the notes are translated: then the items stand in for the talk. */
  lines: Line[] | null;
  items: Item[];
  people: string[];
  userNotes: string;
  /** The language of the notes. */
  language: string;
  /** A model's title. */
  suggestedTitle: string | null;
}

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
const dayOf = (date: string, locale: string): string =>
  new Date(date).toLocaleDateString(locale, { day: 'numeric', month: 'long', timeZone: 'UTC' });

const WORDING = {
  en: {
    nothing: 'Nothing to note.',
    covered: (subjects: string) => `The meeting covered ${subjects}.`,
    quoted: (sentences: string[]) =>
      `In the speakers' words: ${sentences.map((text) => `“${text}”`).join(' ')}`,
    labels: { decision: 'Decided: ', requirement: 'Required: ' },
    next: (task: string, due: string) => `Due first, on ${dayOf(due, 'en-GB')}: ${task}`,
    todo: (count: number) => plural(count, 'task'),
    risk: (count: number) => plural(count, 'risk'),
    question: (count: number) => plural(count, 'open question'),
    left: (counts: string[]) => `To follow up: ${listOf(counts)}.`,
    noOutcome: 'No decisions or tasks were noted.',
  },
  zh: {
    nothing: '没有需要记录的内容。',
    covered: (subjects: string) => `会议讨论了${subjects}。`,
    quoted: (sentences: string[]) => `发言摘录：${sentences.map((text) => `“${text}”`).join('')}`,
    labels: { decision: '决定：', requirement: '需求：' },
    next: (task: string, due: string) => `最早到期（${dayOf(due, 'zh')}）：${task}`,
    todo: (count: number) => `${count} 项待办`,
    risk: (count: number) => `${count} 项风险`,
    question: (count: number) => `${count} 个未决问题`,
    left: (counts: string[]) => `后续需跟进 ${counts.join('、')}。`,
    noOutcome: '未记录到决定或待办。',
  },
};

type Wording = typeof WORDING.en;

/** Talk with no item in it is a sound check or a chat, unless it is this long and comes back to something. */
const FEWEST_WORDS = 60;
const FEWEST_MENTIONS = 3;
/** More than a minute of talk is worth a summary if it has any subject at all. */
const CONVERSATION_WORDS = 200;
const WORDS_AN_ITEM = 80;
/** From this many words for each item, a meeting is a talk or a discussion, and its own sentences sum it up. */
const DISCUSSION_WORDS = 700;

/** "The checkout page", where that is how people spoke of it. */
function asSaid(subject: string, lines: Line[]): string {
  const leadIns = lines.flatMap(({ text }) => (text.includes(subject) ? [text.split(subject)[0]!] : []));
  const articles = leadIns.filter((leadIn) => /\b(?:the|an?|our) (?:new |old )?$/i.test(leadIn));
  return articles.length * 3 > leadIns.length ? `the ${subject}` : subject;
}

function lineOfItem({ text, quotes }: Item): Line[] {
  const [quote] = quotes;
  return quote
    ? [
        {
          segmentId: quote.segmentId,
          startMs: quote.startMs,
          speaker: null,
          text,
          size: WORDS_AN_ITEM,
          phrases: phrasesOf(text),
        },
      ]
    : [];
}

/** What was settled, in the clearest items' own words, what is left to do, and what is due first. */
function outcomeOf(items: Item[], wording: Wording): string[] {
  const ofKind = (kind: ItemKind): Item[] => items.filter((item) => item.kind === kind && !item.done);
  const clearest = (kind: keyof Wording['labels']): string[] => {
    const standing = ofKind(kind).filter(
      ({ text, confidence }) => confidence >= DOUBTFUL_BELOW && sizeOf(text) <= 24 && !/[(（?？]/.test(text),
    );
    const strongest = standing.toSorted((a, b) => b.confidence - a.confidence).slice(0, 2);
    const texts = standing.filter((item) => strongest.includes(item)).map(({ text }) => text);
    return texts.length > 0 ? [wording.labels[kind] + joinText(texts)] : [];
  };
  const [first] = ofKind('todo')
    .flatMap(({ text, due }) => (due ? [{ text, due }] : []))
    .sort((a, b) => a.due.localeCompare(b.due));
  const counts = (['todo', 'risk', 'question'] as const)
    .filter((kind) => ofKind(kind).length > 0)
    .map((kind) => wording[kind](ofKind(kind).length));
  return [
    ...[...clearest('decision'), ...clearest('requirement')].slice(0, 1),
    ...(counts.length > 0 ? [wording.left(counts)] : []),
    ...(first ? [wording.next(first.text, first.due)] : []),
    ...(items.length === 0 ? [wording.noOutcome] : []),
  ];
}

/** Title, summary and topics. Every word in them was said or is in a checked item. */
export function digestOf(input: DigestInput): Digest {
  const { items, language, userNotes, people } = input;
  const lines = input.lines ?? items.flatMap(lineOfItem);
  const wording = language === 'zh' ? WORDING.zh : WORDING.en;
  const words = lines.reduce((sum, { size }) => sum + size, 0);
  const interest = interestIn(lines, items, userNotes, people, language);
  const { title, subjects } = headingsOf(lines, interest, language, input.suggestedTitle);
  const mentions = lines.filter(({ phrases }) =>
    phrases.some(({ text }) => subjects[0] === text || subjects[0] === `${text}s`),
  ).length;
  const hasSubject =
    words >= CONVERSATION_WORDS ? subjects.length > 0 : words >= FEWEST_WORDS && mentions >= FEWEST_MENTIONS;
  if (items.length === 0 && !hasSubject) return { title: '', summary: wording.nothing, topics: [] };

  const sections = sectionsOf(lines);
  const isDiscussion = words > DISCUSSION_WORDS * (items.length + 1);
  const quotes = isDiscussion
    ? keySentences(sections, interest).filter((quote) =>
        items.every(({ text }) => coverage(text, quote) < 0.8),
      )
    : [];
  const summary = joinText([
    subjects.length > 0 && hasRules(language)
      ? wording.covered(listOf(subjects.map((subject) => asSaid(subject, lines))))
      : '',
    quotes.length > 0 ? wording.quoted(quotes) : '',
    ...outcomeOf(items, wording),
  ]);
  return { title, summary, topics: topicsOf(sections, interest, language) };
}

/** A model's title for the items, if the checker lets it through. */
export async function modelTitle(items: Item[], language: string, advisor: Advisor): Promise<string | null> {
  const strongest = items.toSorted((a, b) => b.confidence - a.confidence).slice(0, 8);
  const notes = items
    .filter((item) => strongest.includes(item))
    .map(({ text }) => text)
    .join('\n');
  const title = (await advisor.write(chat(promptsFor(language).title, notes), 32))?.replace(/[.。]$/, '');
  const isFit =
    title &&
    sizeOf(title) <= 8 &&
    !/[,，、].*[,，、]/.test(title) &&
    !unsupported(title.toLowerCase(), notes);
  return isFit ? capitalize(title) : null;
}
