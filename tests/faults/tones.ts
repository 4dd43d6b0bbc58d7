// A meeting in which each sentence is a tone of its own pitch, so that a check can be exact and needs no model.

const SENTENCES = [
  ['Good morning, and welcome to the planning of the harbour festival.', 'harbour festival'],
  ['I will send the seating chart to the caterer by Friday.', 'seating chart', 'noted'],
  ['The weather was lovely there last summer.', 'last summer'],
  ['Most people came by ferry, as far as I remember.', 'by ferry'],
  ['We have decided to hold the concert in the boathouse.', 'boathouse', 'noted'],
  ['My neighbour told me a funny story about that place.', 'funny story'],
  ['There is a risk that the generator cannot power the stage lights.', 'generator', 'noted'],
  ['The coffee in this room is quite strong today.', 'coffee'],
  ['It was a long walk from the station this morning.', 'long walk'],
  ['I will order the paper lanterns by next Tuesday.', 'lanterns', 'noted'],
  ['The old posters are still hanging in the corridor.', 'old posters'],
  ['They have faded a little in the sun.', 'faded'],
  ['Visitors must be able to buy tickets without an account.', 'buy tickets', 'noted'],
  ['Thank you all, that was a pleasant hour.', 'pleasant hour'],
];
const [SPOKEN_MS, PAUSE_MS] = [2200, 900];
const pitchOf = (index) => 400 + 100 * index;

/** `phrase` occurs in no other line; a `noted` line makes one item. The far side joins late. */
export const TONE_LINES = SENTENCES.map(([text, phrase, noted], index) => {
  const startMs = PAUSE_MS + index * (SPOKEN_MS + PAUSE_MS);
  const channel = index > 8 && index % 2 ? 'system' : 'mic';
  return { text, phrase, noted: Boolean(noted), startMs, endMs: startMs + SPOKEN_MS, channel };
});

/** One channel, or with none, all of the meeting. */
export function tones(channel) {
  const samples = new Int16Array((TONE_LINES.at(-1).endMs + PAUSE_MS) * 16);
  for (const [index, line] of TONE_LINES.entries()) {
    if (channel && line.channel !== channel) continue;
    for (let at = line.startMs * 16; at < line.endMs * 16; at++)
      samples[at] = 8000 * Math.sin((2 * Math.PI * pitchOf(index) * at) / 16_000);
  }
  return samples;
}

export const isLoud = (frame) => frame.some((sample) => Math.abs(sample) > 2000);

/** The sentences in some audio. A scrap of a tone is heard as nothing. */
export function hearTones(samples) {
  const FRAME = 320;
  const frames = Array.from({ length: samples.length / FRAME }, (_, at) =>
    Number(isLoud(samples.subarray(at * FRAME, (at + 1) * FRAME))),
  );
  return [...frames.join('').matchAll(/1{20,}/g)].flatMap(({ index, 0: run }) => {
    const middle = samples.subarray((index + 5) * FRAME, (index + 15) * FRAME);
    const hertz = 5 * middle.filter((sample, at) => sample >= 0 && middle[at - 1] < 0).length;
    const line = TONE_LINES.find((_, at) => Math.abs(pitchOf(at) - hertz) < 30);
    return line ? { startMs: index * 20, endMs: (index + run.length) * 20, text: ` ${line.text}` } : [];
  });
}
