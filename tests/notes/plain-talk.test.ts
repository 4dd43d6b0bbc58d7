import { expect, test } from 'vitest';
import { itemsOf } from './support.ts';

// The meeting is on Wednesday 10 March 2027. Each item is "text | owner | day of the month".
test.each([
  [
    'a day that another sentence gives to something else',
    [
      'Ana: Someone needs to cancel the cleaning contract.',
      'Ben: I can do that.',
      'Ana: And the move is on April 6th.',
    ],
    ['Cancel the cleaning contract. | Ben |'],
  ],
  [
    'a new day for an earlier task',
    [
      "Ben: I'll get the tenders by Friday.",
      "Cy: I'll email the landlord tomorrow.",
      'Ben: Could you make that Monday for the tenders?',
    ],
    ['Email the landlord. | Cy | 11', 'Get the tenders. | Ben | 15'],
  ],
  [
    'two promises in one sentence',
    [
      'Ana: Can you send the audit report?',
      "Ben: I'll send it over today, and I'll get you a quote by Friday.",
    ],
    ['Send the audit report. | Ben | 10', 'Get a quote. | Ben | 12'],
  ],
  [
    'work that one leaves and another takes',
    ["Ana: I won't be able to review the floor plan.", "Ben: I can take that. I'll do it tomorrow."],
    ['Review the floor plan. | Ben | 11'],
  ],
  [
    'work that turns out to be done',
    ["Ana: I'll order the badges by Friday.", 'Ben: Actually, I already ordered them last week.'],
    [],
  ],
  [
    'a task that its owner calls off',
    [
      "Ben: I'll send the purchase order on Monday.",
      'Ana: They have doubled the price.',
      "Ben: Okay, so I won't send the purchase order.",
    ],
    [],
  ],
  [
    'a task that is handed on',
    [
      'Ana: Can you write the training guide?',
      'Ben: Sure.',
      'Ana: Lovely weather, at last.',
      'Ben: About the training guide, could Dora take it?',
      "Ana: Yes, I'll give it to Dora.",
    ],
    ['Write the training guide. | Dora |'],
  ],
  [
    'an offer that is accepted',
    ['Ana: Do you want me to send a reminder to the managers?', 'Ben: Yes please.'],
    ['Send a reminder to the managers. | Ana |'],
  ],
  [
    'an offer that is not',
    ['Ana: Do you want me to send a reminder to the managers?', 'Ben: No, leave it.'],
    [],
  ],
  [
    'a day corrected in mid-sentence',
    ["Ana: I'll send the forecast on Thursday, no wait, Friday."],
    ['Send the forecast. | Ana | 12'],
  ],
  [
    'a figure corrected at once',
    ['Ana: We decided to cap refunds at five hundred. Sorry, I mean five thousand.'],
    ['We decided to cap refunds at five thousand. | |'],
  ],
  [
    'a decision that gets another day',
    [
      'Ana: We decided to release the app on April 14th.',
      'Ben: Can we do the 19th?',
      'Ana: Fine, the 19th then.',
    ],
    ['We decided to release the app on the 19th. | |'],
  ],
  [
    'a hedged proposal that is taken up',
    ['Ana: I think maybe we should shorten the trial to fourteen days.', "Ben: Okay, let's do that."],
    ['We will shorten the trial to fourteen days. | |'],
  ],
  [
    'a figure that is bargained up',
    ['Ana: We decided to cap travel at $20,000.', 'Ben: Can we do 25?', 'Ana: Okay, 25 then.'],
    ['We decided to cap travel at $20,000 (then changed to 25). | |'],
  ],
  [
    'a task that goes to another',
    [
      "Ben: I'll send the revised forecast on Friday.",
      'Ana: Actually, Cy, you do the forecast.',
      'Cy: Sure.',
    ],
    ['Send the revised forecast. | Cy | 12'],
  ],
  [
    'a promise that is waved off',
    ["Ben: I'll email the candidate.", "Ana: Actually don't, the agency does that."],
    [],
  ],
  [
    'a promise that answers a need',
    ['Ana: I also need a written incident report.', "Ben: You'll have it by Friday."],
    ['Send a written incident report. | Ben | 12'],
  ],
  [
    '"you will have to", which is no promise',
    ["Ana: Ben, you'll have to update the price list by Friday.", 'Ben: Okay.'],
    ['Update the price list. | Ben | 12'],
  ],
  ['a refused request', ['Ana: Can you sign the lease by Friday?', "Ben: I can't commit to that."], []],
  ["last year's decision", ['Ana: Last year we decided to use paper receipts, and it was a mess.'], []],
  [
    'leaving the call',
    ['Ana: I have to drop, I need to pick up my kids.', "Ben: No problem, I'll talk to you next week."],
    [],
  ],
  [
    'talk with no punctuation',
    [
      'Ana: ben can you send the photos by friday',
      'Ben: yeah no problem',
      'Ana: great and we decided not to renew the hosting contract',
    ],
    ['Send the photos. | Ben | 12', 'We decided not to renew the hosting contract. | |'],
  ],
  [
    '发我, which is no promise',
    ['黄总: 你把报价单发我一下。', '小林: 好的，我今天下班前发您。'],
    ['把报价单发我一下。 | 小林 | 10'],
  ],
  [
    'a recap',
    [
      '周敏: 吴昊，你周五之前把合同签了。',
      '吴昊: 没问题。',
      '周敏: 通知我明天发。',
      '周敏: 我总结一下，吴昊周五前签合同，我明天发通知。',
    ],
    ['把合同签了。 | 吴昊 | 12', '发通知。 | 周敏 | 11'],
  ],
])('%s', async (_, lines, expected) => {
  const shown = ({ text, owner, due }) =>
    `${text} | ${owner ?? ''} | ${due?.slice(8) ?? ''}`.replace('  ', ' ').trim();
  expect((await itemsOf(lines)).map(shown)).toEqual(expected);
});

test('a password that is said again with nothing to mark it is masked there too', async () => {
  const items = await itemsOf([
    'Ana: Use our test account, the password is Maple2027.',
    'Ben: Thanks.',
    "Ben: I'll log in with Maple2027 and check the invoices today.",
  ]);
  expect(items).toMatchObject([{ text: 'Log in with •••• and check the invoices.' }]);
  expect(JSON.stringify(items)).not.toContain('Maple');
});
