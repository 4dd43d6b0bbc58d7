import type { Item, ItemKind } from '../../shared/item.ts';
import type { MeetingHeader } from '../../shared/meeting.ts';
import type { Advisor } from './advisor.ts';
import { unsupported } from './checker.ts';
import { chat, promptsFor } from './prompts.ts';
import { isGarbled } from './reviewer.ts';
import { personIn } from './rules/owner.ts';
import { asSentence } from './rules/quotation.ts';
import { leansOnContext } from './rules/reference.ts';
import { trimmed } from './rules/trim.ts';
import { hasCue } from './text/cues.ts';
import { capitalize, hasHan, joinText, sizeOf } from './text/patterns.ts';
import { phrasesOf, type Phrase } from './text/phrases.ts';
import { coverage } from './text/terms.ts';
import { keyPhrases, listOf, sectionsOf, topicsOf, type Line } from './topics.ts';

export type Digest = Pick<MeetingHeader, 'title' | 'summary' | 'topics'>;

export interface DigestInput {
  /** Null when the notes are translated: then the items stand in for the talk. */
  lines: Line[] | null;
  items: Item[];
  people: string[];
  userNotes: string;
  /** The language of the notes. */
  language: string;
}

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const WORDING = {
  en: {
    nothing: 'Nothing to note.',
    covered: (subjects: string) => `The meeting covered ${subjects}.`,
    quoted: (sentences: string[]) =>
      `In the speakers' words: ${sentences.map((text) => `“${text}”`).join(' ')}`,
    labels: { decision: 'Decided: ', requirement: 'Required: ', risk: 'Main risk: ' },
    todos: (count: number) => plural(count, 'task'),
    questions: (count: number) => plural(count, 'open question'),
    left: (counts: string) => `To follow up: ${counts}.`,
  },
  zh: {
    nothing: '没有需要记录的内容。',
    covered: (subjects: string) => `会议讨论了${subjects}。`,
    quoted: (sentences: string[]) => `发言摘录：${sentences.map((text) => `“${text}”`).join('')}`,
    labels: { decision: '决定：', requirement: '需求：', risk: '主要风险：' },
    todos: (count: number) => `${count} 项待办`,
    questions: (count: number) => `${count} 个未决问题`,
    left: (counts: string) => `后续还有 ${counts}。`,
  },
};

/** Talk with no item in it is a sound check or a chat, unless it is this long and comes back to something. */
const FEWEST_WORDS = 60;
const FEWEST_MENTIONS = 3;
/** More than a minute of talk is worth a summary if it has any subject at all. */
const CONVERSATION_WORDS = 200;
const WORDS_AN_ITEM = 80;
/** From this many words for each item, a meeting is a talk or a discussion, and its own sentences sum it up. */
const DISCUSSION_WORDS = 700;

const CONTINUES = /^(?:again|which|the other|what we|or)\b|^(?:而|但|因为|特别是|第.|最后|比如|刚才)/i;

/** From up to three sections, the statement that holds most of the meeting's key phrases. */
function keySentences(sections: Line[][], names: string[]): string[] {
  const worth = (line: Line): number => {
    const text = trimmed(line.text);
    const isStatement =
      !/[?？]$/.test(text) &&
      !leansOnContext(text) &&
      !hasCue(text, 'chatter', 'thanks') &&
      line.phrases.length > 0;
    if (
      !isStatement ||
      sizeOf(text) < 10 ||
      isGarbled(text) ||
      CONTINUES.test(text) ||
      !/[.。!！]$/.test(line.text)
    )
      return 0;
    const fillers = text.match(/\b(?:I|like|just|you)\b|[我你]|这个|那个|就是/g)?.length ?? 0;
    return names.filter((name) => text.includes(name)).length / Math.sqrt(sizeOf(text)) / (1 + fillers);
  };
  const picks = sections.map(
    (section) => section.map((line) => ({ line, value: worth(line) })).sort((a, b) => b.value - a.value)[0]!,
  );
  const strongest = picks
    .filter(({ value }) => value > 0)
    .toSorted((a, b) => b.value - a.value)
    .slice(0, 3);
  return picks.filter((pick) => strongest.includes(pick)).map(({ line }) => asSentence(trimmed(line.text)));
}

/** What an opening says that the meeting is about. */
const AGENDA =
  /\b(?:today|this (?:meeting|call|is the)|here to|talk(?:ing)? about|go over|want to (?:discuss|understand))\b|^(?:so|okay|right), |今天|这次会|[聊说]一?[聊说下]|评审|复盘/i;
