/** The only two channels between the preload and the main process. */
export const COMMAND_CHANNEL = 'jiyao:command';
export const EVENT_CHANNEL = 'jiyao:event';
