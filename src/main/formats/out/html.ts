import { escapeUTF8 as escape } from 'entities';
import type { Meeting } from '../../../shared/meeting.ts';
import { notesOutline, type Block, type Entry, type OutlineOptions, type Run } from './outline.ts';

/** Styles sit on the elements, because mail programs and Confluence drop a pasted style sheet. */
const STYLES = {
  page: "max-width:720px;margin:0 auto;color:#1f2328;font:14px/1.55 -apple-system,'Segoe UI','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',Helvetica,Arial,sans-serif;overflow-wrap:break-word",
  title: 'margin:0 0 4px;font-size:24px;line-height:1.25',
  heading:
    'margin:22px 0 8px;padding-bottom:4px;border-bottom:1px solid #d8dee4;font-size:16px;break-after:avoid',
  paragraph: 'margin:0 0 8px',
  aside: 'margin:8px 0 12px;color:#59636e;font-size:13px',
  list: 'margin:0;padding-left:22px',
  entry: 'margin:0 0 6px;break-inside:avoid',
  quote: 'margin:3px 0 10px;padding-left:10px;border-left:3px solid #d8dee4;color:#59636e;font-size:13px',
  name: 'font-weight:600',
  time: 'color:#59636e;font-size:12px;white-space:nowrap',
  doubt: 'color:#9a6700',
};
const TAGS = {
  title: 'h1',
  heading: 'h2',
  paragraph: 'p',
  aside: 'p',
  name: 'strong',
  time: 'span',
  doubt: 'em',
};

const element = (tag: string, style: string, content: string): string =>
  `<${tag} style="${style}">${content}</${tag}>`;

/** A complete document that loads nothing and runs nothing. */
export function writeHtml(meeting: Meeting, options: OutlineOptions): string {
  const { title, language, blocks } = notesOutline(meeting, options);
  return `<!doctype html>
<html lang="${escape(language)}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(title)}</title>
<style>@page { margin: 18mm } @media screen { body { margin: 32px 20px } }</style>
</head>
<body>
${element('div', STYLES.page, blocks.map(block).join('\n'))}
</body>
</html>
`;
}

function block(content: Block): string {
  if (content.type === 'list') return element('ul', STYLES.list, content.entries.map(entry).join('\n'));
  if (content.type === 'typed') {
    return element('p', `${STYLES.paragraph};white-space:pre-wrap`, content.lines.map(escape).join('<br>'));
  }
  return element(TAGS[content.type], STYLES[content.type], inline(content.runs));
}

function entry({ done, runs, quote, details }: Entry): string {
  const isTask = done !== undefined;
  const nested = details.map((detail) => `<li>${inline(detail)}</li>`).join('');
  return element(
    'li',
    STYLES.entry + (isTask ? ';list-style:none' : ''),
    (isTask ? element('span', 'display:inline-block;width:20px;margin-left:-20px', done ? '☑ ' : '☐ ') : '') +
      inline(runs) +
      (nested && element('ul', STYLES.list, nested)) +
      (quote ? element('blockquote', STYLES.quote, inline(quote)) : ''),
  );
}

const inline = (runs: Run[]): string =>
  runs
    .map(({ text, style }) => (style ? element(TAGS[style], STYLES[style], escape(text)) : escape(text)))
    .join('');
