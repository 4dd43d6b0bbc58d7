import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { languageOf } from '../../src/main/notes/language.ts';
import { deadlineIn } from '../../src/main/notes/rules/deadline.ts';
import { listTemplates, templateFor } from '../../src/main/notes/templates.ts';
import { fluent } from '../../src/main/notes/text/disfluency.ts';
import { numbersOf } from '../../src/main/notes/text/numbers.ts';
import { maskSecrets } from '../../src/shared/secrets.ts';
import { scratchFolder } from '../support/folders.ts';

test.each([
  ['Hello Иван, can you send the report to room № 21 by Friday please. Sure, I will do that.', 'en'],
  ['François and Gonçalo will send the contract on Friday, thanks a lot everyone.', 'en'],
  ['Je vais envoyer le contrat au client demain matin, merci beaucoup à tous.', 'fr'],
])('one odd name or sign does not decide the language of %s', (text, language) =>
  expect(languageOf(text)).toBe(language),
);

describe('deadlines, said on Wednesday 10 March 2027', () => {
  test.each(
    Object.entries({
      'by Thursday': '2027-03-11',
      'by Wednesday': '2027-03-17',
      'on Monday': '2027-03-15',
      'next Friday': '2027-03-19',
      'Tuesday next week': '2027-03-16',
      'by the nineteenth': '2027-03-19',
      'by the 3rd': '2027-04-03',
      'the twenty-first of May': '2027-05-21',
      'by January 5th': '2028-01-05',
      'by March 2nd': null,
      'by the 30th of February': null,
      'the day after tomorrow': '2027-03-12',
      'in two weeks': '2027-03-24',
      'by the end of the month': '2027-03-31',
      'end of next week': '2027-03-19',
      'Not this week, but by Tuesday': '2027-03-16',
      "I'm away Monday, so Thursday": '2027-03-11',
      "prepare Monday's demo by tomorrow": '2027-03-11',
      'like last Friday': null,
      'on the first page': null,
      下周三: '2027-03-17',
      这周五下班前: '2027-03-12',
      周一: '2027-03-15',
      下下周一: '2027-03-22',
      月底: '2027-03-31',
      下个月底: '2027-04-30',
      大后天: '2027-03-13',
      二十号之前: '2027-03-20',
      '4月1日': '2027-04-01',
      三天内: '2027-03-13',
      '周五出不来，得下周二': '2027-03-16',
      周五之前行不行: '2027-03-12',
      上周五: null,
      二号仓库: null,
    }),
  )('%s is %s', (words, date) => expect(deadlineIn(words, '2027-03-10')).toBe(date));
});

test.each([
  ['twenty-five thousand and 1,200', [25_000, 1200]],
  ['two hundred and six, then 3 million', [206, 3e6]],
  ['三十万和一千二百', [300_000, 1200]],
])('reads the numbers in %s', (text, numbers) => expect([...numbersOf(text)]).toEqual(numbers));

test.each([
  ["Um, we're gonna, uh, fix the the comp computer.", "we're going to fix the computer."],
  [
    'Use a 5 mm screw at the theatre, plan B is vitamin c.',
    'Use a 5 mm screw at the theatre, plan B is vitamin c.',
  ],
  ['The rate is 50 50, in Toronto to Tokyo.', 'The rate is 50 50, in Toronto to Tokyo.'],
])('cleans %j', (spoken, written) => expect(fluent(spoken)).toBe(written));

describe('secrets', () => {
  test.each([
    ['The password is hunter2.', 'hunter2'],
    ['the wifi password is correct horse battery staple, and it never changes', 'horse'],
    ['The password for the staging box is Blue Tiger 42.', 'Tiger'],
    ['My PIN is four four one nine', 'four one'],
    ["What's the wifi password? It's blue tiger.", 'tiger'],
    ['密码是多少？\nB: Ab12345', 'Ab12345'],
    ['api key: abcDEF123456', 'abcDEF'],
    ['use sk-proj-abcdefghijklmnop1234 for now', 'abcdefgh'],
    ['card 4111 1111 1111 1111 expires soon', '4111'],
    ['his number is 123-45-6789', '6789'],
    ['密码是Abc12345，别外传', 'Abc12345'],
    ['密码改成了六六八八九九', '六六八八'],
    ['身份证110101199003074518', '19900307'],
  ])('are masked in %j', (text, secret) => {
    expect(maskSecrets(text)).toContain('••••');
    expect(maskSecrets(text)).not.toContain(secret);
    expect(maskSecrets(maskSecrets(text))).toBe(maskSecrets(text));
  });

  test.each([
    'Users must be able to reset their password.',
    'The password is stored in the vault.',
    'The token is valid for 30 days.',
    'The password is twelve characters long.',
    '密码必须加密保存，验证码五分钟有效。',
    'We sold 1,250,000 units on 2027-03-10.',
  ])('are not seen in %j', (text) => expect(maskSecrets(text)).toBe(text));
});

test.each([
  ['这个 API 的 deadline 是周五', 'zh'],
  ['We met 王振东 at the office on Friday.', 'en'],
  ['test test test', 'en'],
  ['Nous allons envoyer le contrat au client lundi prochain.', 'fr'],
  ['来週の月曜日に契約書を送ります。', 'ja'],
  ["Okay. I'll do it. Ana, send Priya Q3 data via Jira.", 'en'],
  ['', 'en'],
])('the language of %j is %s', (text, language) => expect(languageOf(text)).toBe(language));

describe('templates', () => {
  function homeWith(name, content) {
    const home = scratchFolder();
    mkdirSync(join(home, 'templates'));
    writeFileSync(join(home, 'templates', name), content);
    return home;
  }

  test("include the user's own file, and general stands in for a missing one", () => {
    const home = homeWith(
      'retro.json',
      `\uFEFF${JSON.stringify({ name: 'Retro', sections: [{ section: 'risk', heading: 'What hurt' }, 'todo'] })}`,
    );
    expect(listTemplates(home).map(({ id }) => id)).toEqual([
      'general',
      'customer-call',
      'one-to-one',
      'requirements-review',
      'stand-up',
      'retro',
    ]);
    expect(templateFor(home, 'retro').sections.map(({ heading }) => heading.zh)).toEqual([
      'What hurt',
      '待办',
    ]);
    expect(templateFor(home, '../gone').id).toBe('general');
  });

  test('a faulty file is named, and stops no other template', () => {
    const home = homeWith('bad.json', '{"name":"Bad","sections":["minutes"]}');
    expect(() => templateFor(home, 'bad')).toThrow(/Correct or remove .*bad\.json/);
    expect(templateFor(home, 'stand-up').id).toBe('stand-up');
    expect(listTemplates(home).map(({ id }) => id)).toContain('general');
  });
});
