import { describe, expect, test, vi } from 'vitest';
import { isFaithful } from '../../src/main/notes/checker/faithful.ts';
import { refreshNotes } from '../../src/main/notes/note-taker.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { fakeModel, itemsOf, meetingWith, notesOf } from './support.ts';

const into = (notesLanguage) => ({ settings: { ...DEFAULT_SETTINGS, notesLanguage } });
const isTranslation = ({ messages }) => /^Translate|译成/.test(messages[0].content);

/** A model that translates what is in `book`, and has no other answer. */
const translator = (book, more?) =>
  fakeModel((input, request) => {
    const known = Object.keys(book).find((text) => input.endsWith(text));
    return isTranslation(request) && known ? book[known] : { text: '', complete: false };
  }, more);

const BADGES = "Ana: I'll order 40 visitor badges by Friday.";
const BOOK = { 'Order 40 visitor badges.': '订购 40 个访客胸牌。' };

describe('translated notes', () => {
  test('items and the summary are in the chosen language, and quotes stay as spoken', async () => {
    const notes = await notesOf(BADGES, { ...into('zh'), ...translator(BOOK) });
    expect(notes).toMatchObject({
      notesLanguage: 'zh',
      items: [{ text: '订购 40 个访客胸牌。', quotes: [{ text: BADGES.slice(5) }] }],
    });
    expect(notes.summary).not.toMatch(/[a-z]/);
    expect((await notesOf(BADGES, into('zh'))).notesLanguage).toBe('en');
  });

  test('an unfaithful translation is not used', async () => {
    const wrong = translator({ 'Order 40 visitor badges.': '订购 50 个访客胸牌。' });
    expect(await itemsOf(BADGES, { ...into('zh'), ...wrong })).toMatchObject([
      { text: 'Order 40 visitor badges.' },
    ]);
  });

  test('so are modules, and criteria that came after their requirement', async () => {
    const script = `甲: 订单服务必须支持批量退款。
      乙: 验收标准是什么？
      甲: 两百个订单必须一分钟内退完。`;
    const model = translator(
      {
        '批量退款。': 'Requirement: The order service must support bulk refunds',
        一分钟内退完: '200 orders are refunded within a minute.',
        订单服务: 'order service',
      },
      { weigh: async ({ options }) => options.map((option) => Number(/requirement|serious/.test(option))) },
    );
    expect(await itemsOf(script, { ...into('en'), ...model })).toMatchObject([
      {
        text: 'The order service must support bulk refunds.',
        acceptanceCriteria: ['200 orders are refunded within a minute'],
        modules: ['order service'],
      },
    ]);
  });

  test('an item that the model failed on is translated by the next pass, and only once', async () => {
    const book = {};
    const { model, requests } = translator(book);
    const meeting = meetingWith(BADGES);
    const notes = meeting.start({ ...into('zh'), model, urgency: 'live' });
    meeting.wait(20_000);
    notes.update();
    await vi.waitFor(() => expect(meeting.get().notesLanguage).toBe('zh'));
    expect(meeting.get().items).toMatchObject([{ text: 'Order 40 visitor badges.' }]);
    Object.assign(book, BOOK);
    await notes.finish();
    await meeting.note({ ...into('zh'), model });
    expect(meeting.get().items).toMatchObject([{ text: '订购 40 个访客胸牌。' }]);
    expect(requests.filter(({ messages }) => messages.at(-1).content.startsWith('待办'))).toHaveLength(2);
  });

  test("a correction keeps to the notes' language, whatever the setting has become", async () => {
    const { model } = translator({ ...BOOK, 'Order 60 visitor badges.': '订购 60 个访客胸牌。' });
    const corrected = async (first, then) => {
      const meeting = meetingWith(BADGES);
      const { id: segmentId } = (await meeting.note({ ...into(first), model })).segments[0];
      const { library, id: meetingId } = meeting;
      library.segments.edit(meetingId, segmentId, "I'll order 60 visitor badges by Friday.");
      const signal = AbortSignal.any([]);
      await refreshNotes({ library, meetingId, segmentId, model, signal, urgency: 'import', ...into(then) });
      return meeting.get().items[0].text;
    };
    expect(await corrected('zh', 'spoken')).toBe('订购 60 个访客胸牌。');
    expect(await corrected('spoken', 'zh')).toBe('Order 60 visitor badges.');
  });

  test('a talk with no items keeps its title, summary and topics', async () => {
    const talk = Array.from(
      { length: 24 },
      (_, at) =>
        `Ana: The glacier ${['moved', 'cracked', 'melted'][at % 3]} slowly under the weight of the snow that winter.`,
    );
    const notes = await notesOf(talk, {
      ...into('zh'),
      ...fakeModel((input) => (input.endsWith('.') ? '会议讨论了冰川和积雪' : '冰川和积雪')),
    });
    expect(notes).toMatchObject({ items: [], title: '冰川和积雪', summary: '会议讨论了冰川和积雪。' });
    expect(notes.topics[0].title).toBe('冰川和积雪');
  });
});

