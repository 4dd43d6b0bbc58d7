import type { Intent } from '../../../shared/ask.ts';
import type { Reading } from './parse.ts';
import { slotsOf, type Setting, type Slots } from './slots.ts';

/** Only an instruction with one of these limits what later answers are about. */
const LIMITS = /\b(?:only|just|focus|stick to)\b|只|仅/i;
const LIMITED: Intent[] = ['search', 'list_items', 'stats', 'report'];

/** What a standing instruction fixes. */
function fixedBy(instruction: string, setting: Setting): Slots {
  const { person, period, topic, isTopicNamed, detail, language } = slotsOf(
    instruction.replace(/^.*?(?=only|just|focus|stick|只|仅)/i, ''),
    'list_items',
    setting,
  );
  const style = slotsOf(instruction, 'summarize', setting);
  const limits = LIMITS.test(instruction) && { person, period, ...(isTopicNamed && { topic, isTopicNamed }) };
  const slots = { ...limits, detail: detail ?? style.detail, language: language ?? style.language };
  return Object.fromEntries(Object.entries(slots).filter(([, value]) => value !== undefined));
}

/** What standing instructions fill in for a question, and those of them that limit its answer. */
export function standingSlots(
  instructions: string[],
  reading: Reading,
  setting: Setting,
): { slots: Slots; limits: string[] } {
  const slots: Slots = {};
  const limits: string[] = [];
  for (const instruction of instructions) {
    const { detail, language, ...limit } = fixedBy(instruction, setting);
    const applies =
      LIMITED.includes(reading.intent) && Object.keys(limit).some((slot) => !(slot in reading.slots));
    if (applies) limits.push(instruction);
    Object.assign(slots, applies && limit, detail && { detail }, language && { language });
  }
  return { slots, limits };
}
