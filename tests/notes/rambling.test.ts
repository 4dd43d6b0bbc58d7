import { describe, expect, test } from 'vitest';
import { claimIn } from '../../src/main/notes/rules/claim.ts';
import { itemsOf } from './support.ts';

const RAMBLE = [
  'Ana: Um, so I guess you have to, you know, sort of push the thing in.',
  "Ben: Yeah, and then maybe it's gonna, uh, it should kind of light up or something.",
];
const amidRambling = (...lines) => itemsOf([...RAMBLE, ...RAMBLE, ...RAMBLE, ...lines, ...RAMBLE]);

test.each([
  ["Yeah I know we're going to have like a steel lid that feels kind of", 'We will have a steel lid.'],
  ["so we won't use a timer because, you know", 'We will not use a timer.'],
  ['and the selling price is going to be forty five pounds, so', 'The selling price will be 45 pounds.'],
  ['I mean the handle has to be really strong or else', 'The handle has to be strong.'],
  ['the thing is whether we want to include a filter at all', 'Should we include a filter?'],
  [
    'so our unit cost, to make that profit, is a max of twelve fifty euros',
    'The unit cost must not exceed 12.50 euros.',
  ],
  ['so I would say no need for a timer, really', 'There is no need for a timer.'],
  ['and we decided on our target group', undefined],
  ['the price could be forty pounds', undefined],
  ["if we're going to have a steel lid it gets heavy", undefined],
  ["I don't think we will use a timer", undefined],
])('the claim in %j is %j', (sentence, text) => expect(claimIn(sentence)?.text).toBe(text));

describe('rambling talk', () => {
  test('gives nothing where nothing is said outright', async () => expect(await amidRambling()).toEqual([]));

  test('gives a round of tasks, and the last "you" is whoever has none yet', async () => {
    const items = await itemsOf([
      'Cy: Um, hello.',
      ...Array.from({ length: 4 }, () => RAMBLE).flat(),
      'Ana: Um, so, Ben is gonna work on the handle,',
      "Ana: and you're gonna do some, uh, market research.",
    ]);
    expect(items).toMatchObject([
      { text: 'Work on the handle.', owner: 'Ben' },
      { text: 'Do some market research.', owner: 'Cy' },
    ]);
  });

  test('gives a share of a round that is named with no verb', async () =>
    expect(
      await amidRambling(
        'Ana: Um, so, Cy is gonna work on the handle, Ben the packaging design,',
        'Cy: Uh, okay.',
      ),
    ).toMatchObject([
      { text: 'Work on the handle.', owner: 'Cy' },
      { text: 'Work on the packaging design.', owner: 'Ben' },
    ]));

  const DEBATE = [
    ...Array.from({ length: 100 }, (_, at) => `${at % 2 ? 'Ana' : 'Ben'}: Um, the kettle is sort of loud.`),
    'Ana: Um, a water filter might be nice, I guess.',
    'Ben: Uh, but the water filter would, you know, clog.',
    'Ana: Um, the water filter could be sort of optional.',
    'Cy: Uh, the water filter might, you know, cost a bit.',
    'Ben: Um, but the water filter is sort of the point.',
  ];

  test('leaves what was debated open, and doubtful, until it is settled', async () => {
    const task = "Cy: Um, I'll order the badges by Friday.";
    const [, question] = await amidRambling(task, ...DEBATE);
    expect(question).toMatchObject({ kind: 'question', text: expect.stringContaining('water filter') });
    expect(question.confidence).toBeLessThan(0.5);
    const settled = "Ben: Um, okay, so we'll go with the water filter, I mean, whatever.";
    expect(await amidRambling(task, ...DEBATE, settled)).toMatchObject([
      { kind: 'todo' },
      { kind: 'decision', text: 'We will go with the water filter.' },
    ]);
  });

  test('with no sure item is a chat, and its one doubtful item goes at the end', async () =>
    expect(await amidRambling(...DEBATE)).toEqual([]));
});
