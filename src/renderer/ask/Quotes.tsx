import escaped from 'escape-string-regexp';
import type { ReactNode } from 'react';
import type { Source } from '../../shared/ask.ts';
import { SourceLink } from '../parts/SourceLink.tsx';

function marked(text: string, marks: string[]): ReactNode {
  if (marks.length === 0) return text;
  const words = marks
    .toSorted((a, b) => b.length - a.length)
    .map((mark) => (/^\w/.test(mark) ? `(?<![a-z\\d])${escaped(mark)}(?![a-z\\d])` : escaped(mark)));
  return text
    .split(new RegExp(`(${words.join('|')})`, 'i'))
    .map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece));
}

export function Quotes({ passages, marks }: { passages: Source[][]; marks: string[] }): ReactNode {
  return passages.map((lines, at) => (
    <blockquote key={at} className="ask-quote">
      {lines.map(({ speaker, text }, index) => (
        <p key={index}>
          {speaker && speaker !== lines[index - 1]?.speaker && <b>{speaker}</b>}
          {marked(text, marks)}
        </p>
      ))}
      <SourceLink source={lines[0]!} />
    </blockquote>
  ));
}
