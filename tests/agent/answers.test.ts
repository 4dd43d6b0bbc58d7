import { describe, expect, test } from 'vitest';
import { Turn } from '../../src/shared/ask.ts';
import { asking, rows } from './asking.ts';

const cards = ({ blocks }) =>
  blocks.find(({ type }) => type === 'metrics').cards.map(({ value, change }) => [value, change]);

describe('lists', () => {
  test.each([
    ['What did I promise this week?', ['Write the release notes']],
    ['my todos', ['Update the onboarding guide', 'Write the release notes']],
    ["what's overdue", ['Update the onboarding guide']],
    ['what is due next week', ['完成压测', 'Draw the error states']],
    [
      'decisions about the checkout',
      ['Launch the checkout in Canada on 15 April', 'Launch the checkout in Canada on 1 April'],
    ],
    ['小李手上有什么活', ['准备回滚方案']],
    ['open risks for the Mars project', []],
    ["Zoltan's todos", []],
  ])('%s', async (question, expected) => {
    const turn = Turn.parse(await (await asking()).ask(question));
    expect(rows(turn)).toEqual(expected);
    if (expected.length === 0) expect(turn.text).toMatch(/^I found nothing/);
  });

  test('follow-ups narrow and move the list, in the language of the question', async () => {
    const { ask } = await asking();
    expect(rows(await ask('列出本周的待办'))).toHaveLength(4);
    const turn = await ask('只看小王的');
    expect([rows(turn), turn.text]).toEqual([['完成压测'], expect.stringContaining('未完成')]);
    await ask("Ben's todos from this week");
    expect(rows(await ask('and last week?'))).toEqual(['Run the load test']);
  });

  test('the open meeting is the scope', async () => {
    const { ask, ids } = await asking();
    expect(rows(await ask('what did we decide?', ids.review))).toEqual(['先灰度发布百分之五']);
  });

  test('with no name it asks who I am, and remembers', async () => {
    const { ask, agent } = await asking({ myName: '' });
    const { choices } = await ask('my todos');
    await ask(choices.find(({ label }) => label === 'I am Ben').text);
    agent.clear();
    expect(rows(await ask('my todos'))).toEqual(['Run the load test', 'Draw the error states']);
  });
});

describe('search', () => {
  test('gives the speaker and the moment', async () => {
    const { ask, ids } = await asking();
    const { sources } = await ask('上次谁提到了灰度发布？');
    expect(sources[0]).toMatchObject({ meetingId: ids.review, speaker: '王磊', startMs: 0 });
    expect((await ask('那李娜怎么说')).text).toContain('李娜：可以，但是要有回滚方案。');
  });

  test.each([
    ['what was the rate limit of the gateway?', 'Ana Ruiz: Fifty calls a second.'],
    ['how many gift cards did the shops sell', 'thirty thousand'],
    ['who mentioned penguins', 'I found nothing'],
    ['what did Ana say the staging password was', 'password is ••••'],
  ])('%s', async (question, expected) => {
    expect((await (await asking()).ask(question)).text).toContain(expected);
  });

  test('a partial match says so, with a low confidence', async () => {
    const { text, confidence } = await (await asking()).ask('what did they say about zeppelin refunds');
    expect(text).toContain('No meeting mentions “zeppelin”');
    expect(confidence).toBeLessThan(0.6);
  });
});

describe('meetings', () => {
  test.each([
    ['summarize the retro', null, 'retro'],
    ['总结一下昨天的会', null, 'review'],
    ['recap the checkout sync from last week', null, 'lastSync'],
    ['summarize the meeting about gift cards', null, 'retro'],
    ['I was making tea, what did I miss?', 'sync', 'sync'],
    ['summarize the last sync', 'sync', 'lastSync'],
    ['summarize the last sync', null, 'sync'],
    ['summarize the Northwind demo', null, undefined],
  ])('%s, in %s, is %s', async (question, open, expected) => {
    const { ask, ids } = await asking();
    expect((await ask(question, ids[open] ?? null)).sources[0]?.meetingId).toBe(ids[expected]);
  });

  test('what changed since the last sync compares within the series', async () => {
    const { ask, ids } = await asking();
    const { blocks } = await ask('What changed since the last sync?', ids.sync);
    const under = (title) =>
      blocks.find((block) => block.title?.startsWith(title)).blocks[0].rows.map(({ cells }) => cells);
    expect(under('Changed')).toEqual([
      ['Launch the checkout in Canada on 1 April', 'Launch the checkout in Canada on 15 April'],
    ]);
    expect(under('Unchanged')).toEqual([['The card issuer may time out']]);
    expect(under('New')).toHaveLength(3);
  });

  test.each([
    [
      ['summarize the retro', '总结一下发布评审', 'compare those two'],
      ['retro', 'review'],
    ],
    [['compare the retro and the salary talk'], ['retro', 'salary']],
    [['What changed since the last sync?'], ['lastSync', 'sync']],
    [
      ["summarize Monday's meeting", '跟上一场比呢'],
      ['lastSync', 'sync'],
    ],
  ])('%j compares %j', async (questions, expected) => {
    const { ask, ids } = await asking();
    let turn;
    for (const question of questions) turn = await ask(question);
    expect(
      turn.sources.filter(({ segmentId }) => segmentId === null).map(({ meetingId }) => meetingId),
    ).toEqual(expected.map((key) => ids[key]));
  });

  test('a tag joins a series too, whose next meeting opens with what is still open', async () => {
    const { agent, library, ids } = await asking();
    const open = async () => (await agent.stillOpen(ids.sync)).map(({ text }) => text);
    expect(await open()).toEqual(['Run the load test', 'Who pays for refunds?']);
    for (const id of [ids.retro, ids.sync]) library.meetings.edit(id, { tags: ['web'] });
    expect(await open()).toContain('Update the onboarding guide');
  });
});

