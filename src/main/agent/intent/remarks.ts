import { namesFor } from './people.ts';

/** Remarks to the assistant itself, which are read before any intent. */
export type Remark = { type: 'confirm' | 'decline' | 'undo' | 'standing' } | { type: 'name'; name: string };

const YES =
  /^(?:yes|yep|ok(?:ay)?|sure|confirm|do it|go ahead|please|确认|确定|好的?|是的?|对|可以|改吧|行|[\s,，.。!！])+$/i;
const NO = /^(?:no|nope|cancel|don't|never ?mind|不用了?|不要|不对?|取消|算了|[\s,，.。!！])+$/i;
const UNDO =
  /^(?:please )?(?:undo|revert|change it back)\b(?: (?:that|it|the last|my last)(?: change)?)?\W*$|^(?:撤[销回]|改回[来去])/i;
const NAME = /^(?:(my name is|call me|我叫)|i am|i'm|我是) ?([\p{L}][\p{L} .'-]{0,40}?)[.。!！]?$/iu;
const STANDING =
  /^(?:please )?(?:from now on|going forward|always|remember(?: that|[:,])|for the rest of|keep in mind|note that)|^请?(?:从现在[起开]|以后(?:都|只|请|回答|一律|用)|之后都|接下来(?:都|只)|记住|一律)/i;

export function remarkIn(text: string, people: string[], hasPreview: boolean): Remark | undefined {
  if (hasPreview && YES.test(text)) return { type: 'confirm' };
  if (hasPreview && NO.test(text)) return { type: 'decline' };
  if (UNDO.test(text)) return { type: 'undo' };
  if (STANDING.test(text) && !/[?？吗]$/.test(text)) return { type: 'standing' };
  const [, isExplicit, name] = NAME.exec(text) ?? [];
  // "I'm tired" names nobody.
  return name && (isExplicit || namesFor(name, people).length > 0) ? { type: 'name', name } : undefined;
}
