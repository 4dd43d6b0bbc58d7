import { anyOf } from '../../notes/text/patterns.ts';
import { CHOICES } from './choices.ts';
import type { Votes } from './keywords.ts';

const pattern = (votes: Votes, source: string): { votes: Votes; shape: RegExp } => ({
  votes,
  shape: new RegExp(source, 'u'),
});

const SPAN = anyOf`week | month | quarter | year | sprint | fortnight | q[1-4] | [这本上一两]个?(?:周|星期|礼拜|月|季度) | 半年 | 今年`;
const MEETINGS = anyOf`meetings? | calls? | syncs? | stand-?ups? | interviews? | ones?\b | 1:1s? | retros? | sessions?`;
const REPORTED = anyOf`say | said | says | mention\w* | think | thought | quot\w+ | ask\w* | suggest\w* | tell | told | want`;

/** Shapes of whole sentences, which say more than their words do. They read corrected, lower-case text. */
export const PATTERNS = {
  whoSaid: pattern(
    { search: 3 },
    anyOf`
      \b(?:what|when|where|why|how \w+|how) (?:\w+ )?(?:did|does|do|was|has) (?!i (?:say i|promise)).{1,30}\b${REPORTED}\b
      \bwho (?:\w+ )?(?:said|mentioned|brought|suggested|proposed|asked|raised|came up|wanted|was it|objected|pushed)
      \b(?:did|has|have|didn't) (?:any|some)(?:one|body) | \b(?:did|have) we (?:ever )?(?:talk|discuss)\w* | \bever (?:come|came|been)
      \b(?:where|when) (?:did )?(?:we|they) (?:first |last )?(?:talk|discuss)
      (?:谁|有人|有没有人).{0,8}(?:说|提|讲|问)(?![得话]|的?最)`,
  ),
  asksFact: pattern(
    { search: 1.5 },
    anyOf`
      ^(?:when|where|why) (?:is|are|was|were|do|does|did|will|can)\b | ^who(?:'s| is| will| was)? (?:going to )?\w+ing the\b
      ^what happens (?:if|when|to)\b | ^(?:has|have|will|is|are) (?:the|there|our)\b | \b(?:updates?|news|status|latest) (?:on|of|with)\b
      谁来?(?:写|做|负责|去|跟|改|出) | (?:了|过)(?:吗|没有?)\W*$ | 在哪 | 怎么样了 | 好没有?\W*$ | [有出]了?(?:什么|啥)(?:问题|毛病)\W*$`,
  ),
  listsMeetings: pattern(
    { search: 4, list_items: -2, compare: -3 },
    `${CHOICES.listing.meetings.source}|${CHOICES.listing.attendees.source}`,
  ),
  someoneSaid: pattern(
    { search: 2.5, summarize: -1 },
    anyOf`(?:[小老阿]\p{sc=Han}|\p{sc=Han}[总姐哥工]|[他她](?!们))(?:刚才|具体|当时|都)?(?:说|讲|提|怎么)(?![得话]|了[多几]) | \b(?:was|anything) said (?:about|regarding|on)\b`,
  ),
  whatAbout: pattern(
    { summarize: 2.5 },
    anyOf`
      \bwhat (?:was|is|were) .+ about\W*$ | \bhow(?:'d| did) .+ go\b | \bwhat (?:did|do|are|were|have) (?:we|they) (?:talk\w* about|discuss\w*|cover\w*)
      \bwhat (?:was|got|has been|'s been) (?:discussed|covered) | \bwhere are we\b
      (?:[会场]|评审|复盘|访谈|刚才|现在|他们|都|主要|在).{0,5}(?<!关于.*)(?:讲|聊|说|谈|讨论)[了的]?[些点]?(?:啥|什么|哪些) | (?:聊|开|谈)得(?:怎么样|如何|咋样)`,
  ),
  countsMeetings: pattern(
    { stats: 2.5, search: -1 },
    anyOf`
      \bhow (?:many|much|long|often)\b.*\b(?:${MEETINGS}|meet|met|tasks|todos|items|decisions|risks|talk|speak|spend)\b
      \b(?:talk|spoke|speak)\w* (?:the )?(?:most|least|more|less) | \b(?:more|fewer|less) (?:time in )?${MEETINGS}
      (?:开|录|见|花|用|占)了?(?:多少|几|多久|多长) | (?:多少|几)[个场次条]?(?:会|小时|待办|任务) | (?:说话|发言|说得|讲得|话).{0,3}[多少久] | 会.{0,8}[多少](?:吗|了|还是)`,
  ),
  against: pattern(
    { compare: 3 },
    anyOf`[跟和与同较].{1,14}比 | 跟.{1,10}的比 | 比(?:上|之前|以前|第一|年初|去年) | [跟和与].{1,14}(?:一样|一致|差|不同) | \b(?:chang|mov|shift|slipp)\w* .*\b(?:since|between|from the)\b`,
  ),
  span: pattern({ report: 0.5, stats: 0.5 }, anyOf`${SPAN}(?![一二三四五六日天会])`),
  writeTo: pattern(
    { draft: 2.5 },
    anyOf`
      ^(?:please |can you |could you )?(?:email|message|tell|thank|text|ping|reply|let \w+ know)\b(?! me) | \bhelp me (?:tell|say|word|phrase|write)
      给.{1,10}(?:写|发|回|拟) | (?:写|发|拟).{0,8}给(?!我) | (?:根据|按|基于|照).{1,14}(?:写|出|拟|整|做|生成)`,
  ),
  statesDone: pattern(
    { update_item: 2.5 },
    anyOf`
      ^(?!what|which|who|is |are |how|show|list).*(?:\bis|'s|\bare|\bas) (?:now |all )?(?:done|finished|complete|resolved|sorted|closed)
      ^i(?:'ve| have| just| already)* (?:finished|did|sent|completed) | (?:\p{sc=Han}完|完成|搞定|弄好|办好|解决|交|发)[了啦](?![哪什啥多几吗没])`,
  ),
  movesItem: pattern(
    { update_item: 2.5 },
    anyOf`
      ^(?:please |can you |could you )?(?:move|push|give|hand|change|set|switch|shift|bump|transfer|pass|swap)\b(?! me).+\b(?:to|back|until)\b
      把.{1,20}(?:改|换|推|挪|延|删|标|关|转给|交给|分给) | (?:改|推|挪|延|调|放)[到至].{0,4}(?:周|星期|号|天|月) | (?:让|由|归).{1,6}(?:负责|来做|来跟|接手)`,
  ),
  goesOn: pattern(
    { follow: 3 },
    anyOf`^(?:and|but|also|now|no,|actually|ok and|make it|same)\b | 呢\W*$ | ^(?:那|再|换|只|按|也)`,
  ),
  trailsOff: pattern(
    { unclear: 3 },
    anyOf`\b(?:the|a|to|you|my|um+|uh+|like)\W*$ | ^[^\p{L}\p{N}]*$ | ^(?:帮我|给我|你|请|麻烦)?(?:把)?[弄搞看整处理一下个那这东西吧呗啊 ]+$`,
  ),
  question: pattern(
    { update_item: -1.5, draft: -1, export: -1, record: -1, report: -1 },
    anyOf`^(?:what|who|when|where|why|which|how|did|is|are|was|were|has|have|any)(?:'?s|thing)?\b | 什么|啥|哪|谁|多少|几[个场次条]|怎么|有没有|是不是`,
  ),
};
