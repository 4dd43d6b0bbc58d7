import { anyHas, type Passage } from './passages.ts';
import { wordSet } from './text/patterns.ts';
import { phrasesOf, type Phrase } from './text/phrases.ts';
import { stemOf } from './text/terms.ts';

/** What has been said about one thing. */
interface Subject {
  mentions: number;
  sinceNoted: number;
  speakers: Set<string | null>;
  /** The latest sentences that propose or demand something of it. */
  debate: Passage[];
  isNoted: boolean;
}

/** Words of any office, which are frequent without being a subject. */
const SHOP_TALK = new Set(
  [
    ...wordSet(`product project design designer user company system process function feature option market customer decision concept
      requirement 产品 项目 用户 客户 功能 系统 技术 发展 企业 行业 平台 研究 活动 内容 人员 中国 国家 社会`),
  ].map(stemOf),
);

/** A word of the opening that is in more than this share of the sentences is what the whole meeting is about. */
const EVERYWHERE = 0.05;
const OPENING_SENTENCES = 100;
/** "Gift card" is a narrower subject than "card", so each mention of it says more. */
const COMPOUND_WEIGHT = 3;
const DEBATED_MENTIONS = 3;
const CITED = 4;

export const isShopTalk = (key: string): boolean => SHOP_TALK.has(key);

const isCompound = ({ key }: Phrase): boolean => key.includes(' ');

/** How much has been said about each thing. What a meeting dwells on is what it decides. */
export class Subjects {
  readonly #subjects = new Map<string, Subject>();
  readonly #words = new Map<string, { firstAt: number; mentions: number }>();
  #sentences = 0;

  hear(passage: Passage): void {
    const isDebate = anyHas([passage], 'propose', 'should', 'must', 'plan', 'decide', 'possible', 'ask');
    this.#sentences += Number(passage.phrases.length > 0);
    for (const term of passage.terms) {
      const { firstAt = this.#sentences, mentions = 0 } = this.#words.get(term) ?? {};
      this.#words.set(term, { firstAt, mentions: mentions + 1 });
    }
    for (const key of new Set(passage.phrases.map((phrase) => phrase.key))) {
      const subject = this.#subjects.get(key) ?? {
        mentions: 0,
        sinceNoted: 0,
        speakers: new Set(),
        debate: [],
        isNoted: false,
      };
      subject.mentions++;
      subject.sinceNoted++;
      subject.speakers.add(passage.speaker);
      if (isDebate) subject.debate = [...subject.debate, passage].slice(-CITED);
      this.#subjects.set(key, subject);
    }
  }

  /** The mentions of the most discussed thing in `text`, since it was last noted. Null if it names nothing. */
  heatOf(text: string): number | null {
    const heats = this.#particular(phrasesOf(text)).map(
      (phrase) =>
        (this.#subjects.get(phrase.key)?.sinceNoted ?? 0) * (isCompound(phrase) ? COMPOUND_WEIGHT : 1),
    );
    return heats.length > 0 ? Math.max(...heats) : null;
  }

  /** A thing in the passage that several people have weighed up, and that no item is about yet. */
  debatedIn({ phrases }: Passage): { name: string; debate: Passage[] } | undefined {
    if (this.#sentences < OPENING_SENTENCES) return undefined;
    const isDebated = ({ key, isWhole }: Phrase): boolean => {
      const { mentions, speakers, debate, isNoted } = this.#subjects.get(key)!;
      return isWhole && !isNoted && mentions >= DEBATED_MENTIONS && speakers.size > 1 && debate.length > 1;
    };
    const phrase = this.#particular(phrases).filter(isCompound).find(isDebated);
    return phrase && { name: phrase.text, debate: this.#subjects.get(phrase.key)!.debate };
  }

  /** The latest sentences that weigh up the narrowest thing in `text`. */
  debateOf(text: string): Passage[] {
    const phrases = this.#particular(phrasesOf(text));
    return this.#subjects.get((phrases.find(isCompound) ?? phrases[0])?.key ?? '')?.debate ?? [];
  }

  noted(text: string): void {
    for (const { key } of phrasesOf(text)) {
      const subject = this.#subjects.get(key);
      if (subject) Object.assign(subject, { sinceNoted: 0, isNoted: true });
    }
  }

  #particular(phrases: Phrase[]): Phrase[] {
    const isTheme = (word: string): boolean => {
      const { firstAt = Infinity, mentions = 0 } = this.#words.get(word) ?? {};
      return (
        firstAt < OPENING_SENTENCES &&
        mentions > Math.max(this.#sentences, OPENING_SENTENCES) * EVERYWHERE + 1
      );
    };
    return phrases.filter(({ key }) => !isShopTalk(key.split(' ').at(-1)!) && !isTheme(key.split(' ')[0]!));
  }
}
