import './blocks.css';
import type { CSSProperties, ReactNode } from 'react';
import Markdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import type { Block } from '../../shared/ask.ts';
import { showMeeting } from '../state/view.ts';
import { formatDate } from '../strings/formats.ts';
import { Quotes } from './Quotes.tsx';
import { VirtualRows } from '../parts/VirtualRows.tsx';

type Of<Type> = { block: Extract<Block, { type: Type }> };

/** Nothing in an answer loads or links to anything. */
function MarkdownText({ markdown }: { markdown: string }): ReactNode {
  return (
    <div className="ask-markdown">
      <Markdown
        remarkPlugins={[remarkGfm]}
        disallowedElements={['a', 'img', 'input']}
        unwrapDisallowed
        components={{ h1: 'h4', h2: 'h5', h3: 'h6' }}
      >
        {markdown}
      </Markdown>
    </div>
  );
}

/** The core writes days as 2027-03-12, which suits a file or a terminal. */
const withDates = (text: string): string =>
  text.replaceAll(/\b20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])\b/g, formatDate);

/** More than this many characters make a cell a sentence, and not a short fact. */
const FACT_CHARACTERS = 30;

function Table({ block: { columns, rows } }: Of<'table'>): ReactNode {
  const isLong = columns.map((_, at) => rows.some(({ cells }) => cells[at]!.length > FACT_CHARACTERS));
  // The panel is narrow: facts that would squeeze a sentence go below it.
  const isStacked = !isLong[1] && columns.length > (isLong[0] ? 2 : 3);
  const widths = isStacked
    ? ['minmax(0, 1fr)']
    : isLong.map((long, at) => (long || at === 0 ? 'minmax(0, 1fr)' : '84px'));
  const style = { gridTemplateColumns: `auto ${widths.join(' ')}` };
  const spansMeetings = new Set(rows.map(({ source }) => source?.meetingId)).size > 1;
  const cellsOf = (number: ReactNode, [first, ...rest]: string[], meeting?: string): ReactNode => (
    <>
      <small className="ask-number">{number}</small>
      <span>
        {first}
        {isStacked && <small className="ask-facts">{rest.filter(Boolean).join(' · ')}</small>}
        {spansMeetings && meeting && ![first, ...rest].includes(meeting) && (
          <small className="ask-facts ask-meeting one-line">{meeting}</small>
        )}
      </span>
      {!isStacked &&
        rest.map((cell, at) =>
          isLong[at + 1] ? <span key={at}>{cell}</span> : <small key={at}>{cell}</small>,
        )}
    </>
  );
  const head = columns.length > 1 && !isStacked && (
    <div className="ask-row head" style={style}>
      {cellsOf('', columns)}
    </div>
  );
  return (
    <VirtualRows rows={rows} label={columns.join(', ')} className="ask-table" head={head}>
      {({ cells, source }, index) => (
        <button
          className="ask-row"
          style={style}
          onClick={() => source && showMeeting(source.meetingId, source.segmentId)}
        >
          {cellsOf(
            index + 1,
            cells.map((cell, at) => (at > 0 ? withDates(cell) : cell)),
            source?.title,
          )}
        </button>
      )}
    </VirtualRows>
  );
}

function Chart({ block: { title, layout, bars } }: Of<'chart'>): ReactNode {
  const most = Math.max(...bars.map(({ value }) => value)) || 1;
  return (
    <figure className={`ask-chart ${layout}`}>
      <figcaption className="section-title">{title}</figcaption>
      <ul>
        {bars.map(({ label, value, text }) => (
          <li key={label} title={`${label}: ${text}`} style={{ '--share': value / most } as CSSProperties}>
            <span className="one-line">{label}</span>
            <span className="ask-bar" />
            <small className={layout === 'columns' && bars.length > 6 ? 'visually-hidden' : ''}>
              {layout === 'columns' ? text.split(' · ')[0] : text}
            </small>
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function BlockView({ block }: { block: Block }): ReactNode {
  switch (block.type) {
    case 'text':
      return block.quiet ? <small>{withDates(block.text)}</small> : <p>{block.text}</p>;
    case 'markdown':
      return (
        <div className="ask-document">
          <MarkdownText markdown={block.markdown} />
        </div>
      );
    case 'table':
      return <Table block={block} />;
    case 'chart':
      return <Chart block={block} />;
    case 'metrics':
      return (
        <dl className="ask-cards">
          {block.cards.map(({ label, value, change }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd className="ask-value">{value}</dd>
              {change && <dd>{change}</dd>}
            </div>
          ))}
        </dl>
      );
    case 'quotes':
      return <Quotes passages={block.passages} marks={block.marks} />;
    case 'section':
      return (
        <details className="ask-section" open={block.open}>
          <summary className="section-title">{withDates(block.title)}</summary>
          {block.blocks.map((inner, at) => (
            <BlockView key={at} block={inner} />
          ))}
        </details>
      );
  }
}
