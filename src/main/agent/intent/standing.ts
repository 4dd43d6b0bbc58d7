import type { Intent } from '../../../shared/ask.ts';
import type { Reading } from './parse.ts';
import { filled, slotsOf, type Setting, type Slots } from './slots.ts';

/** Only an instruction with one of these limits what later answers are about. */
const LIMITS = /\b(?:only|just|focus|stick to)\b|只|仅/i;
const LIMITED: Intent[] = ['search', 'list_items', 'stats', 'report'];

/** The person, period and topic that an instruction limits answers to. */
function limitOf(instruction: string, setting: Setting): Slots {
  const at = instruction.search(LIMITS);
  if (at < 0) return {};
  const { person, period, topic, isTopicNamed } = slotsOf(instruction.slice(at), 'list_items', setting);
  return filled({ person, period, ...(isTopicNamed && { topic, isTopicNamed }) });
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
    const { detail, language } = slotsOf(instruction, 'summarize', setting);
    const limit = limitOf(instruction, setting);
    const applies =
      LIMITED.includes(reading.intent) && Object.keys(limit).some((slot) => !(slot in reading.slots));
    if (applies) limits.push(instruction);
    Object.assign(slots, applies && limit, filled({ detail, language }));
  }
  return { slots, limits };
}
