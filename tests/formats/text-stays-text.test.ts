import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import mammoth from 'mammoth';
import { parse as parseHtml } from 'parse5';
import { remark } from 'remark';
import frontmatter from 'remark-frontmatter';
import gfm from 'remark-gfm';
import math from 'remark-math';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { exportMeeting } from '../../src/main/formats/export.ts';
import { templateFor } from '../../src/main/notes/templates.ts';
import { item, meeting, read, segment } from './meetings.ts';

const PIECES = [
  ...'\\`*_~$#>-+=|[]()<>!&;:@^%{}"\'/.,1a中，\n\t\x1B\u202E    ',
  ...'word·1.·---·```·**·[[·]]·==·%%·[ ]·[^1]·[!note]·](·]: ·=SUM(1)·-->·{\\an8}'.split('·'),
  ...'$x$·~x~·*x*·_x_·#tag·[x](y)·![x](y)'.split('·'),
  ...'https://x.io/a_b·www.x.io·a@x.io·mailto:·<b>·</v>·<img src=x>·&amp;·&#60;'.split('·'),
];
const piece = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((parts) => parts.join(''));
const shown = (text) => text.replaceAll('\x1B', '').replaceAll('\u202E', '').replaceAll(/\s+/g, ' ').trim();
const anyText = piece.filter(shown);

/** A meeting with `a` and `b` in every place that holds someone's words. */
function meetingOf(a, b) {
  const said = segment(1, 1000, a, b);
  const quoted = { ...said, text: `${b} q` };
  return meeting({
    title: a,
    summary: shown(b),
    userNotes: b,
    tags: [a],
    topics: [{ title: a, startMs: null, segmentId: 1 }],
    segments: [said, segment(2, null, null, b)],
    items: [
      item('todo', b, quoted, { owner: a, acceptanceCriteria: [a], modules: [a, b] }),
      item('risk', a, { ...said, startMs: null, speaker: null, text: `${b} qqq` }),
    ],
  });
}

const template = templateFor('/no such home', 'general');
const exported = (a, b, format) => exportMeeting(meetingOf(a, b), { format, transcript: true, template });
const holds = (check, numRuns) => fc.assert(fc.asyncProperty(anyText, anyText, check), { seed: 12, numRuns });

const childrenOf = (node) => node.children ?? node.childNodes ?? [];
const descendants = (node) => [node, ...childrenOf(node).flatMap(descendants)];
const textOf = (node) => node.value ?? childrenOf(node).map(textOf).join('');

/** The elements of a document, and its paragraphs, must be those of one with plain words in the same places. */
async function keepsShape(parse, numRuns) {
  const plain = await parse('AAA', 'BBB');
  await holds(async (a, b) => {
    const { elements, paragraphs } = await parse(a, b);
    expect(elements).toEqual(plain.elements);
    const fill = (text) => text.replaceAll(/AAA|BBB/g, (word) => shown(word === 'AAA' ? a : b));
    expect(paragraphs.map(shown)).toEqual(plain.paragraphs.map(fill).map(shown));
  }, numRuns);
}

test('in Markdown, as GitHub parses it', async () => {
  const parser = remark().use(frontmatter).use(gfm).use(math);
  await keepsShape(async (a, b) => {
    const nodes = descendants(parser.parse(await exported(a, b, 'md')));
    expect(parseYaml(nodes[1].value)).toMatchObject({ jiyao: 'abc123' });
    return {
      elements: nodes
        .filter(({ type }) => !['text', 'inlineCode'].includes(type))
        .map(({ type, checked }) => [type, checked]),
      paragraphs: nodes.filter(({ type }) => ['heading', 'paragraph', 'code'].includes(type)).map(textOf),
    };
  }, 500);
});

test("in Markdown, for Obsidian's links, tags, marks and comments", () =>
  holds(async (a, b) => {
    const [, properties, body] = (await exported(a, b, 'md')).split(/^---$/m, 3);
    expect(properties).not.toMatch(/\[\[|https?:\/\//);
    const live = body.replace(/^(`{3,})text\n[^]*?\n(\1$|$(?![^]))/m, '').replaceAll(/\\.|`[^`]*`/g, '·');
    expect(live).not.toMatch(/\[\[|\^\[|==|%%|(^|\s)#[^\s#]|\s\^[\w-]+$|^\s*> \[!/m);
  }, 500));

function htmlShape(html, lineTags) {
  const nodes = descendants(parseHtml(html.replaceAll('<br>', ' ')));
  return {
    elements: nodes.filter(({ tagName }) => tagName).map(({ tagName, attrs }) => [tagName, attrs]),
    paragraphs: nodes.filter(({ tagName }) => lineTags.includes(tagName)).map(textOf),
  };
}

test('in HTML', () =>
  keepsShape(async (a, b) => htmlShape(await exported(a, b, 'html'), ['title', 'h1', 'p', 'li']), 200));

test('in Word', () =>
  keepsShape(async (a, b) => {
    // Each typed line is a paragraph of its own.
    const { value } = await mammoth.convertToHtml({
      buffer: await exported(a, b.replaceAll('\n', ' '), 'docx'),
    });
    return htmlShape(value, ['p', 'li']);
  }, 30));

test('in WebVTT', () =>
  holds(async (a, b) => {
    const said = meeting({ segments: [segment(1, 0, a, b)] });
    const { segments } = await read('a.vtt', await exportMeeting(said, { format: 'vtt' }));
    expect(segments).toEqual([{ startMs: 0, endMs: 4000, speaker: shown(a), text: shown(b) }]);
  }, 200));

test('in SRT', () =>
  holds(async (a, b) => {
    const [, , ...lines] = (await exported(a, b, 'srt')).trimEnd().split('\n');
    expect(lines.join('\n')).not.toMatch(/<[\w/]|\{\\|-->|&\w+;/);
    expect(lines.map((line) => line.replaceAll('\u2060', ''))).toEqual([shown(`${a}: ${b}`), shown(b)]);
  }, 200));

test('in a spreadsheet', () =>
  holds(async (a, b) => {
    const [, row, ...more] = parseCsv(await exported(a, b, 'csv'), { bom: true });
    expect(more).toEqual([]);
    for (const cell of row) expect(cell).not.toMatch(/^\s*[=+\-@]/);
    expect([shown(b), `'${shown(b)}`]).toContain(row[0]);
  }, 200));