const OPENING_LINES = 12;

/** How much a phrase deserves a place in a heading: more where the notes have it, and not at all if it is someone's name. */
function interestIn(
  { lines, items, people, userNotes, language }: DigestInput,
  isDiscussion: boolean,
): (phrase: Phrase) => number {
  const noted = new Set(
    phrasesOf([...items.map(({ text }) => text), userNotes].join(' . ')).map(({ key }) => key),
  );
  const opening = (lines ?? []).slice(0, OPENING_LINES).filter(({ text }) => AGENDA.test(text));
  const announced = new Set(opening.flatMap(({ phrases }) => phrases.map(({ key }) => key)));
  const names = new Set(people.flatMap((name) => phrasesOf(`of ${name}`)).map(({ key }) => key));
  return ({ key, text }) => {
    if (names.has(key) || (hasHan(text) && personIn(text, people))) return 0;
    // Without a list of a language's small words, length has to tell them from nouns.
    if (!(language in WORDING) && !/^\S{7,}$/.test(text)) return 0;
    return (
      (noted.has(key) ? 1.6 : isDiscussion ? 1 : 0.7) *
      (announced.has(key) && !isDiscussion ? (key.includes(' ') ? 12 : 2) : 1)
    );
  };
}

function lineOfItem({ text, quotes }: Item): Line[] {
  const [quote] = quotes;
  return quote
    ? [
        {
          segmentId: quote.segmentId,
          startMs: quote.startMs,
          text,
          size: WORDS_AN_ITEM,
          phrases: phrasesOf(text),
        },
      ]
    : [];
}

/** Title, summary and topics. Every word in them was said or is in a checked item. */
export function digestOf(input: DigestInput): Digest {
  const { items, language } = input;
  const lines = input.lines ?? items.flatMap(lineOfItem);
  const wording = language === 'zh' ? WORDING.zh : WORDING.en;
  const words = lines.reduce((sum, { size }) => sum + size, 0);
  const isDiscussion = words > DISCUSSION_WORDS * items.length;
  const interest = interestIn(input, isDiscussion);
  const subjects = keyPhrases(lines, 4, interest);
  const mentions = lines.filter(({ phrases }) =>
    phrases.some(({ text }) => subjects[0] === text || subjects[0] === `${text}s`),
  ).length;
  const hasSubject =
    words >= CONVERSATION_WORDS ? subjects.length > 0 : words >= FEWEST_WORDS && mentions >= FEWEST_MENTIONS;
  if (items.length === 0 && !hasSubject) return { title: '', summary: wording.nothing, topics: [] };
  const sections = sectionsOf(lines);
  const topics = topicsOf(sections, interest);

  const ofKind = (kind: ItemKind): Item[] => items.filter((item) => item.kind === kind && !item.done);
  const clearest = (kind: keyof typeof wording.labels, count: number): string[] => {
    const standing = ofKind(kind).filter(
      ({ text, confidence }) => confidence >= 0.7 && sizeOf(text) <= 32 && !/[(（]/.test(text),
    );
    const strongest = standing.toSorted((a, b) => b.confidence - a.confidence).slice(0, count);
    const texts = standing.filter((item) => strongest.includes(item)).map(({ text }) => text);
    return texts.length > 0 ? [wording.labels[kind] + joinText(texts)] : [];
  };
  const decided = clearest('decision', 2);
  const [todos, questions] = [ofKind('todo').length, ofKind('question').length];
  const counts = [
    ...(todos ? [wording.todos(todos)] : []),
    ...(questions ? [wording.questions(questions)] : []),
  ];
  const names = [...new Set([...subjects, ...topics.flatMap((topic) => topic.names)])];
  const quotes = isDiscussion
    ? keySentences(sections, names).filter((quote) => items.every(({ text }) => coverage(text, quote) < 0.8))
    : [];
  const summary = joinText([
    subjects.length > 0 ? wording.covered(listOf(subjects)) : '',
    quotes.length > 0 ? wording.quoted(quotes) : '',
    ...(decided.length > 0 ? decided : clearest('requirement', 1)),
    ...clearest('risk', 1),
    counts.length > 0 ? wording.left(counts.join(language === 'zh' ? '、' : ' and ')) : '',
  ]);
  return {
    title: capitalize(listOf(subjects.slice(0, 2))),
    summary,
    topics: topics.map(({ title, startMs, segmentId }) => ({ title, startMs, segmentId })),
  };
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
