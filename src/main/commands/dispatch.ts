import { serialize } from 'node:v8';
import { commands, type CommandName, type Handlers, type Reply } from '../../shared/contract.ts';
import { isDamage, JiyaoError, toProblem } from '../../shared/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../shared/limits.ts';
import { parseInput } from '../../shared/parse-input.ts';

/** Resolves to a `Reply` as JSON. */
export type Dispatch = (name: unknown, input: unknown) => Promise<string>;

export const encodeReply = (reply: Reply<unknown>): string => JSON.stringify(reply);

/** The one way from a page into the program. It trusts neither argument and never rejects. */
export function createDispatch(handlers: Partial<Handlers<CommandName>>, onDamage: () => void): Dispatch {
  const isHandled = (name: unknown): name is CommandName =>
    typeof name === 'string' && Object.hasOwn(handlers, name);

  return async (name, input) => {
    try {
      if (!isHandled(name)) throw new JiyaoError('unknown-command', 'There is no such command here.');
      if (serialize(input).length > MAX_MESSAGE_BYTES)
        throw new JiyaoError(
          'too-large',
          `That is too much at once: the limit is ${MAX_MESSAGE_BYTES >> 20} MB.`,
        );
      const parsed = parseInput<unknown>(commands[name].input, input);
      const handler = handlers[name] as (input: unknown) => unknown;
      return encodeReply({ ok: true, value: await handler(parsed) });
    } catch (error) {
      if (isDamage(error)) onDamage();
      return encodeReply({ ok: false, ...toProblem(error) });
    }
  };
}
