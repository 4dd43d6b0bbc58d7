import type { Passage } from '../talk/passages.ts';
import { anyOf, capitalize, clausesOf, joinText } from '../text/patterns.ts';
import { isContent, tokensOf } from '../text/terms.ts';
import { substanceOf } from './reference.ts';
import { trimmed } from './trim.ts';

const ANNOUNCEMENT = new RegExp(
  `^.*?${anyOf`
    acceptance(?: criteri\w+| test)?(?: (?:is|are|would be|will be))?(?: that)? | (?:done|accepted|passed|passes|accept it|sign (?:it )?off) (?:when|if|once) | done means | the test is(?: that)? | definition of done(?: is)? | success (?:is|means)
    (?:验收|通过)(?:标准|条件|的时候|时|口径)?(?:就是|就看|是)?
  `}[:,：，]? ?`,
  'i',
);

/** What a sentence that speaks of acceptance asks for. When it only announces that, the answer is in `next`. */
export function criterionIn(
  passage: Passage,
  next: Passage | undefined,
): { text: string; from: Passage } | null {
  const own = passage.cues.has('question') ? '' : trimmed(passage.text.replace(ANNOUNCEMENT, ''));
  if (substanceOf(own).length > 0) return { text: capitalize(own), from: passage };
  const isAnswer = next && !next.cues.has('criterion') && substanceOf(next.text).length > 1;
  return isAnswer ? { text: capitalize(trimmed(next.text)), from: next } : null;
}

const PART =
  /^(?:modules?|services?|pages?|screens?|api|components?|dashboard|portal|gateway|backend|frontend|模块|服务|页面?|后台|中心|接口|网关|组件)$/i;

/** The parts of a product that a text names, such as "billing module" or "订单服务". */
export function modulesIn(text: string): string[] {
  const names = clausesOf(text).flatMap((clause) => {
    // The dictionary of the runtime lacks 模块, and would cut it in two.
    const tokens = clause.split(/(模块)/).flatMap((part) => (part === '模块' ? [part] : tokensOf(part)));
    return tokens.flatMap((token, index) => {
      const name = tokens[index - 1];
      if (!PART.test(token) || !name || name.length < 2 || !isContent(name) || substanceOf(name).length === 0)
        return [];
      // "The billing and export modules".
      const partner =
        /^(?:and|和|跟|、)$/.test(tokens[index - 2] ?? '') &&
        !PART.test(tokens[index - 3] ?? 'page') &&
        /s$|模块/.test(token)
          ? [tokens[index - 3]!]
          : [];
      return [...partner, name].map((word) => joinText([word, token.replace(/s$/, '')]));
    });
  });
  return [...new Set(names)];
}
