import { trimmed } from '../rules/trim.ts';
import { hasCue } from '../text/cues.ts';
import { sizeOf } from '../text/patterns.ts';
import { phrasesOf } from '../text/phrases.ts';
import { taggedLine, THING, untagged, word, words } from '../text/syntax.ts';
import type { Line } from './topics.ts';

const OPENING_LINES = 30;
const LONGEST_WORDS = 12;

const SUBJECT = `${THING}(?:${word('at|for|of|to|in|on')}${THING})?`;
const LEADS_IN = words(`
  this is about | here about | here to discuss | today is | today 's | welcome to`);

/** Each form gives its subject as the first group. */
const ENGLISH = [
  `${LEADS_IN}(${SUBJECT})`,
  `^${words('this is | is this')}(${word('the|our')}${THING}?${word('meeting|review|call|spec|kick-?off|retro|stand-?up|plan')})`,
  `${words('to understand | to work out')}(${word('why|how')}[^,.?]+)`,
].map((source) => new RegExp(`(?<![^ ])${source}`, 'i'));
/** "So, the autumn tour." Later on, such a fragment is more often an answer than a heading. */
const HEADING = new RegExp(`^(${SUBJECT})(?=,/U |$)`);
const HEADING_LINES = 12;

const MATTER_ZH = '(?:这个|那个|关于)?((?![的跟和与])[^，。？！]{4,20}?)';
const AFFAIR_ZH = '(?:[这那]个|的)事[儿情]?';
const DISCUSS_ZH = '(?:聊|说|过|讨论|谈|对|碰)(?:一?下|一?[聊说过谈对碰])';
const CHINESE = [
  `(?:(?:主题|题目|议题|话题)(?:呢，?)?就?(?:是|叫做?|为)|今天(?:我们|咱们?)?(?:主要|就|来|想|先)*(?:${DISCUSS_ZH}|[聊说过谈是]|讨论))${MATTER_ZH}(?:${AFFAIR_ZH}|这块|[吧啊])?[，。]`,
  `(?:^|，)(?:我们|咱们?)?(?:主要|就|来|先)*(?:${DISCUSS_ZH}|就[聊说])${MATTER_ZH}(?:${AFFAIR_ZH})?[，。]`,
  `(?:^|，)${MATTER_ZH}${AFFAIR_ZH}，?(?:我们|咱们?)?(?:${DISCUSS_ZH}|复个?盘)`,
].map((source) => new RegExp(source));

const NO_NAME = /[我你他]|^(?:an?|one|my|your|some|any|no|every|I)\b|\bth(?:at|is) /i;

const spelled = (tagged: string): string =>
  untagged(tagged)
    .replaceAll(/ (?=n't|'s|-)|(?<=-) /g, '')
    .replace(/^(?:the|our) /i, '')
    .trim();

function namesIn({ text }: Line, mayBeHeading: boolean): string[] {
  const tagged = taggedLine(trimmed(text).replace(/\?$/, ''));
  const isHeading = mayBeHeading && /^(?!Sorry)\p{Lu}.*\.$/u.test(text) && !hasCue(text, 'chatter', 'thanks');
  return [
    ...[...ENGLISH, ...(isHeading ? [HEADING] : [])]
      .flatMap((form) => form.exec(tagged)?.[1] ?? [])
      .map(spelled),
    ...CHINESE.flatMap((form) => form.exec(text)?.[1]?.replaceAll(/[这那][个版批]/g, '') ?? []),
  ].filter((name) => sizeOf(name) >= 2 && sizeOf(name) <= LONGEST_WORDS && !NO_NAME.test(name));
}

/** What the opening says that the meeting is about. */
export function announcedIn(lines: Line[]): string | undefined {
  const names = lines.slice(0, OPENING_LINES).flatMap((line, at) => {
    const isOpener = line.speaker === lines[0]!.speaker;
    // Small talk has the same forms, but the meeting does not come back to it.
    const isBorneOut = (name: string): boolean => {
      const keys = phrasesOf(name).map(({ key }) => key);
      return (
        (isOpener && keys.length > 2) ||
        lines.slice(at + 1).some(({ phrases }) => phrases.some(({ key }) => keys.includes(key)))
      );
    };
    return line.phrases.length > 0 ? namesIn(line, isOpener && at < HEADING_LINES).filter(isBorneOut) : [];
  });
  return names[0];
}