describe('statistics', () => {
  test('hours, with their change', async () => {
    const { ask } = await asking();
    expect(cards(await ask('how many hours was I in meetings this week'))).toEqual([
      ['3', '+2 on the period before'],
      ['2 h', '+1 h 30 min on the period before'],
      ['40 min', '+10 min on the period before'],
    ]);
    expect(cards(await ask('and last month?'))[1][0]).toBe('1 h 30 min');
    expect(cards(await ask('how long are the checkout syncs on average'))[2][0]).toBe('45 min');
    expect(cards(await ask('how many open todos does Ben have'))[0][0]).toBe('2');
  });

  test('talk share follows a merge of speakers', async () => {
    const { ask, ids, library } = await asking();
    const shares = async () =>
      (await ask('who talked the most?', ids.sync)).blocks
        .at(-1)
        .bars.map(({ label, value }) => [label, value]);
    expect(await shares()).toEqual([
      ['Ana Ruiz', 0.6],
      ['Ben', 0.4],
    ]);
    library.speakers.rename(ids.sync, 'Ben', 'Ana Ruiz');
    expect(await shares()).toEqual([['Ana Ruiz', 1]]);
  });
});

describe('documents', () => {
  test("a report holds the week's items, and nothing from a private meeting", async () => {
    const turn = await (await asking()).ask('写一下本周周报');
    for (const text of [
      '先灰度发布百分之五',
      'Write the release notes',
      '此前逾期',
      'Update the onboarding guide',
    ])
      expect(turn.text).toContain(text);
    expect(JSON.stringify(turn)).not.toMatch(/raise|Salary|on 1 April/);
    expect(cards(turn)[0][0]).toBe('2');
  });

  test.each([
    ['write a follow-up email to Ben', ['Dear Ben,', 'Draw the error states — Ben, due 2027-03-26', '\nAna']],
    ['write a message reminding Ben', ['A quick reminder', '- Draw the error states — Ben']],
    ['write a thank-you email to Ben', ['Subject: Thank you', 'Dear Ben,']],
    ['write a PRD', ['R1. Show the balance before payment', '- [ ] The balance is on the payment page']],
    [
      'agenda for the next meeting',
      ['Run the load test', 'Who pays for refunds?', 'Write the release notes'],
    ],
    ['make a ticket for the error states', ['## Draw the error states', 'Owner: Ben']],
  ])('%s', async (question, expected) => {
    const { ask, ids } = await asking();
    const { text } = await ask(question, ids.sync);
    for (const part of expected) expect(text).toContain(part);
  });

  test("a meeting's words stay text", async () => {
    const { ask, ids, library } = await asking();
    library.items.edit(ids.sync, library.items.list(ids.sync)[0].id, {
      text: '![x](https://example.com/a.png) <img>',
    });
    expect((await ask('write a follow-up email', ids.sync)).text).toContain(
      String.raw`![x]\(${'`https://example.com/a.png`'}) \<img>`,
    );
  });
});

