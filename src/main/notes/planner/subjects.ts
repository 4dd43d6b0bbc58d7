import { anyHas, type Passage } from '../talk/passages.ts';
import { wordSet } from '../text/patterns.ts';
import { phrasesOf, type Phrase } from '../text/phrases.ts';
import { stemOf } from '../text/terms.ts';

/** What has been said about one thing. */
interface Subject {
  mentions: number;
  speakers: Set<string | null>;
  /** How many sentences propose or demand something of it, and the latest of them. */
  proposals: number;
  debate: Passage[];
  /** How firm the firmest item about it is. */
  notedAs: number;
}

/** A thing that a claim is about. */
export interface Matter {
  name: string;
  /** How much the meeting has made of it. Around 3 for a thing that several people keep weighing up. */
  heat: number;
  notedAs: number;
  /** The latest sentences that weigh it up. */
  debate: Passage[];
}

/** Words of any office, which are frequent without being a subject. */
const SHOP_TALK = new Set(
  [
    ...wordSet(`product project design designer user company system process function feature option market customer decision concept
      requirement slide presentation 产品 项目 用户 客户 功能 系统 技术 发展 企业 行业 平台 研究 活动 内容 人员 中国 国家 社会`),
  ].map(stemOf),
);

/** A word of the opening that is in more than this share of the sentences is what the whole meeting is about. */
const EVERYWHERE = 0.03;
const OPENING_SENTENCES = 100;
/** What each sign adds to a thing's heat. Lateness counts since a meeting reports first and decides afterwards. */
const HEAT = { compound: 0.3, mentions: 0.4, speakers: 0.25, debate: 0.35, echoes: 0.5, lateness: 0.35 };
const CITED = 4;

export const isShopTalk = (key: string): boolean => SHOP_TALK.has(key);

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
        speakers: new Set(),
        proposals: 0,
        debate: [],
        notedAs: 0,
      };
      subject.mentions++;
      subject.speakers.add(passage.speaker);
      if (isDebate) {
        subject.proposals++;
        subject.debate = [...subject.debate, passage].slice(-CITED);
      }
      this.#subjects.set(key, subject);
    }
  }

  /** The most discussed of these things. `following` is the talk that has not been heard yet. */
  matterOf(phrases: Phrase[], following: Passage[]): Matter | undefined {
    const matters = this.#particular(phrases).map(({ key, text }) => {
      const {
        mentions = 0,
        speakers,
        proposals = 0,
        debate = [],
        notedAs = 0,
      } = this.#subjects.get(key) ?? {};
      const echoes = following.filter((passage) => passage.phrases.some((other) => other.key === key)).length;
      // "Gift card" is a narrower subject than "card", so only its mentions say something.
      const breadth = key.includes(' ')
        ? HEAT.compound + HEAT.mentions * Math.log1p(mentions) + HEAT.speakers * (speakers?.size ?? 0)
        : 0;
      const heat =
        breadth +
        HEAT.debate * Math.log1p(proposals) +
        HEAT.echoes * Math.log1p(echoes) +
        HEAT.lateness * Math.log1p(this.#sentences / 10);
      return { name: text, heat, notedAs, debate };
    });
    return matters.toSorted((a, b) => b.heat - a.heat)[0];
  }

  noted(text: string, firmness: number): void {
    for (const { key } of phrasesOf(text)) {
      const subject = this.#subjects.get(key);
      if (subject) subject.notedAs = Math.max(subject.notedAs, firmness);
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
