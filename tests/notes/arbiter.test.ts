import { describe, expect, test } from 'vitest';
import { refreshSummary } from '../../src/main/notes/refresh.ts';
import { itemsOf, meetingWith } from './support.ts';

const CHAT = ['Ben: The car park was full again.', 'Ana: It was the same last week.'];
const PLAN = [
  "Ana: I'll send the contract by Friday.",
  ...CHAT,
  'Ben: We decided to hold the launch in Leeds.',
  'Ana: Good.',
  ...CHAT,
  "Cy: I'll order the badges tomorrow.",
];
const texts = ({ items }) => items.map(({ text }) => text);

describe('conflicts', () => {
  test('a new day leaves one task, with its history and a ruling', async () => {
    const meeting = meetingWith([
      "Ana: I'll send the contract by Friday.",
      ...CHAT,
      ...CHAT,
      "Ana: About the contract, I can't do Friday. Make it Monday.",
    ]);
    expect((await meeting.note()).items).toMatchObject([
      { due: '2027-03-15', history: [{ due: '2027-03-12' }] },
    ]);
    expect(meeting.library.items.rulings(meeting.id).map(({ ruling }) => ruling)).toEqual([
      'added',
      'amended',
    ]);
  });

  test.each([
    "Ana: I'll send the contract by Friday... no, Monday.",
    "Ana: I'll send the contract on Friday. No, wait, Monday.",
    '甲: 合同我周五发，不对，下周一发。',
  ])('a day corrected at once counts: %s', async (line) => {
    expect(await itemsOf(line)).toMatchObject([{ kind: 'todo', due: '2027-03-15' }]);
  });

  test.each([
    [
      [
        'Ana: We decided to hold the launch in Leeds.',
        ...CHAT,
        "Ana: Scratch Leeds, we'll hold the launch in York.",
      ],
      /York/,
      /Leeds/,
    ],
    [
      ['Ana: We decided to hold the launch in Leeds.', ...CHAT, "Ana: Forget Leeds. We're going with York."],
      /York/,
      /Leeds/,
    ],
    [
      [
        '甲: 我们决定这批货走海运。',
        '乙: 好。',
        '乙: 等一下，海运赶不上交期。',
        '甲: 那海运不走了，改走铁路。',
      ],
      /铁路/,
      /海运/,
    ],
  ])('a reversed decision is replaced: %j', async (script, current, earlier) => {
    expect(await itemsOf(script)).toMatchObject([
      { text: expect.stringMatching(current), history: [{ text: expect.stringMatching(earlier) }] },
    ]);
  });

  test('two decisions on one subject both stand', async () => {
    expect(
      await itemsOf([
        'Ana: We decided to hold the launch in Leeds.',
        ...CHAT,
        'Ana: We agreed to invite the press to the launch.',
      ]),
    ).toHaveLength(2);
  });

  test('a task said again is one task, and a cancelled one is gone', async () => {
    expect(
      await itemsOf([PLAN[0], ...CHAT, 'Ben: To recap, Ana will send the contract by Friday.']),
    ).toHaveLength(1);
    expect(await itemsOf([PLAN[0], ...CHAT, "Ben: Don't bother with the contract."])).toEqual([]);
  });

  test('a question closes when its answer comes', async () => {
    const asked = ['Ana: Does the insurance cover the kiosk?', 'Ben: No idea.', ...CHAT, ...CHAT];
    expect(await itemsOf(asked)).toHaveLength(1);
    expect(await itemsOf([...asked, 'Ben: I just heard back, the insurance does cover the kiosk.'])).toEqual(
      [],
    );
  });
});

describe("the user's version", () => {
  test('survives a regeneration, also after the audio was transcribed again', async () => {
    const meeting = meetingWith(PLAN);
    const { library, id } = meeting;
    const [contract, launch] = (await meeting.note()).items;
    library.items.edit(id, contract.id, { text: 'Post everything to Mr Lee', owner: 'Dee' });
    library.items.delete(id, launch.id);
    const expected = ['Post everything to Mr Lee', 'Order the badges.'];
    expect(texts(await meeting.note({ fromScratch: true }))).toEqual(expected);

    const old = library.segments.list(id);
    library.db.prepare('DELETE FROM segments').run();
    const [first] = library.segments.add(
      id,
      old.map((segment) => ({
        ...segment,
        startMs: segment.startMs + 200,
        text: segment.text.replace('the contract', 'that contract'),
      })),
    );
    library.items.relink(id);
    const again = await meeting.note({ fromScratch: true });
    expect(texts(again)).toEqual(expected);
    expect(again.items[0]).toMatchObject({ owner: 'Dee', evidence: [first.id] });

    library.items.restore(id, launch.id);
    expect(meeting.get().items).toHaveLength(3);
  });

  test('refuses a write that was based on an older version', async () => {
    const { library, id, note } = meetingWith(PLAN);
    const [item] = (await note()).items;
    expect(library.items.revise(id, item, { text: 'First' })).toBe(true);
    expect(library.items.revise(id, item, { text: 'Stale' })).toBe(false);
    library.items.edit(id, item.id, { done: true });
    expect(library.items.revise(id, library.items.list(id)[0], { text: 'Over the user' })).toBe(false);
    expect(library.items.list(id)[0]).toMatchObject({
      text: 'First',
      done: true,
      edited: true,
      version: item.version + 2,
    });
  });

  test('takes a deleted item out of the summary', async () => {
    const meeting = meetingWith(PLAN);
    const { items, summary } = await meeting.note();
    expect(summary).toContain('Decided');
    meeting.library.items.delete(meeting.id, items[1].id);
    refreshSummary(meeting.library, meeting.id);
    expect(meeting.get().summary).not.toContain('Decided');
  });
});

describe('a corrected transcript', () => {
  test('refreshes only the items that cite the line', async () => {
    const meeting = meetingWith(PLAN);
    const before = await meeting.note();
    const { items } = await meeting.correct(before.segments[0].id, "I'll send the contact list by Monday.");
    expect(items[0]).toMatchObject({
      id: before.items[0].id,
      text: 'Send the contact list.',
      due: '2027-03-15',
      quotes: [{ text: "I'll send the contact list by Monday." }],
    });
    expect(items.slice(1)).toEqual(before.items.slice(1));
  });

  test('loses an item that was misheard, and gains one that was missed', async () => {
    const meeting = meetingWith(PLAN);
    const { segments } = await meeting.note();
    expect(texts(await meeting.correct(segments[0].id, 'The contract came last Friday.'))).not.toContain(
      'Send the contract.',
    );
    expect(texts(await meeting.correct(segments[0].id, "I'll sign the lease by Friday."))).toContain(
      'Sign the lease.',
    );
  });

  test("leaves the user's wording, and updates its quote", async () => {
    const meeting = meetingWith(PLAN);
    const { items, segments } = await meeting.note();
    meeting.library.items.edit(meeting.id, items[0].id, { text: 'Mine' });
    const corrected = await meeting.correct(segments[0].id, "I'll send the lease by Friday.");
    expect(corrected.items).toHaveLength(3);
    expect(corrected.items[0]).toMatchObject({
      text: 'Mine',
      quotes: [{ text: "I'll send the lease by Friday." }],
    });
  });
});
