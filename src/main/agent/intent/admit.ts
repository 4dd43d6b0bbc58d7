import { JiyaoError } from '../../../shared/errors.ts';
import { MAX_QUESTION_CHARACTERS } from '../../../shared/limits.ts';
import { maskSecrets } from '../../../shared/secrets.ts';
import { oneLine } from '../../formats/out/plain.ts';

/** Refuses an empty or oversized question, and hides its secrets from the library and the model. */
export function admit(text: string): string {
  if (text.length > MAX_QUESTION_CHARACTERS)
    throw new JiyaoError(
      'long-question',
      `A question may have ${MAX_QUESTION_CHARACTERS} characters at most.`,
    );
  const question = maskSecrets(oneLine(text));
  if (!question) throw new JiyaoError('no-question', 'Type a question first.');
  return question;
}
