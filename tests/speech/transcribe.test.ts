import { readFileSync } from 'node:fs';
import { Converter } from 'opencc-js/t2cn';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  countOf,
  importAudio,
  loadWhisper,
  recordAudio,
  startAssistant,
  textOf,
} from '../support/assistant.ts';
import { SAMPLE, clip, fromSample, join16, music, noise, quiet, read, seconds } from '../support/audio.ts';
import { evaluationData, noEvaluationData } from '../support/folders.ts';

beforeAll(loadWhisper);

const wordsOf = (meeting) =>
  textOf(meeting)
    .toLowerCase()
    .match(/[a-z]+/g);

describe('with real Whisper', () => {
  test('music between two passages gives no text, and each passage comes once, at its time', async () => {
    const audio = join16(fromSample(0, 7), music(60), fromSample(48.8, 57));
    const meeting = await importAudio(startAssistant(), audio);
    expect([countOf(meeting, 'checkout page'), countOf(meeting, 'holiday traffic')]).toEqual([1, 1]);
    expect(meeting.segments.filter(({ startMs, endMs }) => endMs > 8000 && startMs < 66_000)).toEqual([]);
    expect(meeting.durationMs).toBe(75_200);
  });

  test.each(['en', 'zh'])('room noise gives no text as %s', async (language) => {
    const meeting = await importAudio(startAssistant(), noise(120, 800), { language });
    expect(meeting).toMatchObject({ segments: [], items: [], state: 'ready' });
  });

  test.each([
    ['a file', importAudio],
    ['a recording', (assistant, audio) => recordAudio(assistant, audio, { speed: 3 })],
  ])('one-word answers are kept in %s', async (_, hear) => {
    const assistant = startAssistant();
    const english = await hear(assistant, join16(clip('yes'), quiet(2), clip('no'), quiet(1)));
    expect(wordsOf(english)).toEqual(['yes', 'no']);
    const chinese = await hear(assistant, join16(clip('haode'), quiet(2), clip('buxing'), quiet(1)));
    expect(textOf(chinese)).toMatch(/^好的\p{P} ?不行\p{P}$/u);
  });

  test('short Mandarin phrases on auto are all Chinese', async () => {
    const phrases = Array.from({ length: 5 }, () => [
      clip('haode'),
      quiet(1),
      clip('buxing'),
      quiet(1),
    ]).flat();
    const meeting = await recordAudio(startAssistant(), join16(...phrases), { speed: 3 });
    expect(meeting.language).toBe('zh');
    expect(textOf(meeting)).toMatch(/^[\p{sc=Han}\p{P} ]{20,}$/u);
  });

  test('a sentence with pauses is recorded as well as it is imported', async () => {
    const assistant = startAssistant();
    // The clip's one long silence is shortened to 450 ms, like the others.
    const sentence = join16(seconds(clip('pauses'), 0, 3.7), seconds(clip('pauses'), 4.85, 8));
    const recorded = await recordAudio(assistant, join16(sentence, quiet(1)), { speed: 3 });
    for (const meeting of [recorded, await importAudio(assistant, sentence)]) {
      expect(meeting.segments).toHaveLength(1);
      expect(wordsOf(meeting).join(' ')).toMatch(
        /^i think that we should move the release to (the|a) second week of november$/,
      );
    }
  });

  test('quiet telephone speech after digital silence is transcribed', async () => {
    const speech = fromSample(17.8, 24.2);
    const narrow = Int16Array.from(
      { length: speech.length / 2 },
      (_, at) => (speech[2 * at] + speech[2 * at + 1]) / 2 / 31.6,
    );
    const meeting = await importAudio(startAssistant(), join16(quiet(30), narrow), { rate: 8000 });
    expect(textOf(meeting)).toMatch(/pay without creating an account/);
    expect(meeting.segments[0].startMs).toBeGreaterThan(59_000);
  });

  test.each([
    ['simplified', '讨论这个问题。'],
    ['traditional', '討論這個問題。'],
  ])('Chinese comes out in the %s script, with punctuation', async (chineseScript, ending) => {
    const meeting = await importAudio(startAssistant({ settings: { chineseScript } }), clip('mandarin'));
    expect(textOf(meeting).slice(-ending.length)).toBe(ending);
  });

  test('English words inside a Mandarin sentence are kept as spoken', async () => {
    const audio = join16(clip('mixed'), quiet(1), fromSample(17.8, 24.2));
    expect(textOf(await importAudio(startAssistant(), audio))).toMatch(
      /^这个 ?API ?的 ?deadline ?是周五.*without creating an account/i,
    );
  });

  test('each language of a mixed meeting is kept as spoken', async () => {
    const audio = join16(clip('mandarin'), quiet(1), fromSample(17.8, 24.2), quiet(1), clip('mandarin'));
    expect(textOf(await importAudio(startAssistant(), audio))).toMatch(
      /这个问题.*without creating an account.*这个问题/,
    );
  });

  test('another language is recognized and written as spoken', async () => {
    const meeting = await importAudio(startAssistant(), clip('french'));
    expect(meeting.language).toBe('fr');
    expect(textOf(meeting)).toMatch(/^Nous allons .*le rapport .* avant vendredi\.$/);
  });

  test.skipIf(noEvaluationData)('many Mandarin sentences are in one script', async () => {
    const audio = seconds(read(evaluationData('speech', 'zh-read.flac')), 0, 62);
    const text = textOf(await importAudio(startAssistant(), audio));
    expect(text).toBe(Converter({ from: 't', to: 'cn' })(text));
    expect(text).toMatch(/房地产市场.*转移支付.*汽车公司/);
  });

  test('no sentence is lost where a file is cut into windows, whatever the threads', async () => {
    const assistant = startAssistant();
    const texts = [];
    for (const threads of [1, 2]) {
      const [{ meetingId, ready }] = await assistant.startImport(SAMPLE, { threads });
      await ready;
      const meeting = assistant.library.meeting(meetingId);
      const sentences = readFileSync(SAMPLE.replace('.opus', '.vtt'), 'utf8').match(
        /(?<=^<v .*)\w+ \w+(?=[.?]$)/gm,
      );
      const missing = sentences.filter((ending) => countOf(meeting, ending.toLowerCase()) === 0);
      expect(missing).toEqual([]);
      texts.push(textOf(meeting));
    }
    expect(texts[0]).toBe(texts[1]);
  });

  test('the glossary spells rare names, and does not leak into other speech or noise', async () => {
    const glossary = ['Szymanski', 'Kvasir'].map((term) => ({ term, aliases: [] }));
    const assistant = startAssistant({ settings: { glossary } });
    expect(textOf(await importAudio(assistant, clip('names')))).toMatch(
      /ask Szymanski to send the Kvasir report/,
    );
    expect(wordsOf(await importAudio(assistant, join16(noise(10, 800), clip('yes'), quiet(10))))).toEqual([
      'yes',
    ]);
  });
});
