import { expect, test } from 'vitest';
import { asking, modelSaying, rows, TODAY } from './asking.ts';

const OFFSITE = `
  Dana: So, the offsite. Where do we hold it?
  Eli: The boathouse has the best view.
  Dana: Good, the boathouse. I am pricing the catering today.
  Eli: The projector in the van has died again.
  Dana: Mm.
  Dana: How many spares have we got?
  Eli: Just three.
  Dana: Last year the raffle made nine hundred.
  Eli: Does the audio tour need headphones?
  Dana: No, it plays from a speaker.
  Eli: What is the wifi password there?
  Dana: otter-7731
  Eli: The boathouse is flooded until June, I just heard.
  Dana: Forget the boathouse, we use the library instead.`;
const WAREHOUSE = `
  赵敏: 监控录像留多久？
  孙浩: 留三十天。
  赵敏: 叉车修好了，昨天就能用。`;

async function withTalks(options) {
  const setting = await asking(options);
  const { meetings, segments } = setting.library;
  const [offsite] = Object.entries({ Planning: OFFSITE, 仓库: WAREHOUSE }).map(([title, talk]) => {
    const { id } = meetings.create({
      title,
      date: TODAY,
      startedAt: `${TODAY}T10:00:00.000Z`,
      state: 'ready',
    });
    const lines = talk
      .trim()
      .split(/\n\s*/)
      .map((line) => line.split(': '));
    segments.add(
      id,
      lines.map(([speaker, text]) => ({ speaker, text, startMs: null, endMs: null })),
    );
    return id;
  });
  meetings.edit(offsite, { userNotes: 'Parking costs twelve euros a day.' });
  return { ...setting, offsite };
}

test('a fact is found however it is asked for', async () => {
  const { ask, agent } = await withTalks();
  for (const [question, expected] of [
    ['how many projectors are there?', 'Eli: Just three.'],
    ['who mentioned pricing?', 'pricing the catering'],
    ['what does the food cost?', 'pricing the catering'],
    ['how much did the raffle make last year?', 'nine hundred'],
    ['does the audio tour need headphones?', 'it plays from a speaker'],
    ['how much is parking?', 'twelve euros'],
    ["when is Eli's boathouse flooded?", 'until June'],
    ['视频保留几天', '留三十天'],
    ['叉车修好没有', '昨天就能用'],
    ['what did they say about the rollback?', '回滚方案'],
  ]) {
    agent.clear();
    expect.soft((await ask(question)).text, question).toContain(expected);
  }
});

test('an answer that the meeting later took back comes with the change', async () => {
  const model = modelSaying('The offsite is held at the boathouse.');
  const { blocks, modelText } = await (await withTalks({ model })).ask('where is the offsite held?');
  expect(modelText).toBe('');
  const [, first, later] = blocks;
  expect(first.passages[0][1].text).toContain('boathouse');
  expect(first.marks).toContain('offsite');
  expect(later.title).toBe('Later in that meeting');
  expect(later.blocks[0].passages[0].at(-1).text).toContain('the library instead');
});

test('a password that answers the line before it is masked', async () => {
  const turn = await (await withTalks()).ask('what did they say about the wifi?');
  expect(turn.text).toContain('Dana: ••••');
  expect(JSON.stringify(turn)).not.toContain('otter');
});

test('meetings are listed, and so are the people in one', async () => {
  const { ask } = await withTalks();
  expect(rows(await ask('what meetings did I have last week?'))).toEqual(['Checkout sync']);
  expect(rows(await ask('昨天开了哪些会'))).toEqual(['发布评审']);
  expect(rows(await ask('when did I last meet Chen?'))).toEqual(['February retro']);
  await ask('summarize the offsite meeting');
  expect((await ask('who was there?')).text).toMatch(/spoke: (Dana, Eli|Eli, Dana)\./);
});

test('a meeting is found by its subject, or by the reader of a letter', async () => {
  const { ask, agent, ids } = await asking();
  expect(rows(await ask('what are the todos from the gift card meeting?'))).toEqual([
    'Update the onboarding guide',
  ]);
  agent.clear();
  expect((await ask('write a follow-up email to Chen')).sources[0].meetingId).toBe(ids.retro);
});

test('two meetings with nothing in common are compared with a warning', async () => {
  const { ask, ids } = await asking();
  expect((await ask('what changed since last time?', ids.review)).text).toContain('no title, tag or people');
});
