import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findingsIn } from '../../src/main/agent/clipboard/checks.ts';
import { kindOf } from '../../src/main/agent/clipboard/text.ts';
import { readCode } from '../../src/main/agent/clipboard/read-code.ts';
import { resourcePath } from '../../src/main/paths.ts';
import { asking, modelSaying } from './asking.ts';
import { MAIL, NOTICE } from './texts.ts';

const CAPTIONS = readFileSync(resourcePath('samples', 'planning-meeting.vtt'), 'utf8');
const CHAT =
  '王磊：压测谁来做？\n李娜：我来做压测，周五之前给结果。\n王磊：好，那就这么定了。\n李娜：没问题。';
const CODE = 'def mean(values):\n    total = sum(values)\n    return total / len(values)\n';
const DIFF = `diff --git a/src/cart.js b/src/cart.js
--- a/src/cart.js
+++ b/src/cart.js
@@ -40,3 +40,4 @@
 function total(items) {
-  return sum(items);
+  const first = items[0].price;
+  return first + sum(items);
 }
`;

async function summarize(text, model = null) {
  const { agent } = await asking();
  return agent.summarize({
    text,
    signal: new AbortController().signal,
    findModel: async () => model,
    onChange() {},
  });
}

test.each([
  [MAIL, 'prose'],
  [NOTICE, 'prose'],
  ['From: Ana\nTo: Ben\nSubject: Lunch\n\nif you can, come at noon (or later).\nfor me: soup.', 'prose'],
  [CAPTIONS, 'transcript'],
  [CHAT, 'transcript'],
  [CODE, 'code'],
  [readFileSync(import.meta.filename, 'utf8').split('const CAPTIONS')[0], 'code'],
  [DIFF, 'diff'],
])('text %# is told from the other kinds', (text, kind) => {
  expect(kindOf(text)).toBe(kind);
});

test('a transcript gets notes, with no model', async () => {
  expect((await summarize(CAPTIONS)).text).toMatch(/^Todo: .*test plan.* — David, due 2027-03-19$/m);
  expect((await summarize(CHAT)).text).toMatch(/^待办：.*压测.*李娜/m);
});

test("the model may only ask, about the new file's lines and names that are there", async () => {
  const reviewed = async (question) =>
    (await summarize(DIFF, modelSaying(JSON.stringify({ question })))).text;
  const nothing = 'The built-in checks found nothing.';
  expect(await reviewed('What happens if `price` is missing?')).toMatch(
    /not findings\.\nsrc\/cart\.js:41: What happens if `price` is missing\?$/,
  );
  expect(await reviewed('What happens if the list is empty? It crashes.')).toMatch(
    /:41–42: What .* empty\?$/,
  );
  expect(await reviewed('What happens if `applyDiscount` fails?')).toBe(nothing);
  expect(await reviewed('Reading `price` leaks memory.')).toBe(nothing);
});

test.each([
  ['db.run("SELECT a FROM t WHERE id = " + id);', 'db.run("SELECT a FROM t WHERE id = ?", id);'],
  ['for (let i = 0; i <= xs.length; i++) {', 'for (let i = 1; i <= xs.length; i++) {'],
  ['if (user.role = "admin") {', 'if (user.role == "admin") {'],
  ['try { go(); } catch (error) {\n}', 'try { go(); } catch (error) {\n  report(error);\n}'],
  ['def add(item, seen=[]):', 'def add(item, seen=None):'],
  ['node.innerHTML = name;', "node.innerHTML = '';"],
  ['const apiKey = "9f8a7b6c5d4e";', 'const apiKey = process.env.KEY;'],
  ['eval(input);', '// eval(input) was unsafe'],
])('the checks find %j with no model, and pass its twin', (faulty, sound) => {
  const data = readCode.run({ text: `start();\n${faulty}\n${sound}` });
  expect(findingsIn(data.lines).map(({ line }) => line.number)).toEqual([2]);
});

test('the lines of a diff have their files and new numbers, also where it was cut short', () => {
  const more = '\\ No newline at end of file\n--- a/b.sql\n+++ b/b.sql\n@@ -1,9 +7,9 @@\n--- old\n+-- new';
  const changed = readCode.run({ text: DIFF + more, isDiff: true }).lines.filter((line) => line.changed);
  expect(changed.map(({ file, number }) => `${file}:${number}`)).toEqual([
    'src/cart.js:41',
    'src/cart.js:42',
    'b.sql:7',
  ]);
});

test('a key in the code is reported, and never reaches the model', async () => {
  const model = modelSaying('');
  expect((await summarize(`API_KEY = "9f8a7b6c5d4e"\n${CODE}`, model)).text).toMatch(
    /^Line 1: A password or key/,
  );
  expect(model.prompts).toEqual([expect.not.stringContaining('9f8a')]);
});

test("a mail's headers, signature and quoted past are no key sentences", async () => {
  const mail = `Date: Tue, 12 Jan 2027 09:14\n${MAIL}\nBest regards,\nWarehouse lead, Wakefield 20794\nOn Monday 11 January, Bo wrote:\n> We decided to move the warehouse to Hull on 3 May.`;
  expect((await summarize(mail)).keySentences.join()).not.toMatch(/09:14|20794|Hull/);
});
