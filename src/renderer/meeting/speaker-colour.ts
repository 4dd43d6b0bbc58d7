const COLOURS = 8;

/** A class that sets `--speaker`. */
export const speakerColour = (speakers: string[], name: string | null): string =>
  name === null ? 'speaker-none' : `speaker-${Math.max(0, speakers.indexOf(name)) % COLOURS}`;
