import { anyHas, textOf, type Passage } from '../talk/passages.ts';
import { leansOnContext, PRONOUN, substanceOf } from '../rules/reference.ts';
import { trimmed } from '../rules/trim.ts';
import { isBackChannel, sameTurn, type Scene } from '../talk/scene.ts';
import { hasHan } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { termsFoundIn } from '../text/terms.ts';

const LACK =
  /\b(?:ha(?:ve|s)n't been|(?:nobody|no one)(?:'s| has)|there's no|out of date|still (?:says|shows|has))|还没|没人|过时/i;
const FADING = 0.9;
const LEAST_SCORE = 0.35;

/** How much each word of a text looks like the name of a thing. */
function nounsIn(text: string): Map<string, number> {
  const nouns = new Map<string, number>();
  for (const { key, weight } of phrasesOf(text)) {
    const words = hasHan(key) ? [key.replaceAll(' ', '')] : key.split(' ').slice(-1);
    for (const word of words) nouns.set(word, Math.max(nouns.get(word) ?? 0, weight));
  }
  return nouns;
}

const closesTask = (passage: Passage): boolean =>
  passage.cues.has('day') && anyHas([passage], 'commit', 'agree');

/** The nearby sentence that most likely names what `wording` is about: recent, about things, and things said again. */
export function antecedent({ before, focus, after }: Scene, wording: Passage[]): Passage[] {
  const everything = [...before, focus, ...after].filter(
    (passage) => !isBackChannel(passage) || wording.includes(passage),
  );
  const [first, last] = [everything.indexOf(wording[0]!), everything.indexOf(wording.at(-1)!)];
  const said = textOf(wording);
  const isAside = (passage: Passage): boolean =>
    anyHas([passage], 'joke', 'whimsy', 'injection', 'concede', 'commit', 'refuse');
  const previous = everything[first - 1];
  const introduces =
    previous &&
    previous.phrases.length > 0 &&
    previous.size > 3 &&
    sameTurn(previous, wording[0]!) &&
    !isAside(previous) &&
    !anyHas([previous], 'agree', 'past');
  if (introduces && !leansOnContext(trimmed(previous.text)) && !/^(?:I|you)\b/i.test(previous.text))
    return [previous];

  const score = (passage: Passage, at: number): number => {
    if (isAside(passage) || wording.includes(passage) || at > last) return 0;
    const text = trimmed(passage.text);
    // With no pronoun to follow, only a shared word or breath links two sentences.
    const isLinked =
      termsFoundIn(substanceOf(said), text).length > 0 || wording.some((own) => sameTurn(own, passage));
    const namesThing = substanceOf(said).length > 0 || /\bthe\b/.test(said);
    if (!isLinked && !hasHan(said) && !PRONOUN.test(said) && namesThing && !LACK.test(text)) return 0;
    const fresh = [...nounsIn(text)].filter(([noun]) => termsFoundIn([noun], said).length === 0);
    const others = textOf(everything.filter((other) => other !== passage));
    const salience = fresh
      .map(([noun, weight]) => weight * (termsFoundIn([noun], others).length > 0 ? 1.6 : 1))
      .sort((a, b) => b - a);
    const worth = (salience[0] ?? 0) + (salience[1] ?? 0) * 0.3;
    const factors = [
      FADING ** Math.max(first - at - 1, 0),
      // A few words from someone else are a quip.
      passage.size < 5 && !wording.some((own) => sameTurn(own, passage)) ? 0.2 : 1,
      // "Them" stands for several things.
      /\b(?:them|those)\b/i.test(said) && !phrasesOf(text).some((phrase) => phrase.text.endsWith('s'))
        ? 0.3
        : 1,
      // Another task in between closed its subject.
      everything.slice(at + 1, first).some(closesTask) ? 0.4 : 1,
      termsFoundIn(substanceOf(said), text).length > 0 ? 1.5 : 1,
      wording.some((own) => sameTurn(own, passage)) ? 1.2 : 1,
      leansOnContext(text) && !passage.cues.has('worry') ? 0.3 : 1,
      // People talk about themselves in asides, and a neighbouring item is about something else.
      /^(?:I|you)\b|^[我你]/i.test(text) && !passage.cues.has('worry') ? 0.6 : 1,
      anyHas([passage], 'request', 'must', 'finished', 'question', 'chatter') ? 0.6 : 1,
      // Tasks come out of troubles and decisions.
      anyHas([passage], 'worry', 'decide', 'unowned') || LACK.test(text) ? 2.2 : 1,
    ];
    return factors.reduce((product, factor) => product * factor, worth);
  };
  const [best] = everything
    .map((passage, at) => ({ passage, value: score(passage, at) }))
    .sort((a, b) => b.value - a.value);
  return best && best.value >= LEAST_SCORE ? [best.passage] : [];
}
