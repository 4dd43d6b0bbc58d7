import { describe, expect, test } from 'vitest';
import { punctuate } from '../../src/main/speech/chinese.ts';
import { chooseLanguage, isMixed } from '../../src/main/speech/choose-language.ts';
import { glossaryRepair, glossarySuggestions } from '../../src/main/speech/glossary.ts';
import { withoutLoops } from '../../src/main/speech/loops.ts';
import { readOutput } from '../../src/main/speech/read-output.ts';

describe('loops', () => {
  test.each([
    ['so we we we we we we we start', 'so we start'],
    ['Thanks for watching. Thanks for watching. Thanks for watching.', 'Thanks for watching.'],
    ['好的好的好的好的好的好的', '好的'],
  ])('%s is said once', (heard, said) => expect(withoutLoops(heard)).toBe(said));

  test.each([
    'No, no, no, not that one.',
    '对对对，就是这个',
    'It costs 1000000 dollars.',
    'Call 555555 or 1,000,000,000,000,000.',
  ])('%s is left alone', (text) => expect(withoutLoops(text)).toBe(text));

  test('words that Whisper only guessed are not sound', () => {
    const withOdds = (p) =>
      readOutput([{ text: '[_BEG_] the[_TT_50]', tokens: [{ id: 264, p }] }], 1000, 'en');
    expect([0.05, 0.6].map((p) => withOdds(p).isSound)).toEqual([false, true]);
  });

  const read = (text, ms, language = 'en') => readOutput([{ text, tokens: [] }], ms, language);

  test('output that loops, or skips seconds of speech, is not sound', () => {
    expect(read('[_BEG_] We ship on Friday.[_TT_100][_EOT_]', 2000)).toMatchObject({
      isSound: true,
      reachedMs: 2000,
    });
    expect(read('[_BEG_] We ship on on on on on on on', 2000).isSound).toBe(false);
    expect(read('[_BEG_] We ship.[_TT_50][_TT_500] On Friday.[_TT_550][_EOT_]', 11_000).isSound).toBe(false);
  });

  test('an English sentence in Chinese speech is a translation, and an English term is not', () => {
    expect(read('[_BEG_] while he was not a good friend.[_TT_150][_EOT_]', 3000, 'zh').isSound).toBe(false);
    expect(
      read('[_BEG_]这个 API 的 deadline 是周五[_TT_100][_TT_100]OK, code review[_TT_150][_EOT_]', 3000, 'zh')
        .isSound,
    ).toBe(true);
  });

  test('notes on sounds are not words', () => {
    const { phrases } = read(
      '[_BEG_] [BLANK_AUDIO][_TT_50][_TT_50] >> Ship it (laughs) today.[_TT_150][_EOT_]',
      3000,
    );
    expect(phrases).toEqual([{ startMs: 1000, endMs: 3000, text: ' Ship it today.' }]);
  });

  test('words cut off by the token limit are left for the next pass', () => {
    expect(read('[_BEG_] We ship on Friday.[_TT_100][_TT_100] And th', 9000)).toMatchObject({
      phrases: [{ startMs: 0, endMs: 2000, text: ' We ship on Friday.' }],
      reachedMs: 2000,
    });
  });
});

describe('language', () => {
  test('a short doubtful phrase stays in the meeting’s language, and a clear passage changes it', () => {
    expect(chooseLanguage({ en: 0.9, zh: 0.01 }, ['zh'], 800)).toBe('zh');
    expect(chooseLanguage({ en: 0.98, zh: 0.01 }, ['zh'], 6000)).toBe('en');
    expect(chooseLanguage({ de: 0.9, en: 0.05 }, [], 6000)).toBe('de');
  });

  test('an accent is not a second language', () => {
    expect(isMixed({ en: 0.8, ar: 0.12 }, 'en', ['en'])).toBe(false);
    expect(isMixed({ zh: 0.85, en: 0.14 }, 'zh', ['zh'])).toBe(true);
  });

  test.each([
    ['好的 我们周五发布', '好的，我们周五发布。'],
    ['这个 API 的 deadline 是周五,对吗', '这个 API 的 deadline 是周五，对吗？'],
    ['涨了1.5倍,到3,000元.', '涨了1.5倍，到3,000元。'],
  ])('%s gets Chinese punctuation', (heard, written) => expect(punctuate(heard)).toBe(written));
});

describe('glossary', () => {
  const repair = glossaryRepair([
    'Kubernetes',
    'Szymanski',
    'Claude',
    'Daniela',
    'PostgreSQL',
    'C++',
    '王振东',
    '苏婉',
  ]);

  test.each([
    ['Deploy the Cubernetties cluster.', 'Deploy the Kubernetes cluster.'],
    ['Ask Simanski about Postgre SQL.', 'Ask Szymanski about PostgreSQL.'],
    ['让王正东和苏晚看一下', '让王振东和苏婉看一下'],
  ])('%s is repaired', (heard, written) => expect(repair(heard)).toBe(written));

  test.each(['Cloud storage is down.', 'Daniel has plan C.', '告诉晚上值班的人'])(
    '%s is left alone',
    (text) => expect(repair(text)).toBe(text),
  );

  test('a correction suggests its names and terms, and no ordinary words', () => {
    expect(glossarySuggestions('Ask shimmer ski to sent it', 'Ask Szymanski to send it')).toEqual([
      'Szymanski',
    ]);
    expect(glossarySuggestions('我们先做辉度发布', '我们先做灰度发布')).toEqual([
      expect.stringContaining('灰度'),
    ]);
    expect(glossarySuggestions('we ship it', 'We shipped it.')).toEqual([]);
  });
});
