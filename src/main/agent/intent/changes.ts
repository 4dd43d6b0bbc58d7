import { z } from 'zod';
import { datesIn } from '../../notes/text/dates.ts';
import { numberValue } from '../../notes/text/numbers.ts';
import { capitalize } from '../../notes/text/patterns.ts';
import type { Span } from './longest-match.ts';
import { ME } from './people.ts';
import { dayAfter, periodsIn } from './periods.ts';

/** What the user asks to have done to an item. */
export const Change = z
  .object({
    done: z.boolean(),
    owner: z.string(),
    due: z.iso.date().nullable(),
    laterByDays: z.number(),
    text: z.string(),
    verb: z.enum(['add', 'remove']),
  })
  .partial();
export type Change = z.infer<typeof Change>;

const ADD =
  /^(?:please )?(?:(?:add|create|new) (?:an? )?(?:new )?(?:to.?do|task|action item)(?: for \w+)?(?: to|:)?|remind me to) (.+)|(?:加|新增|添加|新建)一?[个条]?(?:待办|任务)[，,:： ]*(.+)|提醒我(.+)/i;
const RENAME = /(?:\b(?:rename|reword)\b.*? to |(?:名字?|内容|措辞)改[成为])(.+)/di;
const REOPEN =
  /re-?open|untick|uncheck|(?:\bnot|n't) (?:yet |actually )?(?:done|finished|complete)|重新?打?开|取消完成|[没未](?:做完|完成)/;
const DONE =
  /\b(?:done|finish\w*|complete\w*|close\w*|resolved|answered|sorted|tick|sent|did|(?:check|cross)\w* (?:\w+ )?(?:off|out))\b|完成|完了|[做弄办写]完|搞定|[弄办]好|解[决除]|勾|划掉|关[闭了掉]|[做交发]了/;
const REMOVE = /\b(?:delete|remove|drop|scrap|cancel|get rid of)\b|删|去掉|取消|不[要做用]了/;
const LATER =
  /\b(?:by|back|out) (an?|\w+) (day|week)s?\b|(?:[延推][后迟]|顺延|往后推)([\d一两二三四五六七八九十]+)个?(天|周|星期)/;
const OPENING_VERB =
  /^(?:please |\w+ you (?:please )?)?(?:hand|pass|push|transfer|switch|swap|shift|change|set|update|bring|flag)\b/;
const BEFORE_OWNER = /(?:\bto|should be|\bput|owner is|给|[换改][成为]|[让由归]|应该是) ?$/;
const AFTER_OWNER = /^ ?(?:is taking|takes|will (?:take|own|do)|来?(?:负责|接|做|跟))/;
const TO_ME = /\bto me\b|i'll take|\bmine\b|(?:[转交分派]给|assign 给|[换改][成为])我|我来|是我的/;

const spanOf = ({ index, 0: words }: RegExpExecArray): Span => ({ start: index, end: index + words.length });

/** The date goes into its own field. */
function taskText(typed: string, today: string): string {
  const date = datesIn(typed, today).find(({ end }) => !/[\p{L}\p{N}]/u.test(typed.slice(end)));
  const task = date ? typed.slice(0, date.start).replace(/(?: (?:by|on|before|due))?[ ,，]*$/, '') : typed;
  return capitalize(task || typed);
}

interface Wish {
  /** Corrected and in lower case. */
  text: string;
  typed: string;
  today: string;
  named: (Span & { person: string })[];
}

/** `owner` is whose items are meant, and `spans` are the words that say nothing about which. */
export function changeIn({ text, typed, today, named }: Wish): {
  change?: Change;
  owner?: string;
  spans: Span[];
} {
  const heir = named.findLast(
    ({ start, end }) => BEFORE_OWNER.test(text.slice(0, start)) || AFTER_OWNER.test(text.slice(end)),
  );
  const newOwner = heir?.person ?? (TO_ME.test(text) ? ME : undefined);
  const owner =
    named.find((person) => person !== heir)?.person ??
    (/\bmy\b|我的/.test(text) && newOwner !== ME ? ME : undefined);
  const dates = datesIn(text, today);
  // "Next week" as a deadline is its Friday.
  const period = periodsIn(text, today).findLast(({ from }) => from > today);
  const isWeek = period && dayAfter(period.from, 6) === period.to;
  const due = dates.at(-1)?.date ?? (isWeek ? dayAfter(period.from, 4) : period?.to);
  const result = (change: Change, match?: RegExpExecArray | null): ReturnType<typeof changeIn> => ({
    change,
    owner,
    spans: [
      ...dates,
      ...[OPENING_VERB.exec(text)].flatMap((verb) => (verb ? spanOf(verb) : [])),
      ...(match ? [spanOf(match)] : []),
    ],
  });

  const added = ADD.exec(typed)?.slice(1).find(Boolean);
  if (added) return result({ verb: 'add', text: taskText(added, today), owner: named[0]?.person ?? ME, due });
  const renamed = RENAME.exec(typed);
  if (renamed)
    return {
      change: { text: renamed[1]! },
      spans: [{ start: Math.min(text.length, renamed.indices![1]![0]), end: text.length }],
    };
  if (REOPEN.test(text)) return result({ done: false }, REOPEN.exec(text));
  const later = LATER.exec(text);
  if (later) {
    const [count, unit] = later.slice(1).filter(Boolean);
    return result({ laterByDays: (numberValue(count!) || 1) * (/day|天/.test(unit!) ? 1 : 7) }, later);
  }
  if (REMOVE.test(text))
    return result(/due date|deadline|截止/.test(text) ? { due: null } : { verb: 'remove' });
  const isMove = /\b(?:to|until|due|deadline)\b|[改推挪延调前][到成至]|截止/.test(text);
  if (!newOwner && !(due && isMove) && DONE.test(text)) return result({ done: true }, DONE.exec(text));
  return newOwner || due
    ? result({ ...(newOwner && { owner: newOwner }), ...(due && { due }) })
    : { owner, spans: [] };
}
