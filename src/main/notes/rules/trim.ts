import { anyOf, clausesOf, hasHan, joinText } from '../text/patterns.ts';

const OPENER = anyOf`
  okay | ok | so | and | but | well | right(?=,| so| then) | yeah | yes | yep | oh | now | also | then | anyway | alright | all right | actually | basically | honestly
  look(?=,) | listen(?=,) | sorry | no(?=,) | fine(?=,) | good(?=,) | great(?=,| and) | sure(?=,) | like(?=,) | i mean | you know | i think(?: that)? | i guess | i suppose | because | plus | obviously
  in that case | by the way | to be (?:fair|honest|clear) | being honest | for the record | just to (?:be clear|confirm|recap) | one (?:more|last|other) thing(?: is)? | (?:hang|hold) on | wait(?=,)
  the (?:other |only )?thing is | from my (?:side|end) | the big one is | speaking of [^,]+(?=,) | (?:first|second|third)(?:ly)?(?=,) | finally | lastly | next(?=,) | agreed(?=,) | seriously(?: though)? | before i forget | (?:we(?:'ve| have)? (?:decided|agreed)|it's decided|i have (?:one|a|another) (?:concern|worry|question))(?=[,:.]) | the (?:thing|bit|part) that \w+ (?:\w+ )?me is(?= that) | my (?:main |only )?(?:concern|worry) is that | while we're (?:here|at it|on it) | as long as
  i'll be honest | can i (?:just )?(?:bring up|raise|mention|flag)(?= the) | go on(?=,) | (?:one|another) risk(?=[,:]) | ugh | good (?:catch|point)(?=[,.])`;

const ASIDE = anyOf`
  you know | i mean | like | sort of | kind of | i think | i guess | i suppose | basically | actually | obviously | honestly | to be honest | say | okay | right | yeah | then | though | please | sure
  or something(?: like that)? | or whatever | and stuff | isn't it | don't we | would you | will you | could you | if that's (?:okay|ok|all right|alright) | if you (?:can|could|don't mind) | i promise | no problem | thanks | anyway | as well | so | and | but | well | because
  (?:that|this|it) (?:worries|bothers|scares) me | that's (?:settled|decided|final|that)(?: then)? | final answer | no wait | wait | sorry | next (?:story|item|ticket|one) | good (?:catch|point) | mind | for me | don't argue | hold me to it`;

const OPENER_ZH = anyOf`
  那个(?=，) | 那么 | 那就 | 那(?![个些种边儿里天批条份几台家两三块张位次篇俩]) | 所以说? | 然后 | 先说(?=[A-Za-z]) | 还有(?:就是|个事儿?|个问题|个情况|一[个点件]事?儿?)? | 另外 | 不过 | 但是 | 可是 | 而且 | 其实 | 反正 | 就是(?:有个事儿?|说)? | 对了 | 哎 | 哦 | 啊 | 嗯 | 诶 | 要不(?!要|然) | 我觉得 | 我看(?![看一下])`;

const ASIDE_ZH = anyOf`
  [好行对成得是嗯哦啊哎哈嘶呃]+[的吧了啊嘞呀]? | 可以 | 没问题 | 没错 | 收到 | 明白 | 别+ | 这样[吧啊]? | 这么着 | 那个 | 这个 | 往下 | 说正[经事]的? | 听你的 | 等一?下 | 等会儿? | 不好意思 | 对吧 | 是吧
  (?:这个)?我(?:再|先)?(?:插|补|提|说|问|补充|强调)[一个两几]?[句个嘴点下]?(?:别的|事儿?|问题|要求|需求)?[啊哈吧]? | 我刚一直在想 | 说实话 | 说白了 | 就这么定了? | 我也这么想 | 还说[啥什么]+ | 别的都还行 | 坏了 | 哦?不对 | 定了 | 最后一[个件点]事?儿? | 有?个事儿?
  (?:行|好|可以|来得及|没问题)[不吗吧] | 怎么样 | 要多久 | (?:辛苦了?)+ | 谢谢
  (?:有个事儿?)?我心里[不没](?:踏实|底) | 我刚才?说的不[行算] | 核心就一[个条点] | 我提一条 | 放心 | 唉 | 贵就贵 | 我的活儿? | 我就要一样 | 有一点我得提醒 | 我还?想问一?下`;

const OPENERS = new RegExp(`^(?:${OPENER}(?![\\w'-])[,:.]? ?)+`, 'i');
const ASIDES = new RegExp(`^(?:(?:${ASIDE} ?)+|${ASIDE_ZH})[,.?!;，。？！；]*$`, 'i');
const OPENERS_ZH = new RegExp(`^(?:${OPENER_ZH}，?)+`);

const WRITTEN_ZH: [RegExp, string][] = [
  [/[啊呀呗嘛哈啦吧呢哦]+(?=[，。！？]|$)/g, ''],
  [/咱们?/g, '我们'],
  [/啥/g, '什么'],
  [/咋/g, '怎么'],
  [/(?<=[事活点会])儿/g, ''],
  [/得能/g, '要能'],
];

/** The sentence without the words that only keep a conversation going. */
export function trimmed(text: string): string {
  const isTag =
    /, (?:okay|right|yeah|isn't it)\?$|^can i (?:just )?(?:bring up|raise|mention|flag) the/i.test(text);
  const end = /[?？]$/.test(text) && !isTag ? '?' : '';
  const clauses = clausesOf(text).filter(
    (clause) => !ASIDES.test(clause) && !ASIDES.test(clause.replace(OPENERS_ZH, '')),
  );
  const body = joinText(clauses)
    .replace(OPENERS, '')
    .replace(OPENERS_ZH, '')
    .replaceAll(
      /\b(?<!(?:do|did|if|what|the|a|this|that|some|any|same|as) )(?:you know|i mean|sort of|kind of|basically|actually|obviously|literally),? /gi,
      '',
    );
  const written = WRITTEN_ZH.reduce(
    (result, [spoken, replacement]) => result.replaceAll(spoken, replacement),
    body,
  );
  const bare = written.replace(
    /(?: (?:(?<!(?:by|before|until|till) )then|as well|i think|i guess|or something|and|but|so))*[\s,.?!;:，。？！；—…-]*$/i,
    '',
  );
  return bare && end ? bare + (hasHan(bare) ? '？' : end) : bare;
}
