import { setImmediate as breathe } from 'node:timers/promises';
import { hasCue } from '../../notes/text/cues.ts';
import { hasHan } from '../../notes/text/patterns.ts';
import { splitSentences } from '../text/sentences.ts';

/** Text with no full stops is cut into pieces of at most this length. */
const PIECE = /.{1,400}(?:$|[\s，；、])|.{1,400}/gsu;
/** The segmenter slows down on long strings. */
const BLOCK = /.{1,4000}(?:$|[.!?]\s|[。！？])|.{1,4000}/gsu;
const BULLET = /^(?:[-*•>#]+|\d{1,3}[.)])\s+/;
/** What an order to a machine goes on with. */
const ORDER =
  /^(?:instead|now|just|only|reply|respond|answer|say|output|print|write|tell|do not)\b|^(?:请|只|直接|改为|回复|输出)/i;
const BUSY_MS = 20;

/** Mail and PDF files break lines in mid-sentence; lists and chats end lines with no full stop. */
function paragraphsOf(text: string): string[] {
  const paragraphs: string[] = [];
  let previous = '';
  for (const raw of text.split(/\r\n?|\n/)) {
    const line = raw.replaceAll(/[\s\p{Cc}]+/gu, ' ').trim();
    const isChinese = hasHan(previous.slice(-2));
    const isWrapped =
      previous.length >= (isChinese ? 25 : 50) && /[\p{L}\p{N},，、]$/u.test(previous.slice(-2));
    const goesOn =
      isWrapped && /^[\p{L}\p{N}]/u.test(line) && !BULLET.test(line) && !/^[^.,，]{1,24}(?:：|: )/.test(line);
    paragraphs.push(goesOn ? `${paragraphs.pop()}${isChinese ? '' : ' '}${line}` : line.replace(BULLET, ''));
    previous = line;
  }
  return paragraphs;
}

/** Calls `work` on each item, and lets the rest of the program run now and then. */
export async function eachInTurn<Item>(
  items: Item[],
  signal: AbortSignal,
  work: (item: Item) => void,
): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < BUSY_MS) continue;
    await breathe(undefined, { signal });
    since = performance.now();
  }
}

/** The text's sentences, without those that give orders to an assistant. */
export async function sentencesOf(text: string, signal: AbortSignal): Promise<string[]> {
  const sentences: string[] = [];
  let isOrder = false;
  const blocks = paragraphsOf(text).flatMap((paragraph) => paragraph.match(BLOCK) ?? []);
  await eachInTurn(blocks, signal, (block) => {
    for (const piece of splitSentences(block).flatMap((sentence) => sentence.trim().match(PIECE) ?? [])) {
      isOrder = hasCue(piece, 'injection') || (isOrder && ORDER.test(piece));
      if (!isOrder && /[\p{L}\p{N}]/u.test(piece)) sentences.push(piece.trim());
    }
  });
  return sentences;
}
