import type { CommandInput, CommandName, CommandOutput, Reply, Transport } from '../../shared/contract.ts';
import { JiyaoError } from '../../shared/errors.ts';
import { openSocket } from './socket.ts';

const transport = (window as { jiyao?: Transport }).jiyao ?? openSocket();

export const listen: Transport['listen'] = (name, listener) => transport.listen(name, listener);

export async function send<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
): Promise<CommandOutput<Name>> {
  const reply = JSON.parse(await transport.send(name, input)) as Reply<CommandOutput<Name>>;
  if (!reply.ok) throw new JiyaoError(reply.code, reply.message);
  return reply.value;
}
