import { decodeHTMLAttribute } from 'entities';
import webvtt, { type TreeNode, type TreeNodeObjectTagNameWithRt } from 'webvtt-parser';
import { Unreadable } from '../transcript.ts';
import { unwrap } from './lines.ts';

export interface Voice {
  speaker: string | null;
  lines: string[];
}

const SRT_STYLE = /<\/?font\b[^<>]*>|\{\\[a-z][^{}]*\}/gi;
const TAG = /<\/?(?:[vcibu]|lang|ruby|rt)(?:[.\s][^<>]*)?>|<[\d:]+\.\d+>|[<&]/gi;
/** The parser recurses into each. */
const MAX_TAGS = 2000;
const ESCAPES: Record<string, string> = { '<': '&lt;', '&': '&amp;' };

/** The parser drops everything after a bare `<`, which Zoom does not escape, and knows few entities. */
function prepare(payload: string): string {
  return payload
    .replaceAll(SRT_STYLE, '')
    .replaceAll(TAG, (token) => ESCAPES[token] ?? token.replace(/^<\/?\w+/, (name) => name.toLowerCase()));
}

/** A cue's words without their markup, split where the voice changes. */
export function readCueText(lines: string[]): Voice[] {
  const payload = lines.join('\n');
  if (!/[<&{]/.test(payload)) return [{ speaker: null, lines }];
  if (payload.split('>').length > MAX_TAGS) throw new Unreadable(`one cue has more than ${MAX_TAGS} tags`);
  const entities = { '&lt;': '<', '&amp;': '&' };
  const parser = new webvtt.WebVTTCueTextParser(prepare(payload), () => {}, 'metadata', entities);
  const voices = [{ speaker: null as string | null, text: '' }];
  const visit = (node: TreeNode<TreeNodeObjectTagNameWithRt>): void => {
    if (node.type === 'text') voices.at(-1)!.text += decodeHTMLAttribute(node.value);
    if (node.type !== 'object') return;
    if (node.name === 'v')
      voices.push({ speaker: unwrap([decodeHTMLAttribute(node.value)]) || null, text: '' });
    node.children.forEach(visit);
  };
  parser.parse(0, Infinity).children.forEach(visit);
  return voices
    .filter(({ text }) => text.trim() !== '')
    .map(({ speaker, text }) => ({ speaker, lines: text.trim().split('\n') }));
}
