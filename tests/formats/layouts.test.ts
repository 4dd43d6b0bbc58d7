import { Document, Packer, Paragraph, TextRun } from 'docx';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { read } from './meetings.ts';

const rows = ({ segments }) =>
  segments.map(({ startMs, endMs, speaker, text }) => [startMs, endMs, speaker, text]);
const lines = (...all) => `${all.join('\n')}\n`;
const GUID = '0b1c2d3e-aaaa-bbbb-cccc-0123456789ab';

const LAYOUTS = {
  'Teams.vtt': {
    text: `WEBVTT

${GUID}/12-0
00:00:01.000 --> 00:00:02.500
<v Ruiz, Ana>Note: R&amp;D ships
on Friday.</v>

${GUID}/13-0
00:03.000 --> 00:04.000 align:start
<v Bo &amp; Co>Yes.</v> <v.loud Cy><i>No!</i></v>
`,
    rows: [
      [1000, 2500, 'Ruiz, Ana', 'Note: R&D ships on Friday.'],
      [3000, 4000, 'Bo & Co', 'Yes.'],
      [3000, 4000, 'Cy', 'No!'],
    ],
  },
  'Zoom.vtt': {
    text: `WEBVTT

1
00:00:01.000 --> 00:00:02.000
nixo: Is x < 5 or <b at a?b=1&copy=2

2
00:00:02.000 --> 00:00:03.000
nixo: 42

3
00:00:03.000 --> 00:00:04.000
17

4
00:00:04.000 --> 00:00:05.000
Ana Ruiz (she/her): One thing: 10:30 works.
`,
    rows: [
      [1000, 2000, 'nixo', 'Is x < 5 or <b at a?b=1&copy=2'],
      [2000, 3000, 'nixo', '42'],
      [3000, 4000, null, '17'],
      [4000, 5000, 'Ana Ruiz (she/her)', 'One thing: 10:30 works.'],
    ],
  },
  'captions.srt': {
    text: `1
00:00:01,000 --> 00:00:02,000
{\\an8}Ana Ruiz: <font color="red">Hello</font> and
welcome.

2
00:00:02,000 --> 00:00:03,000
the point is this: ship.

3
00:00:03,000 --> 00:00:04,000
See https://example.com.
BO: Thanks.
`,
    rows: [
      [1000, 2000, 'Ana Ruiz', 'Hello and welcome.'],
      [2000, 3000, 'Ana Ruiz', 'the point is this: ship.'],
      [3000, 4000, 'Ana Ruiz', 'See https://example.com.'],
      [3000, 4000, 'BO', 'Thanks.'],
    ],
  },
  'plain.txt': {
    text: lines(
      'Ana: We ship on Friday,',
      'unless the bank is late.',
      'Note: it often is.',
      'Dr. Bo Li: Fine.',
      'Ana:',
      'Good.',
    ),
    rows: [
      [null, null, 'Ana', 'We ship on Friday, unless the bank is late. Note: it often is.'],
      [null, null, 'Dr. Bo Li', 'Fine.'],
      [null, null, 'Ana', 'Good.'],
    ],
  },
  'Chinese.txt': {
    text: lines(
      '张三：我们下周五上线，测试',
      '还没有做完。',
      '我的意思是：再等等。',
      '李四:好的，我来写测试。',
    ),
    rows: [
      [null, null, '张三', '我们下周五上线，测试还没有做完。我的意思是：再等等。'],
      [null, null, '李四', '好的，我来写测试。'],
    ],
  },
  'timed.txt': {
    text: lines('[00:00:05] Ana: Hello.', '[1:02:03] **Bo:** Bye.'),
    rows: [
      [5000, null, 'Ana', 'Hello.'],
      [3_723_000, null, 'Bo', 'Bye.'],
    ],
  },
  'Meet.txt': {
    text: `Ana Ruiz: Hello.
00:01:04

Bo Li: We meet at
10:30 as usual.
Ana Ruiz: Good.
Transcription ended after 00:02:00
This editable transcript was computer generated and might contain errors.
`,
    rows: [
      [null, null, 'Ana Ruiz', 'Hello.'],
      [64_000, null, 'Bo Li', 'We meet at 10:30 as usual.'],
      [null, null, 'Ana Ruiz', 'Good.'],
    ],
  },
  'Otter.txt': {
    text: `Speaker 1  33:10
Question: when do we meet?

59:59
Maybe 10:30

Bo Li  1:02:03
Friday 10:30

Transcribed by https://otter.ai
`,
    rows: [
      [1_990_000, null, 'Speaker 1', 'Question: when do we meet?'],
      [3_599_000, null, null, 'Maybe 10:30'],
      [3_723_000, null, 'Bo Li', 'Friday 10:30'],
    ],
  },
  'Feishu.txt': {
    text: `2027年3月10日 下午 2:05|12分钟 3秒

关键词:
上线、测试

文字记录:
说话人 1 00:02 
我们下周五上线。

说话人 2 00:09 
结论：好的，我来写测试。
`,
    rows: [
      [2000, null, '说话人 1', '我们下周五上线。'],
      [9000, null, '说话人 2', '结论：好的，我来写测试。'],
    ],
  },
  'Tencent.txt': {
    text: lines(
      '发言人1(00:00:05): 我们下周五上线。',
      '',
      '王五（产品）（00:00:09）：',
      '好的，我来写测试。',
    ),
    rows: [
      [5000, null, '发言人1', '我们下周五上线。'],
      [9000, null, '王五（产品）', '好的，我来写测试。'],
    ],
  },
  'prose.txt': {
    text: lines(
      'We agreed to ship on Friday, and the plan is',
      'simple: test first.',
      'Bo writes the tests.',
    ),
    rows: [
      [null, null, null, 'We agreed to ship on Friday, and the plan is simple: test first.'],
      [null, null, null, 'Bo writes the tests.'],
    ],
  },
};

