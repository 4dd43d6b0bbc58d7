import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { forkChild } from '../../src/main/engines/child.ts';
import { LanguageEngine } from '../../src/main/engines/language-engine.ts';
import { DEFAULT_SETTINGS } from '../../src/shared/settings.ts';
import { testModel } from '../support/models.ts';
import { notesOf } from './support.ts';

const choice = process.env.JIYAO_TEST_MULTILINGUAL;
if (!choice)
  console.warn('JIYAO_TEST_MULTILINGUAL names no model, so the tests on a multilingual one are skipped.');

const CHINESE = `林悦: 用户必须能在订单页面申请电子发票。
  高远: 验收标准是什么？
  林悦: 提交以后五分钟内收到邮件。
  高远: 我周五之前把测试用例整理出来。
  林悦: 我担心税控接口月底超时，到时候可能会积压一大批发票。`;
const ENGLISH = `Ana: Support agents must be able to refund two hundred orders at once.
  Ben: Acceptance is that a batch completes in under a minute.
  Ana: We decided that we won't include partial refunds.
  Ben: I'll write the technical design by Friday.`;
const SPANISH = `Lucía: Buenos días, ¿qué tal el fin de semana?
  Mateo: Muy bien, estuve en la playa con mis hijos.
  Lucía: Entonces queda decidido, abrimos la tienda el 15 de abril.
  Mateo: Perfecto.
  Lucía: Mateo, ¿puedes enviar el contrato al proveedor antes del viernes?
  Mateo: Sí, yo lo envío.
  Lucía: Gracias a todos, hasta mañana.`;

const HAN = /\p{Script=Han}/u;
const writtenIn = ({ title, summary, topics, items }) => [
  title,
  summary,
  ...topics.map((topic) => topic.title),
  ...items.flatMap((item) => [item.text, ...item.acceptanceCriteria, ...item.modules]),
];
const factsOf = ({ items }) =>
  items.map(({ kind, owner, due, acceptanceCriteria, quotes }) => [
    kind,
    owner,
    due,
    acceptanceCriteria.length,
    quotes[0].text,
  ]);

describe.skipIf(!choice)('a real multilingual model', { timeout: 300_000 }, () => {
  const engine = new LanguageEngine({ spawn: forkChild });
  let model;
  const notesIn = (notesLanguage, script) =>
    notesOf(script, { model: async () => model, settings: { ...DEFAULT_SETTINGS, notesLanguage } });

  beforeAll(async () => {
    model = engine.open(await testModel('notes', choice), { threads: 2 });
  }, 3_600_000);
  afterAll(() => engine.close());

  test('answers in Chinese without thinking first', async () => {
    const messages = [{ role: 'user', content: '中国的首都是哪里？只答城市名。' }];
    expect((await model.generate({ messages, maxTokens: 12, urgency: 'question' })).text).toMatch(/^\s*北京/);
  });

  test.each([
    ['Chinese', 'spoken', CHINESE, true],
    ['Chinese', 'en', CHINESE, false],
    ['English', 'zh', ENGLISH, true],
  ])('notes of a meeting in %s, language %s, lose nothing', async (_, wanted, script, isChinese) => {
    const notes = await notesIn(wanted, script);
    expect(notes.notesAuthor.by).toBe('model');
    expect(factsOf(notes)).toEqual(factsOf(await notesOf(script)));
    expect(writtenIn(notes).filter((text) => HAN.test(text) !== isChinese)).toEqual([]);
  });

  test.each([
    ['spoken', /tienda.*15/, /contrato/],
    ['en', /(?:store|shop).*15/, /contract/],
  ])('notes of a meeting in Spanish, language %s', async (wanted, decision, task) => {
    expect((await notesIn(wanted, SPANISH)).items).toMatchObject([
      { kind: 'decision', text: expect.stringMatching(decision) },
      { kind: 'todo', text: expect.stringMatching(task) },
    ]);
  });
});
