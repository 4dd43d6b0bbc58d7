import { setImmediate } from 'node:timers/promises';
import { differenceInCalendarDays, format, getISODay, parseISO } from 'date-fns';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { datesIn } from '../../src/main/notes/text/dates.ts';
import { Meeting } from '../../src/shared/meeting.ts';
import { fakeModel, meetingWith } from './support.ts';

const SEED = 11;
const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

describe('a spoken day', () => {
  const meetingDay = fc
    .integer({ min: 1, max: 3000 })
    .map((day) => format(new Date(2024, 0, day), 'yyyy-MM-dd'));
  const holds = (...parts) => fc.assert(fc.property(meetingDay, ...parts), { seed: SEED, numRuns: 300 });
  const dateOf = (words, day) => datesIn(words, day)[0].date;
  const daysTo = (words, day) => differenceInCalendarDays(parseISO(dateOf(words, day)), parseISO(day));

  test('is a real day and never past, whatever is said', () => {
    const word = fc.oneof(
      fc.constantFrom(
        ...'by the of next this end in within week month year days February May Friday tomorrow thirty-first'.split(
          ' ',
        ),
      ),
      fc.constantFrom(...'下 下个 这 周 礼拜 月 底 号 日 天 内 之前 三 十 二十 三十一'.split(' ')),
      fc.integer({ min: 0, max: 99 }).chain((count) => fc.constantFrom(`${count}`, `${count}th`)),
      fc.constantFrom('2027-02-30', '2031-12-01', '99999999999'),
    );
    holds(fc.array(word, { maxLength: 8 }), fc.constantFrom(' ', ''), (day, words, space) => {
      for (const { date } of datesIn(words.join(space), day).filter((found) => found.date)) {
        expect(format(parseISO(date), 'yyyy-MM-dd')).toBe(date);
        expect(date >= day).toBe(true);
      }
    });
  });

  test('that is a weekday is the coming one, or the one in next week, alike in both languages', () =>
    holds(fc.nat(6), (day, weekday) => {
      const [english, chinese] = [WEEKDAYS[weekday], `周${'一二三四五六日'[weekday]}`];
      const toMonday = 8 - getISODay(parseISO(day));
      expect(daysTo(`by ${english}`, day)).toBe(((toMonday + weekday - 1) % 7) + 1);
      expect(daysTo(`next ${english}`, day)).toBe(toMonday + weekday);
      expect([dateOf(chinese, day), dateOf(`下${chinese}`, day)]).toEqual([
        dateOf(english, day),
        dateOf(`next ${english}`, day),
      ]);
    }));

  test('of the month is the first such day from the meeting on', () =>
    holds(fc.integer({ min: 1, max: 31 }), (day, nth) => {
      expect(parseISO(dateOf(`by the ${nth}th`, day)).getDate()).toBe(nth);
      expect(daysTo(`by the ${nth}th`, day)).toBeLessThan(nth > 28 ? 62 : 31);
      expect(dateOf(`${nth}号之前`, day)).toBe(dateOf(`by the ${nth}th`, day));
    }));
});

test('no order of speech, edits, restarts and model faults leaves the notes stuck, doubled or short', async () => {
  const THINGS = ['venue', 'badges', 'banner', 'caterer', 'coach', 'piano', 'flowers', 'marquee'];
  const ANSWERS = [
    () => 'Words that nobody said.',
    () => ({ text: '{"note":"Cut', complete: false }),
    () => Promise.reject(new Error('crashed')),
    (input) => input.split(': ').at(-1),
  ];
  const step = fc.constantFrom('task', 'vague', 'chat', 'wait', 'update', 'breathe', 'edit', 'restart');
  const run = async (steps, answers) => {
    const meeting = meetingWith();
    let [calls, stop] = [0, new AbortController()];
    const { model } = fakeModel((input) => ANSWERS[answers[calls++ % answers.length]](input));
    const start = () => meeting.start({ urgency: 'live', model, signal: stop.signal });
    let notes = start();
    const [booked, edited] = [[], new Set()];
    const actions = {
      task: () => {
        const thing = THINGS[booked.length];
        if (thing) meeting.say(`Ana: I'll book the ${THINGS[booked.push(thing) - 1]} by Friday.`);
      },
      vague: () =>
        meeting.say(['Cy: Our van keeps breaking down.', "Ben: I'll get prices for that by Monday."]),
      chat: () => meeting.say('Cy: It rained a lot.'),
      wait: () => meeting.wait(15_000),
      update: () => notes.update(),
      breathe: () => setImmediate(),
      edit: () => {
        const item = meeting.get().items.at(-1);
        if (item) meeting.library.items.edit(meeting.id, [...edited.add(item.id)].at(-1), { done: true });
      },
      restart: async () => {
        stop.abort();
        await expect(notes.finish()).rejects.toMatchObject({ name: 'AbortError' });
        stop = new AbortController();
        notes = start();
      },
    };
    for (const name of steps) await actions[name]();
    await notes.finish();
    const { items } = Meeting.parse(meeting.get());
    expect(items.filter(({ owner }) => owner === 'Ana').map(({ text }) => text)).toEqual(
      booked.map((thing) => `Book the ${thing}.`),
    );
    expect(new Set(items.filter(({ done }) => done).map(({ id }) => id))).toEqual(edited);
  };
  const answers = fc.array(fc.nat(ANSWERS.length - 1), { minLength: 1 });
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 24, size: 'max' }), answers, run), {
    seed: SEED,
    numRuns: 25,
  });
});
