import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cutter } from '../../src/main/speech/cutter.ts';
import { toLines } from '../../src/main/speech/lines.ts';
import { halve, lengthOf, takeWindow } from '../../src/main/speech/window.ts';

const FRAME = 512;

/** Runs of [is speech, frames]. Every sample holds its frame's number. */
function cut(runs, maxMs = 9500) {
  const cutter = new Cutter({ start: 0, pauseMs: () => 500, maxMs, searchMs: 600, leadMs: 320, tailMs: 160 });
  const frames = runs.flatMap(([isSpeech, length]) => Array(length).fill(isSpeech));
  const utterances = frames.map((isSpeech, index) =>
    cutter.push(new Int16Array(FRAME).fill(index), isSpeech),
  );
  return { frames, utterances: [...utterances, cutter.close()].filter(Boolean) };
}

const runs = fc.array(fc.tuple(fc.boolean(), fc.integer({ min: 4, max: 500 })), { maxLength: 20 });

test('every frame of speech is in exactly one utterance, at its true position', () => {
  const property = fc.property(runs, (input) => {
    const { frames, utterances } = cut(input);
    const covered = utterances.flatMap(({ start, end, samples }) => {
      const numbers = Array.from({ length: (end - start) / FRAME }, (_, at) => samples[at * FRAME]);
      expect(numbers).toEqual(numbers.map((_, at) => start / FRAME + at));
      expect(end - start).toBeLessThanOrEqual(10.1 * 16_000);
      return numbers;
    });
    const distinct = new Set(covered);
    expect(distinct.size).toBe(covered.length);
    expect(frames.filter((isSpeech, index) => isSpeech && !distinct.has(index))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test('windows hold every utterance once, in order, and fit Whisper’s 30 seconds', () => {
  const property = fc.property(runs, (input) => {
    const { utterances } = cut(input, 14_000);
    const [waiting, windows] = [[...utterances], []];
    while (waiting.length > 0) windows.push(takeWindow(waiting));
    expect(windows.flat().map(({ start }) => start)).toEqual(utterances.map(({ start }) => start));
    for (const window of windows) expect(lengthOf(window)).toBeLessThan(30 * 16_000);
    for (const window of windows.filter(({ length }) => length > 1))
      expect(halve(window).map(({ length }) => length)).not.toContain(0);
  });
  fc.assert(property, { seed: 1 });
});

test('a click is no utterance, and a short pause does not end one', () => {
  expect(
    cut([
      [false, 30],
      [true, 2],
      [false, 30],
    ]).utterances,
  ).toEqual([]);
  expect(
    cut([
      [true, 30],
      [false, 14],
      [true, 30],
    ]).utterances,
  ).toHaveLength(1);
  expect(
    cut([
      [true, 30],
      [false, 17],
      [true, 30],
    ]).utterances,
  ).toHaveLength(2);
});

const utterance = (from, to) => ({
  start: from * 16_000,
  end: to * 16_000,
  samples: new Int16Array((to - from) * 16_000),
  lead: 0,
  continues: false,
});

test('a phrase that runs across two speakers is divided at the sentence’s end, with the times of the pause', () => {
  const phrases = [
    { startMs: 0, endMs: 3600, text: ' Can you send it to Mr. Hale? Yes, I will' },
    { startMs: 3600, endMs: 6000, text: ' send it on Friday.' },
  ];
  expect(toLines([utterance(10, 13), utterance(50, 53)], phrases, () => true)).toEqual([
    { utterance: 0, startMs: 10_000, endMs: 13_000, text: ' Can you send it to Mr. Hale?' },
    { utterance: 1, startMs: 50_000, endMs: 53_000, text: ' Yes, I will send it on Friday.' },
  ]);
});

test('lines hold all of Whisper’s text, in order, whatever its timestamps', () => {
  const phrase = fc.record({
    startMs: fc.nat(9000),
    endMs: fc.nat(9000),
    text: fc
      .array(fc.constantFrom(' word', ' end.', ' pause,', '中文', '句号。'), { minLength: 1 })
      .map((words) => words.join('')),
  });
  const property = fc.property(fc.array(phrase, { minLength: 1 }), fc.boolean(), (phrases, mustBreak) => {
    const lines = toLines([utterance(0, 3), utterance(5, 6), utterance(20, 25)], phrases, () => mustBreak);
    expect(lines.map(({ text }) => text).join('')).toBe(phrases.map(({ text }) => text).join(''));
    const times = lines.flatMap(({ startMs, endMs }) => [startMs, endMs]);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
  });
  fc.assert(property, { seed: 1 });
});
