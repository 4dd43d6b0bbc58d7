import type { ItemKind } from '../../../shared/item.ts';
import { TASK_VERB_ZH } from '../text/cues-zh.ts';
import { anyOf, hasHan } from '../text/patterns.ts';

const ADVERBS = '(?:(?:just|only|also|all|still|definitely|really|now|probably|not|then) )*';
const WE_WILL = `we(?:'ll| will| won't|(?:'re| are) ${ADVERBS}(?:going|planning) to| should| can just) ${ADVERBS}`;
const THING =
  '(?:it|the \\w+(?: (?!(?:I|we|you|that|which)\\b)\\w+){0,2}|our \\w+(?: (?!(?:I|we|you|that|which)\\b)\\w+){0,2}|all (?:the )?\\w+|every \\w+|any(?:thing|one)(?: \\S+){0,4}|users?|customers?|\\w+s(?= must| have to| need to))';
const CHOOSE = anyOf`
  go (?:with|for) | stick (?:with|to) | use | have(?! to| a (?:look|meeting|break|think|discussion|chat)| another| lunch| (?:more|enough|some) time) | include | incorporate | keep(?! (?:it |that |this )?in mind| going| moving) | drop | scrap | skip(?! to) | leave out | get rid of
  make (?:it|the|them) | (?:be )?(?:sell|aim|target|us|mak)(?:e|ing)? | add | remove | launch | ship | switch to | focus on | stay with | cancel | postpone | support | offer`;

/**
 * Forms of words that state an item outright. Where people ramble, little else can be trusted,
 * and the item starts where the form does.
 */
const ENGLISH: Record<Exclude<ItemKind, 'todo'>, string> = {
  decision: anyOf`
    (?:we|they|management)(?:'ve| have| has)? ${ADVERBS}(?:decided|agreed|settled|chosen|chose|opted) | the (?:decision|conclusion) (?:is|was) | ${WE_WILL}${CHOOSE} | let's ${ADVERBS}${CHOOSE}
    we(?:'re| are) ${ADVERBS}(?:going (?:with|for|in for)|sticking|using|keeping|dropping|aiming|targeting|doing (?:a|an|the)) | we ${ADVERBS}(?:don't )?(?:go (?:with|for)|stick|drop|leave out)
    ${THING}(?:'ll| will| won't|(?:'s| is| are) ${ADVERBS}going to) ${ADVERBS}(?:be|have|use|include|come|cost) | (?<=^|^so,? )\w+ (?:will be|is going to be) (?:the|our) | (?<=^|so |just )stick (?:with|to)
    (?:the )?\w+(?: \w+)? (?:is|are) (?:ruled out|out(?=[.,]|$)|approved|accepted|declined|rejected) | (?<=^so |^okay,? so )no (?!one)\w+`,
  requirement: anyOf`
    ${THING}(?:'s got to| has to| have to| must| needs? to| should(?:n't)?| can't| cannot) ${ADVERBS}(?:be|have|use|include|support|show|work|cost|fit|stay|look|keep|carry on|let|run|save|last|handle)
    \w+ (?:ha(?:s|ve)|needs?|got) to be able to
    (?:we|they) ${ADVERBS}(?:need|want|don't need|don't want) (?:an?|the|it|something|to (?:have|include|incorporate|use|keep|make it)) | the requirements? (?:is|are) | we (?:have to|must) ${ADVERBS}(?:have|include|incorporate|use|support)`,
  risk: anyOf`
    I(?:'m| am|'d be) (?:\w+ ){0,2}(?:worried|concerned|afraid(?! you)|nervous) | (?:my|one|the|a) (?:\w+ )?(?:worry|concern|risk|danger) (?:\w+ )?(?:is|would be) | there(?:'s| is) (?:a|the) (?:\w+ )?(?:risk|danger) | (?:we're|I'm) (?:still )?blocked`,
  question: anyOf`
    (?:the|one|another) (?:\w+ )?question is | we ${ADVERBS}(?:don't know|haven't decided|(?:need|have) to (?:decide|figure out|work out))(?: yet)? (?:whether|if|how|what|which|who) | (?:it's|that's) (?:still )?(?:open|unclear)
    (?:do|should|shall) we ${ADVERBS}(?:want|need|have|include|use|go (?:with|for)|keep) | are we ${ADVERBS}going (?:to (?:have|use|include)|with|for)`,
};

const CHINESE: Record<ItemKind, string> = {
  decision: anyOf`(?:我们|咱们?|那就|会议)(?:已经|最终|就)?(?:决定|定了|敲定) | 就这么定 | (?:^|，)那?(?:我们|咱们?)?就(?:按|定|先按|选) | 那就(?:用|选|改|走) | 为准 | 从(?:现在|今天|下[周月个][^，]{0,2})(?:起|开始) | 这[期版]不做`,
  requirement: anyOf`(?:系统|页面|后台|接口|功能|用户|版本)[^，。]{0,8}(?:必须|[得要]能|要支持|需要支持|不能|不得|不允许) | 需求是 | 硬性要求`,
  todo: anyOf`(?:[我你](?:这边)?(?:来|去|负责|回去|回头|会后)|麻烦你|你[^，。]{0,6}之?前)[^，。]{0,10}${TASK_VERB_ZH}[^，。]{0,8}(?:一下|一[份版]|出来|给[我你大]|好|完) | (?:周[一二三四五]|明天|后天|月底)[^，。]{0,4}(?:前|给|完成)`,
  risk: anyOf`我(?:们)?(?:比较|有点|最|就)(?:担心|怕) | (?:有个?|目前的|主要的?)(?:风险|隐患)(?:就?是|，)`,
  question: anyOf`还没有?(?:定|确定|结论) | 还不确定 | 待定 | 没有?定论`,
};

const FORMS = new Map(
  Object.entries(ENGLISH).map(([kind, source]) => [kind, new RegExp(`\\b${source}\\b`, 'i')]),
);
const FORMS_ZH = new Map(Object.entries(CHINESE).map(([kind, source]) => [kind, new RegExp(source)]));

/** A supposition, a guess or something that was only reported. */
const UNSETTLED =
  /\b(?:if|whether|unless|maybe|perhaps|might|when|say|imagine|suppose|or|because|wonder|example|mean that|means)\b[^,]*$|如果|假如|比如|当时|那时|当$|当我们/i;

/** The sentence from where it states an item of this kind outright, or null if it does not. */
export function explicitPart(text: string, kind: ItemKind): string | null {
  const match = (hasHan(text) ? FORMS_ZH : FORMS).get(kind)?.exec(text);
  if (!match || (kind !== 'question' && UNSETTLED.test(text.slice(0, match.index)))) return null;
  return hasHan(text) ? text : text.slice(match.index);
}
