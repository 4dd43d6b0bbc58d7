import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { isTranscriptFile, readTranscript } from '../../src/main/formats/read-transcript.ts';
import { decodeText } from '../../src/main/formats/text.ts';
import { evaluationData, noEvaluationData, scratchFolder } from '../support/folders.ts';
import { saved } from './meetings.ts';

test('a transcript is known by its extension, in any case', () => {
  const paths = ['a.VTT', 'b.Docx', 'c.json', 'd.m4a', 'vtt', 'e.constructor'];
  expect(paths.filter(isTranscriptFile)).toEqual(paths.slice(0, 3));
});

test.each([
  ['utf8', `${'Ana: fine.\n'.repeat(5000)}Zoë: it’s done 👍`],
  ['utf8', 'Ana: I think that the thing is that we are going to do the testing in the morning with José.'],
  ['utf8', 'Title: Café launch\nJosé: \x1B[32mIt’s done\x1B[0m, Zoë. ~{a}'],
  ['utf16le', 'Ana: We ship on Friday.'],
  ['utf16be', '张三：我们周五上线。\n李四：好的。'],
  ['gb18030', `${'张三：我们周五上线，请大家准备。\n'.repeat(9)}李四：👍`],
  ['win1252', 'José: it’s at the café.\nAna: fine.'],
  ['big5', '張三：我們週五上線，請大家準備測試報告。\n李四：好的，我來寫測試。'],
])('%s becomes text', async (encoding, text) => {
  expect(await decodeText(iconv.encode(text, encoding))).toBe(text);
});

test('a language in JSON may be spelled as other programs do', async () => {
  const [{ language }] = await readTranscript(saved('a.json', '{"language":"ZH-cn","segments":[]}'));
  expect(language).toBe('zh');
});

test.each(['2027-03-10T14:05:00+08:00', '2027-03-10 06:05:00Z'])(
  'a start in JSON may be %s',
  async (time) => {
    const [{ startedAt }] = await readTranscript(saved('a.json', `{"startedAt":"${time}","segments":[]}`));
    expect(startedAt).toBe('2027-03-10T06:05:00.000Z');
  },
);

describe('a file that cannot be read gets one line with its name and the cause', () => {
  const refusal = async (path, cause) => {
    const error = await readTranscript(path).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'bad-transcript', message: expect.stringMatching(cause) });
    expect(error.message).toContain(path);
    expect(error.message).not.toContain('\n');
  };

  test.each([
    ['empty.vtt', '', /is empty/],
    ['blank.txt', ' \n\n', /nothing is said/],
    ['header.vtt', 'WEBVTT\n', /nothing is said/],
    ['cut.vtt', 'WEBVTT\n\n00:01.000 --> 00:02.000\nHi\n\n00:02.000 -->', /line 6 should give two times/],
    ['late.srt', '1\n00:00:61,000 --> 00:01:02,000\nHi', /00:00:61,000 on line 2/],
    ['sound.txt', Uint8Array.from({ length: 4000 }, (_, index) => (index * 37) % 256), /not text/],
    [
      'mixed.txt',
      Buffer.concat([Buffer.from('\uFEFFAna: Hi.\nBo: '), Buffer.of(0xe9, 0x2e)]),
      /line 2 has a character/,
    ],
    ['nested.vtt', `00:01.000 --> 00:02.000\n${'<b>'.repeat(9000)}Hi`, /more than 2000 tags/],
    ['text.docx', 'Ana: Hi', /not a Word document/],
    ['other.docx', zipSync({ 'a.txt': new Uint8Array(4) }), /not a Word document/],
    ['cut.json', '{"segments":[]}\n{"segm', /not valid JSON at line 2/],
    ['other.json', '{"name":"x"}', /segments: missing/],
    ['wrong.json', '{"segments":[{"text":"a","startMs":1.5}]}', /segments\[0\]\.startMs/],
    ['language.json', '{"language":"English","segments":[]}', /language: Expected a language code/],
    ['none.json', '[]', /no meeting/],
    ['newer.json', '{"jiyao":2,"segments":[]}', /newer Jiyao/],
  ])('%s', (name, content, cause) => refusal(saved(name, content), cause));

  test('missing', () => refusal(join(scratchFolder(), 'gone.vtt'), /no such file/));
});

describe.skipIf(noEvaluationData)('real exports lose no letter and name every speaker', () => {
  const letters = (text) => text.replaceAll(/\P{L}/gu, '');
  const filesIn = (folder, pattern) =>
    readdirSync(evaluationData(folder))
      .filter((name) => pattern.test(name))
      .map((name) => evaluationData(folder, name));

  test('Zoom and Chinese panels', async () => {
    const files = [...filesIn('exports', /\.vtt$/), ...filesIn('meetings/zh', /\.txt$/)];
    expect(files).not.toEqual([]);
    for (const file of files) {
      const [{ segments }] = await readTranscript(file);
      const read = segments.map(({ speaker, text }) => speaker + text).join('');
      expect(letters(read)).toBe(letters(readFileSync(file, 'utf8').replace('WEBVTT', '')));
    }
  });

  test('captions and Teams', async () => {
    const speakers = async (file) => [
      ...new Set((await readTranscript(file))[0].segments.map(({ speaker }) => speaker)),
    ];
    expect(await Promise.all(filesIn('exports', /\.(srt|docx)$/).map(speakers))).toEqual([
      ['Hao Ye'],
      ['Renato Alves'],
      ['Jane Doe', 'John Doe'],
    ]);
  });
});
