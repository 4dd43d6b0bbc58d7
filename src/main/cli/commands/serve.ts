import type { Command } from 'commander';
import { z } from 'zod';
import type { Assistant } from '../../assistant.ts';
import { interrupted } from '../interrupt.ts';
import { parsedBy } from '../options.ts';

const ANY_FREE_PORT = 0;
const parsePort = parsedBy(z.coerce.number().int().min(0).max(65_535), 'a number up to 65535');

/** Runs until Ctrl+C. */
export async function serve(program: Command, assistant: Assistant, port = ANY_FREE_PORT): Promise<void> {
  const { startWebHost } = await import('../../web/server.ts');
  const host = await startWebHost(assistant, port, program.version() ?? '');
  try {
    assistant.resume();
    console.error('Open this address in a browser on this computer. Ctrl+C stops Jiyao.');
    console.log(host.url);
    await interrupted();
  } finally {
    host.close();
  }
}

export function addServe(program: Command, assistant: Assistant): void {
  program
    .command('serve')
    .description('use Jiyao in a browser on this computer')
    .option('--port <number>', 'the port on 127.0.0.1 (default: any free one)', parsePort)
    .action(({ port }: { port?: number }) => serve(program, assistant, port));
}