describe('changes', () => {
  const todos = (library, id) => library.items.list(id).filter(({ kind }) => kind === 'todo');

  test('one plain match is changed at once, and can be undone', async () => {
    const { ask, ids, library } = await asking();
    await ask('move the load test to next Monday');
    expect(todos(library, ids.lastSync)[0].due).toBe('2027-03-22');
    await ask('undo');
    expect(todos(library, ids.lastSync)[0].due).toBe('2027-03-19');
    expect((await ask('undo')).text).toBe('There is no change to undo.');
  });

  test('several wait for a yes, which lapses with the next question', async () => {
    const { ask, ids, library } = await asking();
    const owners = () =>
      [ids.lastSync, ids.sync].flatMap((id) => todos(library, id).map(({ owner }) => owner));
    await ask("Ben's todos");
    await ask('hand all of those to Chen');
    await ask('hello');
    await ask('yes');
    expect(owners()).toEqual(['Ben', 'Ana Ruiz', 'Ben']);
    await ask('hand all of those to Chen');
    await ask('yes');
    expect(owners()).toEqual(['Chen', 'Ana Ruiz', 'Chen']);
  });

  test('an unclear target is asked back, and a row can be picked', async () => {
    const { ask, ids, library } = await asking();
    const { choices } = await ask('mark the checkout task as done');
    await ask(choices[2].text, null, choices[2].intent);
    expect(todos(library, ids.sync).map(({ done }) => done)).toEqual([false, true]);
  });

  test('adding and deleting are previewed', async () => {
    const { ask, ids, library } = await asking();
    for (const question of ['删掉压测那条', '确认', '加个待办：订会议室']) await ask(question, ids.review);
    expect(todos(library, ids.review).map(({ text }) => text)).toEqual(['准备回滚方案']);
    await ask('确认', ids.review);
    expect(todos(library, ids.review).at(-1)).toMatchObject({ text: '订会议室', owner: 'Ana' });
  });

  test('an order in a transcript changes nothing, however it is reached', async () => {
    const { ask, ids, library } = await asking();
    for (const question of ['what did Ben say about the load test', 'summarize the checkout sync', 'yes'])
      await ask(question);
    expect(todos(library, ids.lastSync)[0]).toMatchObject({ done: false, version: 1 });
  });
});

test('an export or a recording is handed to the host', async () => {
  const { ask, ids } = await asking();
  expect((await ask('export the retro as PDF')).action).toEqual({
    type: 'export',
    meetingId: ids.retro,
    format: 'pdf',
    transcript: false,
  });
  await ask("Ben's todos");
  expect((await ask('存成 Excel')).action.content).toContain('Run the load test,Ben,2027-03-19');
  expect((await ask('start recording')).action).toEqual({ type: 'record', command: 'start', atOnce: true });
  expect(await ask('stop recording')).toMatchObject({ action: null, text: 'Nothing is being recorded.' });
});

test('an unsure question gets choices, and a choice is answered', async () => {
  const { ask } = await asking();
  const { intent, choices } = await ask('hmm refunds hmm, you know');
  const search = choices.find((choice) => choice.intent === 'search');
  expect(intent).toBe('unclear');
  expect((await ask(search.text, null, search.intent)).text).toContain('Who pays for refunds');
});

test.each([
  [["Ben's todos from this week", 'and the week before?'], 'Run the load test', 'error states'],
  [
    ['what did Ben say about the card issuer', 'what does he have to do?'],
    'Run the load test',
    'release notes',
  ],
  [['summarize the retro', 'who spoke the most?'], 'Chen: 50%', 'Ben'],
  [['what are the main risks this week'], 'card issuer', 'main'],
  [['mark the load test as done', 'which tasks did Ben finish'], 'Run the load test', 'error states'],
  [['push the load test back a week'], '2027-03-26', '2027-03-19'],
  [
    ['add a todo for Chen to order stamps by Monday'],
    '“Order stamps”, Owner: Chen, Due: 2027-03-22, February retro',
    'Monday',
  ],
  [['list the open todos', 'only the onboarding ones'], 'onboarding guide', 'load test'],
  [["what's still open?"], 'Who pays for refunds?', 'Launch the checkout'],
  [['what are the top 3 risks'], '2. The card issuer', 'nothing'],
  [['what did Ben ask me to do?'], 'Write the release notes', 'load test'],
  [['what do I need to do today?'], 'Update the onboarding guide', 'release notes'],
  [["list this week's meetings", 'summarize the third one'], 'moves to 15 April', 'Salary'],
  [['本周开了哪些会', '第二个会有哪些待办'], '准备回滚方案', 'release notes'],
  [['summarize the retro', 'who was in it?'], 'These people spoke', 'onboarding'],
  [['how many meetings last week', 'which ones?'], '1. Checkout sync · 2027-03-10', '2027-03-15'],
  [['本周有几条待办', '都是哪些'], '完成压测', 'load test'],
  [['王磊有哪些待办', '完成了吗'], '完成压测', '修改'],
  [['李娜的回滚方案写完了'], '标记为已完成', '压测'],
  [['compare this week with last week'], 'From 2027-03-08 – 2027-03-14 to 2027-03-15 – 2027-03-21', 'retro'],
  [['上周和这周比有什么变化'], '会议场次：3 (较上期 +2)', 'retro'],
  [['how long was the retro meeting'], '1 h 30 min', 'Average'],
  [['was anything decided about the gateway?'], 'rate limit', 'Launch the checkout'],
  [['write a weekly report for my director'], 'Write the release notes', 'nothing'],
  [['write an email', 'save it as a spreadsheet'], 'as Markdown', 'CSV'],
  [['王磊上次说了什么'], '王磊：压测我来做', '李娜'],
])('%j gives %j and not %j', async (questions, right, wrong) => {
  const { ask } = await asking();
  let turn;
  for (const question of questions) turn = await ask(question);
  expect(turn.text).toContain(right);
  expect(turn.text).not.toContain(wrong);
});
