import type { StoredItem } from '../../memory/items.ts';
import type { Advisor } from '../model/advisor.ts';
import { coreOf } from '../arbiter/compare.ts';
import type { Digest } from '../digest/digest.ts';
import { isFaithful } from '../checker/faithful.ts';
import { hasRules } from '../language.ts';
import type { Part } from '../model/prompts-form.ts';
import { chat, languageOfTalk, promptsFor } from '../model/prompts.ts';
import { asSentence } from '../rules/quotation.ts';
import { capitalize } from '../text/patterns.ts';
import type { Script } from '../text/script.ts';
import { coverage } from '../text/terms.ts';

const LONGEST_TOKENS = 200;

export interface Languages {
  spoken: string;
  wanted: string;
  script: Script;
}

type ItemWords = Pick<StoredItem, 'text' | 'acceptanceCriteria' | 'modules' | 'history'>;

/** One after another, as a model call's time limit runs from when it is made. */
async function inTurn<From, To>(values: From[], work: (value: From) => Promise<To>): Promise<To[]> {
  const results: To[] = [];
  for (const value of values) results.push(await work(value));
  return results;
}

function isTranslated(text: string, { quotes }: StoredItem, { spoken, wanted }: Languages): boolean {
  const language = languageOfTalk(coreOf(text), spoken);
  if (hasRules(language)) return language === wanted;
  // The script does not tell Spanish from English, but a translation is not in the words that were said.
  return coverage(text, quotes.map((quote) => quote.text).join('\n')) < 0.3;
}

/** Puts finished notes into the user's language. A text stays as it is where the model gives no faithful translation. */
export class Translator {
  readonly #advisor: Advisor;
  /** Each text is put to the model once, unless the model fails to answer. */
  readonly #known = new Map<string, string>();

  constructor(advisor: Advisor) {
    this.#advisor = advisor;
  }

  /** The item's words, or null when none of them change. */
  async item(item: StoredItem, languages: Languages): Promise<ItemWords | null> {
    let hasChanged = false;
    const translate = async (text: string, part: Part): Promise<string> => {
      const result = isTranslated(text, item, languages) ? text : await this.#text(text, part, languages);
      hasChanged ||= result !== text;
      return result;
    };
    const all = async (texts: string[], part: Part): Promise<string[]> => [
      ...new Set(await inTurn(texts, (text) => translate(text, part))),
    ];
    const words = {
      text: await translate(item.text, item.kind),
      acceptanceCriteria: await all(item.acceptanceCriteria, 'criterion'),
      modules: await all(item.modules, 'name'),
      history: await inTurn(item.history, async (past) => ({
        ...past,
        text: await translate(past.text, item.kind),
      })),
    };
    return hasChanged ? words : null;
  }

  /** The digest of the translated items, filled in from that of the talk where the items leave most of it out. */
  async digest(ofItems: Digest, ofTalk: Digest, languages: Languages): Promise<Digest> {
    if (ofItems.topics.length >= ofTalk.topics.length) return ofItems;
    const heading = async (text: string): Promise<string> =>
      capitalize(await this.#text(text, 'name', languages));
    const topics = await inTurn(ofTalk.topics, async (topic) => ({
      ...topic,
      title: await heading(topic.title),
    }));
    if (ofItems.title) return { ...ofItems, topics };
    // What follows the first sentence is quoted speech.
    const [subjects = ''] = ofTalk.summary.split(/(?<=\.) |(?<=。)/);
    return { title: await heading(ofTalk.title), summary: await heading(subjects), topics };
  }

  async #text(text: string, part: Part, { spoken, wanted, script }: Languages): Promise<string> {
    if (!text || this.#known.has(text)) return this.#known.get(text) ?? text;
    const [original, prompts] = [script.read(text), promptsFor(wanted)];
    const messages = chat(prompts.translator, prompts.labelled(part, original));
    const answer = (await this.#advisor.write(messages, LONGEST_TOKENS))?.replace(
      prompts.labelled(part, ''),
      '',
    );
    if (!answer) return text;
    const translation = /[.?!。？！]$/.test(text) ? asSentence(answer) : answer.replace(/[.。]$/, '');
    const from = languageOfTalk(original, spoken);
    const result = isFaithful(translation, original, from, wanted) ? script.write(translation) : text;
    this.#known.set(text, result).set(result, result);
    return result;
  }
}
