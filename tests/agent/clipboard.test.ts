import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kindOf } from '../../src/main/agent/clipboard/text.ts';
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

test("a review cites the new file's line, and loses a remark on code that is not there", async () => {
  const reviewed = (remark) => summarize(DIFF, modelSaying(JSON.stringify({ remark })));
  expect(await reviewed('Reading `price` fails when items is empty.')).toMatchObject({
    state: 'done',
    keySentences: ['src/cart.js: 2 added or changed'],
    text: 'src/cart.js:41: Reading `price` fails when items is empty.',
  });
  expect(await reviewed('`applyDiscount` ignores items.')).toMatchObject({ state: 'failed', text: '' });
  expect(await summarize(CODE)).toMatchObject({ text: '', problem: 'A review needs a language model.' });
});
