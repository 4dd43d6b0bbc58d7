import type { Handlers } from '../../shared/contract.ts';
import type { Assistant } from '../assistant.ts';

export function searchCommands({ library, settings }: Assistant): Handlers<'meetings.search'> {
  return { 'meetings.search': ({ query }) => library.search.find(query, settings.get().glossary) };
}
