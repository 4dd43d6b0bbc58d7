import { EventEmitter } from 'node:events';
import type { EventName, EventPayload } from '../shared/contract.ts';

/** The contract's events, inside the core. Hosts forward them to the page or the terminal. */
export class Events extends EventEmitter<{ [Name in EventName]: [EventPayload<Name>] }> {}
