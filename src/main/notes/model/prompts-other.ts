import { ENGLISH_PROMPTS } from './prompts-en.ts';
import { note, type Prompt, type Prompts } from './prompts-form.ts';

const { writer, title, ask } = ENGLISH_PROMPTS;

const answerIn = (language: string): string =>
  `\nAnswer in ${new Intl.DisplayNames('en', { type: 'language' }).of(language)}.`;

/** After English examples alone, a model answers in English, whatever the instruction says. */
function writtenIn(language: string, prompt: Prompt, foreign: [string, string, string][]): Prompt {
  return {
    instruction: prompt.instruction,
    examples: [
      ...prompt.examples
        .slice(0, 4)
        .map(([input, answer]): [string, string] => [input + answerIn('en'), answer]),
      ...foreign.map(([code, input, answer]): [string, string] => [input + answerIn(code), note(answer)]),
    ],
    reminder: () => answerIn(language),
  };
}

/** The English prompts, for a meeting in a language that has none of its own. */
export const promptsIn = (language: string): Prompts => ({
  ...ENGLISH_PROMPTS,
  writer: writtenIn(language, writer, [
    [
      'fr',
      ask('todo', 'La camionnette est en panne.', 'Luc, tu peux demander trois devis ?'),
      'Demander trois devis pour la camionnette.',
    ],
    [
      'de',
      ask('decision', 'Blau oder grün?', 'Also gut, dann nehmen wir Blau für den Umschlag.'),
      'Wir nehmen Blau für den Umschlag.',
    ],
  ]),
  title: writtenIn(language, title, [
    [
      'fr',
      'Demander trois devis pour la camionnette.\nLa livraison passe au mardi.\nIl manque des cartons.\nQui a les clés ?',
      'Camionnette et livraison',
    ],
  ]),
});
