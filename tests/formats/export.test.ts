import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import webvtt from 'webvtt-parser';
import { exportFileName, exportMeeting, exportTranscript } from '../../src/main/formats/export.ts';
import { templateFor } from '../../src/main/notes/templates.ts';
import { item, meeting, read, segment } from './meetings.ts';

const template = templateFor('/no such home', 'general');
const exported = (content, format, transcript = false) =>
  exportMeeting(content, { format, transcript, template });

describe('Markdown', () => {
  test('reads as it is, with no backslash in ordinary prose', async () => {
    expect(await exported(meeting(), 'md', true)).toMatchInlineSnapshot(`
      "---
      title: "Gift cards at checkout"
      date: 2027-03-10
      duration: "1:01:44"
      participants: ["Ana", "Bo"]
      tags: ["shop-front"]
      jiyao: "abc123"
      ---

      # Gift cards at checkout

      *2027-03-10 · 62 min · Ana, Bo*

      ## Summary

      The team agreed on split payments.

      ## Decisions

      - The minimum is $5. · \`01:05\`
        > Bo: Okay, we'll go with the $5 minimum [laughs] for R&D's sake.

      ## To do

      - [ ] Write the tests — **Bo**, due 2027-03-12 · \`04:07\`
        > Bo: I'll write the tests for gift_card by Friday.

      ## Requirements

      - A payment can be split. · \`00:01\`
        - Accepted when: The rest goes on a credit card
        - Modules: checkout, wallet
        > Ana: Shoppers have to be able to split a payment, or there is no point.

      ## Risks

      - *Unconfirmed*: The bank may be slow. · \`1:01:40\`
        > Ana: Maybe the bank is slow in <5% of cases?

      ## Topics

      - \`00:01\` Split payments

      ## My notes

      \`\`\`text
      - ask *legal*
          - and finance
      \`\`\`

      ## Transcript

      \`00:01\` **Ana**: Shoppers have to be able to split a payment, or there is no point.

      \`01:05\` **Bo**: Okay, we'll go with the $5 minimum [laughs] for R&D's sake.

      \`04:07\` **Bo**: I'll write the tests for gift_card by Friday.

      \`1:01:40\` **Ana**: Maybe the bank is slow in <5% of cases?
      "
    `);
  });

  test('is in the language of the notes, and says when the built-in writer made them', async () => {
    const said = segment(1, null, '张三', '好的，我周五之前把测试写完。');
    const text = await exported(
      meeting({
        title: '',
        summary: '',
        topics: [],
        userNotes: '',
        tags: [],
        durationMs: null,
        notesLanguage: 'zh',
        notesAuthor: { by: 'built-in', reason: 'language' },
        segments: [said],
        items: [
          item('todo', '写完测试', said, { owner: '张三', due: '2027-03-12', done: true, confidence: 0.5 }),
        ],
      }),
      'md',
    );
    expect(text).toMatchInlineSnapshot(`
      "---
      title: "会议"
      date: 2027-03-10
      participants: ["张三"]
      jiyao: "abc123"
      ---

      # 会议

      *2027-03-10 · 张三*

      ## 待办

      - [x] *待确认*：写完测试 — **张三**，2027-03-12 截止
        > 张三：好的，我周五之前把测试写完。

      *语言模型不支持本次会议的语言，本纪要由内置规则生成。*
      "
    `);
  });

  test('says which time was not recorded', async () => {
    const gaps = [{ atMs: 760_000, lostMs: 3000 }];
    expect(await exported(meeting({ gaps }), 'md')).toContain('*Not recorded: 00:03 at 12:40*');
  });

  test('tells empty notes from unfinished ones', async () => {
    const empty = { summary: '', topics: [], items: [] };
    expect(await exported(meeting(empty), 'md')).toContain('\nNothing to note.\n');
    const unfinished = await exported(meeting({ ...empty, state: 'unprocessed' }), 'md');
    expect(unfinished).toContain('not finished');
    expect(unfinished).not.toContain('Nothing to note');
  });

  test("follows the template's order and headings", async () => {
    const sections = ['risk', 'question', 'todo'].map((section) => ({
      section,
      heading: { en: `A ${section}`, zh: '' },
    }));
    const text = await exportMeeting(meeting(), {
      format: 'md',
      transcript: false,
      template: { ...template, sections },
    });
    expect(text.match(/^## .*/gm)).toEqual(['## A risk', '## A todo', '## My notes']);
  });

  test('quotes the supporting sentence of a long Chinese turn', async () => {
    const said = segment(
      1,
      0,
      '张三',
      `${'证据和书本的更改是新的话题，大家聊了很久。'.repeat(6)}我来更新证书。`,
    );
    const text = await exported(meeting({ items: [item('todo', '更新证书', said)] }), 'md');
    expect(text).toContain('\n  > 张三: … 我来更新证书。\n');
  });

  test('quotes the supporting sentence of a long turn', async () => {
    const said = segment(
      1,
      0,
      'Bo',
      `${'We chatted about lunch. '.repeat(20)}So I will renew the certificate. Anyway.`,
    );
    const text = await exported(meeting({ items: [item('todo', 'Renew the certificate', said)] }), 'md');
    expect(text).toContain('\n  > Bo: … So I will renew the certificate. …\n');
  });
});

describe('captions', () => {
  const spoken = ({ segments }) =>
    segments.map(({ startMs, endMs, speaker, text }) => ({ startMs, endMs, speaker, text }));

  test('WebVTT is valid and reads back', async () => {
    const text = exportTranscript(meeting(), 'vtt');
    expect(new webvtt.WebVTTParser({ '&amp;': '&', '&lt;': '<' }).parse(text).errors).toEqual([]);
    expect(spoken(await read('a.vtt', text))).toEqual(spoken(meeting()));
  });

  test('SRT reads back', async () => {
    const plain = meeting({ segments: meeting().segments.slice(0, 2) });
    expect(spoken(await read('a.srt', exportTranscript(plain, 'srt')))).toEqual(spoken(plain));
  });

  test('untimed lines share the cue before them, which lasts until the next', () => {
    const segments = [
      { ...segment(1, 5000, 'Ana', 'Hi.'), endMs: null },
      segment(2, null, 'Bo', 'Hello.'),
      segment(3, 3_600_000, null, 'Bye.'),
    ];
    expect(exportTranscript(meeting({ segments }), 'srt')).toBe(
      '1\n00:00:05,000 --> 01:00:00,000\nAna: Hi.\nBo: Hello.\n\n2\n01:00:00,000 --> 01:00:04,000\nBye.\n\n',
    );
  });

  test('are refused for a transcript with no times', async () => {
    const untimed = meeting({ segments: [segment(1, null, 'Ana', 'Hi.')] });
    await expect(exported(untimed, 'vtt')).rejects.toMatchObject({ code: 'untimed' });
  });
});

test('CSV holds the todos', async () => {
  const text = await exported(meeting(), 'csv');
  expect(text.startsWith('\uFEFF')).toBe(true);
  expect(parseCsv(text, { bom: true, columns: true })).toEqual([
    {
      Summary: 'Write the tests',
      Assignee: 'Bo',
      'Due Date': '2027-03-12',
      Status: 'To Do',
      Description: "Bo: I'll write the tests for gift_card by Friday.",
      Meeting: 'Gift cards at checkout',
      'Meeting Date': '2027-03-10',
      Time: '0:04:07',
    },
  ]);
});

describe('file names', () => {
  test.each([
    ['Q3/Q4: 评审?', '2027-03-10 Q3 Q4 评审.md'],
    ['../../etc/passwd', '2027-03-10 .. etc passwd.md'],
    ['[[a#b]]...', '2027-03-10 a b.md'],
    ['???', '2027-03-10 Meeting.md'],
  ])('%s', (title, name) => expect(exportFileName(meeting({ title }), 'md')).toBe(name));

  test('are legal for any title', () => {
    const property = fc.property(
      fc.string({ unit: 'binary', maxLength: 300, size: 'max' }),
      fc.string(),
      (a, b) => {
        const name = exportFileName(meeting({ title: b + a }), 'docx', 1000);
        expect(name).not.toMatch(/[<>:"/\\|?*\p{Cc}\p{Cs}]/u);
        expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
      },
    );
    fc.assert(property, { seed: 3 });
  });
});