const AS_SAVED = {
  clean: (text) => text,
  BOM: (text) => `\uFEFF${text}`,
  'UTF-16 LE': (text) => iconv.encode(text, 'utf16le', { addBOM: true }),
  'UTF-16 BE': (text) => iconv.encode(text, 'utf16be', { addBOM: true }),
  GB18030: (text) => iconv.encode(text, 'gb18030'),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00A0'),
  'a title above': (text) => `Weekly sync\n\n${text}`,
  'blank lines': (text) => `\n \n${text.replaceAll('\n', '\n\n')}`,
  'no blank lines': (text) => text.replaceAll(/\n+/g, '\n'),
  'colour codes': (text) => text.replaceAll(/^.+$/gm, '\x1B[32m$&\x1B[0m'),
  'a NUL at the end': (text) => `${text.trimEnd()}\0`,
  'padded lines': (text) => text.replaceAll(/^.*$/gm, ' $& \t'),
};

describe.each(Object.entries(LAYOUTS))('%s', (name, layout) => {
  test.each(Object.entries(AS_SAVED))('%s', async (variant, save) => {
    const transcript = await read(name.toUpperCase(), save(layout.text));
    expect(rows(transcript)).toEqual(layout.rows);
    expect(transcript.title).toBe(variant === 'a title above' ? 'Weekly sync' : undefined);
  });
});

test('a name is one person however its accents are stored, and Meet’s footer gives the length', async () => {
  const text = lines('José: Hello.', 'Jose\u0301: Bye.', 'Transcription ended after 00:02:00');
  const { segments, durationMs } = await read('a.txt', text);
  expect([segments.map(({ speaker }) => speaker), durationMs]).toEqual([['José', 'José'], 120_000]);
});

test('comments and styles in WebVTT are no speech, and stray text is kept', async () => {
  const text = `WEBVTT - Planning
Kind: captions

STYLE
::cue { color: red }

intro
00:01.000 --> 00:02.000
NOTE this down

please.

NOTE checked by
a person

00:02.000 --> 00:03.000
Done.
`;
  expect(await read('a.vtt', text)).toEqual({
    title: 'Planning',
    durationMs: 3000,
    segments: [
      { startMs: 1000, endMs: 2000, speaker: null, text: 'NOTE this down please.' },
      { startMs: 2000, endMs: 3000, speaker: null, text: 'Done.' },
    ],
  });
});

describe('the lines above the speech', () => {
  const local = (...parts) => new Date(...parts).toISOString();
  test.each([
    [
      '2027年3月10日 下午 2:05|12分钟',
      { date: '2027-03-10', startedAt: local(2027, 2, 10, 14, 5), durationMs: 720_000 },
    ],
    ['March 10, 2027 2:05', { date: '2027-03-10', startedAt: local(2027, 2, 10, 2, 5) }],
    ['Wed, Mar 10, 2027 2:05PM • 45:10', { date: '2027-03-10', startedAt: local(2027, 2, 10, 14, 5) }],
    ['Date: 10 March 2027\nAttendees: Ana, Bo', { date: '2027-03-10' }],
    ['Date: 01/02/2027', {}],
    ['Date: 2027-02-31', {}],
  ])('%s', async (preface, when) => {
    const { segments, ...header } = await read(
      'a.txt',
      `Title: Sync: week 10\n${preface}\nAna: Hi.\nBo: Hello.`,
    );
    expect(header).toEqual({ title: 'Sync: week 10', userNotes: preface, durationMs: null, ...when });
    expect(segments.map(({ speaker }) => speaker)).toEqual(['Ana', 'Bo']);
  });

  test('are speech when they are sentences', async () => {
    const transcript = await read('a.txt', 'Can you hear me?\nAna: Yes.\nBo: Yes.');
    expect(rows(transcript)[0]).toEqual([null, null, null, 'Can you hear me?']);
    expect(transcript.title).toBeUndefined();
  });
});

describe('Teams documents', () => {
  const paragraph = (parts) =>
    new Paragraph({ children: parts.map((text, index) => new TextRun({ text, break: index && 1 })) });
  const document = (...paragraphs) =>
    Packer.toBuffer(new Document({ sections: [{ children: paragraphs.map(paragraph) }] }));

  test('the older layout, whose times are not padded', async () => {
    const bytes = await document(
      ['0:0:2.90 --> 0:0:4.480', 'Ruiz, Ana', 'Hello.'],
      ['0:1:5.0 --> 0:1:6.5', 'Bo Li', 'Plan: ship.'],
    );
    expect(rows(await read('a.docx', bytes))).toEqual([
      [2090, 4480, 'Ruiz, Ana', 'Hello.'],
      [65_000, 66_005, 'Bo Li', 'Plan: ship.'],
    ]);
  });

  test('the newer layout', async () => {
    const bytes = await document(
      ['Checkout sync'],
      ['March 10, 2027, 2:00PM'],
      ['32m 10s'],
      ['', 'Ana Ruiz started transcription'],
      ['', 'Ana Ruiz   0:03', 'Hello.', 'Shall we start?'],
      ['', 'Bo Li   1:09', 'Yes.'],
      ['Ana Ruiz stopped transcription'],
    );
    const transcript = await read('a.docx', bytes);
    expect(transcript).toMatchObject({ title: 'Checkout sync', date: '2027-03-10', durationMs: 1_930_000 });
    expect(rows(transcript)).toEqual([
      [3000, null, 'Ana Ruiz', 'Hello. Shall we start?'],
      [69_000, null, 'Bo Li', 'Yes.'],
    ]);
  });
});