test.each([
  [true, 'en', 'Refund up to two hundred orders on Friday.', '周五最多退款 200 个订单。'],
  [true, 'en', 'The launch is on 15 April.', '四月十五日发布。'],
  [true, 'en', 'Keep 1 copy for 1.5 million users.', '为 150 万用户保留一份副本。'],
  [true, 'en', 'Merge the feature flag PR.', '合并 feature flag 的 PR。'],
  [
    true,
    'zh',
    '双十一要两班倒，预算三十万。',
    "Work double shifts for Singles' Day, on a budget of 300,000.",
  ],
  [true, 'zh', '每周三次巡检。', 'Inspect three times a week.'],
  [true, 'zh', '能不能开票还要问财务。', 'Ask finance whether invoices can be issued.'],
  [true, 'zh', '外人不得进入机房。', 'Outsiders are prohibited from entering the server room.'],
  [true, 'zh', '把合同发到钉钉群里给客户。', 'Send the contract to the client on 钉钉.'],
  [true, 'es', 'Pedir 1.500 cajas el 15 de abril.', 'Order 1,500 boxes on April 15.'],
  [false, 'en', 'Refund up to two hundred orders.', '最多退款两千个订单。'],
  [false, 'en', 'Get three prices.', '获取五个报价。'],
  [false, 'en', 'The launch is on Thursday.', '周二发布。'],
  [false, 'en', 'We will not ship the timer.', '我们将交付定时器。'],
  [false, 'en', 'Send the signed contract to the client.', 'Send the signed contract to the 客户.'],
  [false, 'zh', '预算三十万。', 'The budget is 30,000.'],
  [false, 'zh', '会员打八折。', 'Members get 80% off.'],
  [false, 'zh', '银行收手续费吗？', 'The bank charges a fee.'],
  [false, 'zh', '下周开始两班倒。', 'Start 两班倒 next week.'],
  [
    false,
    'zh',
    '订会议室。',
    'Book the room, invite all of the team, order lunch and then write to the client about it.',
  ],
  [false, 'es', 'Enviar el contrato al proveedor.', 'Enviar el contrato al proveedor.'],
  [false, 'es', 'Preparar 20 descripciones.', 'Prepare 12 descriptions.'],
])('faithful is %s from %s: %s %s', (expected, from, original, translation) => {
  expect(isFaithful(translation, original, from, from === 'en' ? 'zh' : 'en')).toBe(expected);
});

test('in a language with no rules, words are kept whole, a reply is no second item, and the writer is told the language', async () => {
  const weigh = async ({ options }) =>
    options.map((option) => Number(option === 'todo' || option === 'serious'));
  const { model, requests } = fakeModel(() => 'Pedir um orçamento para a lavadora.', { weigh });
  const script = ['Rui: Podes pedir um orçamento para a lavadora?', 'Inês: Sim, eu trato disso amanhã.'];
  const { items } = await meetingWith(script, { language: 'pt' }).note({ model });
  expect(items).toMatchObject([{ text: 'Pedir um orçamento para a lavadora.', quotes: [{}, {}] }]);
  expect(requests[0].messages.at(-1).content).toMatch(/pedir um orçamento.*\nAnswer in Portuguese/);
});

describe('Chinese wording', () => {
  test('a plain sentence goes out as it was said', async () => {
    const { model } = fakeModel(() => '纸质发票不再提供，只做电子发票。');
    expect(await itemsOf('甲: 就这么定了，纸质发票这期不做，只做电子发票。', { model })).toMatchObject([
      { origin: 'rules', text: expect.stringContaining('这期不做') },
    ]);
  });

  test.each(['测试用例整理完成，已发给客户。', '整理测试用例，发给客户，仓库的货架标签重新贴。'])(
    'a task is not reported as done, nor joined with earlier talk: %s',
    async (note) => {
      const script = ['乙: 仓库的货架标签上个月重新贴过。', '甲: 我周五之前整理测试用例，发给客户。'];
      const items = await itemsOf(
        script,
        fakeModel(() => note),
      );
      expect(items.at(-1).origin).toBe('quotation');
    },
  );
});
