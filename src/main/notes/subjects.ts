import { wordSet } from './text/patterns.ts';
import { phrasesOf } from './text/phrases.ts';
import { stemOf } from './text/terms.ts';

/** Words of any office, which are frequent without being a subject. */
const SHOP_TALK = new Set(
  [
    ...wordSet(
      'product project design user company system process function feature option market customer 产品 项目 用户 客户 功能 系统',
    ),
  ].map(stemOf),
);

/** A word in more than this share of the sentences is what the whole meeting is about, and counts for less. */
const EVERYWHERE = 0.07;

const THEME_SHARE = 0.25;
const LEFT_AFTER_NOTING = 0.3;

const keysOf = (text: string): { key: string; weight: number }[] =>
  phrasesOf(text).filter(({ key }) => !SHOP_TALK.has(key));

/** How much has been said about each thing since it was last noted. What a meeting dwells on is what it decides. */
export class Subjects {
  readonly #sinceNoted = new Map<string, number>();
  readonly #sentencesWith = new Map<string, number>();
  #sentences = 0;

  hear(text: string): void {
    const phrases = keysOf(text);
    this.#sentences += Number(phrases.length > 0);
    for (const { key, weight } of phrases)
      this.#sinceNoted.set(key, (this.#sinceNoted.get(key) ?? 0) + weight);
    for (const key of new Set(phrases.map((phrase) => phrase.key)))
      this.#sentencesWith.set(key, (this.#sentencesWith.get(key) ?? 0) + 1);
  }

  /** Roughly, the mentions of the most discussed thing in `text`. */
  heatOf(text: string): number {
    const isTheme = (key: string): boolean =>
      (this.#sentencesWith.get(key) ?? 0) > this.#sentences * EVERYWHERE + 3;
    return Math.max(
      0,
      ...keysOf(text).map(({ key }) => (this.#sinceNoted.get(key) ?? 0) * (isTheme(key) ? THEME_SHARE : 1)),
    );
  }

  noted(text: string): void {
    for (const { key } of keysOf(text))
      this.#sinceNoted.set(key, (this.#sinceNoted.get(key) ?? 0) * LEFT_AFTER_NOTING);
  }
}
