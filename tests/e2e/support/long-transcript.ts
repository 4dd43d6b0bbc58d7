/** A long timed transcript whose lines are numbered. */
export function longTranscript(lines: number) {
  const clock = (second: number) => new Date(second * 1000).toISOString().slice(11, 23);
  const cue = (_: unknown, index: number) =>
    `${clock(index * 3)} --> ${clock(index * 3 + 2)}\n<v ${['Ana', 'Ben', 'Chen'][(index >> 1) % 3]}>Line ${index + 1} ${'goes on about the weather and '.repeat(index % 5)}ends here.`;
  return ['WEBVTT', ...Array.from({ length: lines }, cue), ''].join('\n\n');
}
