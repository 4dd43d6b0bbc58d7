import { afterEach, describe, expect, test, vi } from 'vitest';
import { JiyaoError } from '../../src/shared/errors.ts';
import { fakeModel, itemsOf, meetingWith, notesOf } from './support.ts';

const TASK = [
  'Ana: Our van keeps breaking down and was towed twice.',
  "Ben: I'll get three prices for that by Friday.",
];
const DENIAL = ['Ana: Some stoves have a timer.', "Ben: We decided that we won't include the timer."];
const RISK = [
  'Ana: The old freezer hums.',
  "Ben: It's not the wiring. If it fails overnight, we lose the stock.",
];
const asksForItem = ({ messages }) => /^(Task|Decision|Risk|待办)[:：]/m.test(messages.at(-1).content);

afterEach(() => vi.useRealTimers());

describe('with a model', () => {
  test('the model words the item, and code gives the owner, the day and the evidence', async () => {
    const { items, segments, notesAuthor } = await notesOf(
      TASK,
      fakeModel(() => 'Get 3 prices for the van by Friday'),
    );
    expect(items).toMatchObject([
      {
        text: 'Get 3 prices for the van.',
        origin: 'model',
        owner: 'Ben',
        due: '2027-03-12',
        evidence: [segments[1].id, segments[0].id],
      },
    ]);
    expect(notesAuthor).toEqual({ by: 'model', model: 'Fake' });
  });

  test.each([
    [TASK, 'Get five prices for the van.', 'nobody said 5'],
    [TASK, 'Get three prices for the van from Toyota.', 'nobody said "Toyota"'],
    [TASK, 'Negotiate cheaper leasing prices with dealers.', 'words that nobody said'],
    [TASK, 'Get three prices for the van and the tent.', 'words that nobody said'],
    [TASK, 'Do not get three prices for the van.', 'nobody said "not"'],
    [TASK, 'I get three prices for my van.', 'speaks of the speakers'],
    [DENIAL, 'The stoves will include the timer.', 'leaves out the "not"'],
    [
      RISK,
      'The freezer is not old. It is the wiring. If it fails, we lose the stock.',
      'leaves out the "not"',
    ],
  ])(
    'a sentence that fails the checks goes back with the reason, and ends as a quotation: %j, %s',
    async (script, note, complaint) => {
      const { model, requests } = fakeModel(() => note);
      const [item] = await itemsOf(script, { model });
      expect(item.origin).toBe('quotation');
      expect(item.text).not.toBe(note);
      expect(requests.filter(asksForItem)[1].messages.at(-1).content).toContain(complaint);
    },
  );

  test('the writer has three attempts', async () => {
    let count = 4;
    const { model, requests } = fakeModel(() => `Get ${count++} prices for the van.`);
    expect(await itemsOf(TASK, { model })).toMatchObject([{ origin: 'quotation' }]);
    expect(requests.filter(asksForItem)).toHaveLength(3);
  });

  test.each([
    ['is empty', () => ({ text: '', complete: true })],
    ['is cut off', () => ({ text: '{"note":"Get three prices for the', complete: false })],
    ['is an error', () => Promise.reject(new Error('crashed'))],
  ])('when the answer %s, the built-in writer takes over and the notes say so', async (_, answer) => {
    expect(await notesOf(TASK, fakeModel(answer))).toMatchObject({
      items: [{ origin: 'rules', owner: 'Ben', text: expect.stringMatching(/^Get three prices/) }],
      notesAuthor: { by: 'built-in', reason: 'model-failed' },
    });
  });

  test('an import gives up on a model that never answers', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { model, requests } = fakeModel(() => new Promise(() => {}));
    const notes = notesOf(TASK, { model });
    await vi.waitFor(() => expect(requests).toHaveLength(1));
    await vi.advanceTimersByTimeAsync(600_000);
    expect(await notes).toMatchObject({ items: [{ owner: 'Ben' }], notesAuthor: { reason: 'model-failed' } });
    expect(requests).toHaveLength(1);
  });

  test('a model that cannot be opened, or does not know the language, is named as the reason', async () => {
    expect(
      (await notesOf(TASK, { model: () => Promise.reject(new Error('bad file')) })).notesAuthor.reason,
    ).toBe('model-failed');
    const { model, requests } = fakeModel(() => 'x', { languages: ['en'] });
    expect(await notesOf('甲: 我周五之前把合同发出去。', { model })).toMatchObject({
      items: [{ kind: 'todo' }],
      notesAuthor: { reason: 'language' },
    });
    expect(requests).toEqual([]);
  });

  test('when the server is withdrawn in mid-meeting, the next model takes over', async () => {
    const remote = fakeModel(() =>
      Promise.reject(new JiyaoError('remote-withdrawn', 'The meeting is private.')),
    );
    const local = fakeModel(() => 'Van prices', { name: 'Local' });
    const sources = [remote.model, local.model];
    expect(await notesOf(TASK, { model: () => sources.shift()() })).toMatchObject({
      title: 'Van prices',
      notesAuthor: { model: 'Local' },
    });
    expect(remote.requests).toHaveLength(1);
  });

  test('no prompt grows with the meeting, and Chinese gets Chinese examples', async () => {
    const talk = Array.from(
      { length: 300 },
      (_, at) => `${at % 2 ? '甲' : '乙'}: 第${at}个门店上个月的销量和去年差不多。`,
    );
    const { model, requests } = fakeModel((input) => input.split('：').at(-1));
    const items = await itemsOf(
      ['甲: 我周五之前把合同改好，发给客户。', ...talk, '乙: 我明天整理报价单，交给财务。'],
      {
        model,
      },
    );
    expect(items.map(({ origin }) => origin)).toEqual(['model', 'model']);
    expect(
      Math.max(...requests.map(({ messages }) => messages.map(({ content }) => content).join('').length)),
    ).toBeLessThan(1024);
    expect(requests.find(asksForItem).messages[1].content).toMatch(/^前文/);
  });

  test("the model's opinion settles what the classifier is unsure of, and it reads nothing else", async () => {
    const script = [
      'Ana: How was the trip?',
      'Ben: Long.',
      'Ana: The kiosk should print a receipt.',
      'Ben: The old one did.',
    ];
    const judge = (choice) => {
      const weigh = vi.fn(async ({ options }) =>
        options.map((option) => ([choice, 'serious'].includes(option) ? 0.95 : 0.01)),
      );
      return { weigh, ...fakeModel(() => 'The kiosk should print a receipt.', { weigh }) };
    };
    const [keen, cool] = [judge('requirement'), judge('nothing')];
    expect(await itemsOf(script, keen)).toHaveLength(1);
    expect(await itemsOf(script, cool)).toEqual([]);
    expect(cool.weigh).toHaveBeenCalledOnce();
  });

  const sureOf = (verdict) => ({
    weigh: async ({ options }) =>
      options.includes(verdict) ? options.map((option) => (option === verdict ? 0.97 : 0.01)) : null,
  });

  test('a doubtful item that the model is sure is a joke is dropped, and a sure one is not put to it', async () => {
    const script = [
      ...Array.from({ length: 4 }, () => 'Ana: Um, I guess it is, you know, sort of loud.'),
      'Ana: Um, so we have to fill in the, uh, questionnaire.',
      "Ben: Um, I'll order the badges by Friday.",
    ];
    const owners = async (verdict) =>
      (
        await itemsOf(
          script,
          fakeModel(() => '', sureOf(verdict)),
        )
      ).map(({ owner }) => owner);
    expect(await owners('serious')).toEqual([null, 'Ben']);
    expect(await owners('joke')).toEqual(['Ben']);
  });

  test('the model settles whether a decision replaces one with which it shares no word', async () => {
    const script = [
      'Ana: We decided to hold the launch in Leeds.',
      'Ben: Fine.',
      'Ben: It rained a lot.',
      'Cy: We decided to use the town hall in York.',
    ];
    const decisions = (verdict) =>
      itemsOf(
        script,
        fakeModel(() => '', sureOf(verdict)),
      );
    expect(await decisions('different')).toHaveLength(2);
    expect(await decisions('same')).toMatchObject([
      { text: expect.stringContaining('York'), history: [{ text: expect.stringContaining('Leeds') }] },
    ]);
  });

  test('in a language with no rules, the model decides alone', async () => {
    const weigh = async ({ messages, options }) =>
      options.map((option) =>
        Number(option === (/>>.*contrat/.test(messages.at(-1).content) ? 'todo' : 'nothing')),
      );
    const meeting = meetingWith(
      ['Luc: Il fait très beau ce matin.', 'Zoé: Je vais envoyer le contrat au client.'],
      { language: 'fr' },
    );
    const { items, notesLanguage } = await meeting.note(
      fakeModel(() => 'Envoyer le contrat au client.', { weigh }),
    );
    expect(items).toMatchObject([{ kind: 'todo', text: 'Envoyer le contrat au client.' }]);
    expect(notesLanguage).toBe('fr');
  });

  test('a title that names what nobody said is not used', async () => {
    const script = "Ana: I'll order the visitor badges by Friday.";
    expect(
      (
        await notesOf(
          script,
          fakeModel(() => 'Ordering visitor badges'),
        )
      ).title,
    ).toBe('Ordering visitor badges');
    expect(
      (
        await notesOf(
          script,
          fakeModel(() => 'Quarterly budget'),
        )
      ).title,
    ).toBe('Visitor badges');
  });
});
