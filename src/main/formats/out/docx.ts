import { BorderStyle, Document, HeadingLevel, Packer, Paragraph, Tab, TextRun, type IRunOptions } from 'docx';
import type { Meeting } from '../../../shared/meeting.ts';
import { notesOutline, type Block, type Entry, type OutlineOptions, type Run } from './outline.ts';

// Sizes are in half points, and distances in twentieths of a point.
const INDENT = 360;
const GREY = '59636E';
const RUNS: Record<NonNullable<Run['style']>, IRunOptions> = {
  name: { bold: true },
  time: { color: GREY, size: 18 },
  doubt: { color: '9A6700', italics: true },
};
const PARAGRAPHS = {
  title: { heading: HeadingLevel.TITLE },
  heading: { heading: HeadingLevel.HEADING_1 },
  paragraph: { style: 'Normal' },
  aside: { style: 'Aside' },
};
const MARKERS = { bullet: '•', open: '☐', done: '☑' };

export async function writeDocx(meeting: Meeting, options: OutlineOptions): Promise<Uint8Array> {
  const { title, blocks } = notesOutline(meeting, options);
  const small = { color: GREY, size: 19 };
  const border = { left: { style: BorderStyle.SINGLE, size: 12, color: 'D8DEE4', space: 6 } };
  const document = new Document({
    title,
    creator: 'Jiyao',
    lastModifiedBy: 'Jiyao',
    styles: {
      default: {
        document: {
          run: { size: 21, font: { ascii: 'Calibri', hAnsi: 'Calibri', eastAsia: 'Microsoft YaHei' } },
          paragraph: { spacing: { after: 80 } },
        },
        title: { run: { size: 40, bold: true } },
        heading1: {
          run: { size: 26, bold: true },
          paragraph: { keepNext: true, spacing: { before: 280, after: 80 } },
        },
      },
      paragraphStyles: [
        { id: 'Normal', name: 'Normal', quickFormat: true },
        { id: 'Aside', name: 'Aside', basedOn: 'Normal', run: small },
        {
          id: 'Quote',
          name: 'Quote',
          basedOn: 'Normal',
          run: small,
          paragraph: { indent: { left: INDENT + 140 }, border },
        },
      ],
    },
    numbering: {
      config: Object.entries(MARKERS).map(([reference, text]) => ({
        reference,
        levels: [0, 1].map((level) => ({
          level,
          text,
          format: 'bullet',
          style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: 300 } } },
        })),
      })),
    },
    sections: [{ children: blocks.flatMap(block) }],
  });
  return Packer.toBuffer(document);
}

function block(content: Block): Paragraph[] {
  if (content.type === 'list') return content.entries.flatMap(entry);
  if (content.type === 'typed') return content.lines.map(typedLine);
  return [new Paragraph({ ...PARAGRAPHS[content.type], children: inline(content.runs) })];
}

function typedLine(line: string): Paragraph {
  const children = line.split(/(\t)/).map((piece) => (piece === '\t' ? new Tab() : piece));
  return new Paragraph({ children: [new TextRun({ children })] });
}

function entry({ done, runs, quote, details }: Entry): Paragraph[] {
  const reference = done === undefined ? 'bullet' : done ? 'done' : 'open';
  return [
    new Paragraph({ numbering: { reference, level: 0 }, keepNext: Boolean(quote), children: inline(runs) }),
    ...details.map(
      (detail) => new Paragraph({ numbering: { reference: 'bullet', level: 1 }, children: inline(detail) }),
    ),
    ...(quote ? [new Paragraph({ style: 'Quote', children: inline(quote) })] : []),
  ];
}

const inline = (runs: Run[]): TextRun[] =>
  runs.map(({ text, style }) => new TextRun({ text, ...(style && RUNS[style]) }));
