/** People say "no, no, no"; only Whisper says a thing four times running, or a whole clause three times. */
const SHORT_LOOP = /(\S.{0,11}?)(?:\s*\1){4,}/gsu;
const LONG_LOOP = /(\S.{11,200}?)(?:\s*\1){2,}/gsu;

const isNumber = (unit: string): boolean => /^[\d\s,.零〇]+$/u.test(unit);

export function withoutLoops(text: string): string {
  const once = (loop: string, unit: string): string => (isNumber(unit) && loop.length < 24 ? loop : unit);
  return text.replace(SHORT_LOOP, once).replace(LONG_LOOP, once);
}

export const hasLoop = (text: string): boolean => withoutLoops(text) !== text;
