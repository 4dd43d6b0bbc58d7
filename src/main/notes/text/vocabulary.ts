import { anyOf, wordSet } from './patterns.ts';

/** Words that say nothing about the subject. */
export const FUNCTION_WORDS = wordSet(`
  a an the this that these those some any each every all both either neither no none other others another such same own
  i me my mine myself we us our ours ourselves you your yours yourself he him his she her hers it its itself they them their
  theirs themselves one ones who whom whose what which when where why how whether whatever whoever whenever however
  someone somebody something somewhere anyone anybody anything anywhere everyone everybody everything nobody nothing
  am is are was were be been being do does did done doing have has had having will would shall should can could may might
  must need needs needed want wants wanted got get gets getting go goes going gone went let lets make makes making made
  and or but so because cause if then than as though although while until unless since otherwise also too either plus
  of to in on at by for with without from into onto about over under up down out off through around round between before after
  during against across along within per via like not never ever always just only even still already yet again now here there
  very really quite pretty rather actually basically probably maybe perhaps possibly definitely obviously honestly exactly
  absolutely certainly anyway instead else more most less least much many lot lots bit little few couple enough kind sort
  yeah yes yep yup nope okay ok kay right well oh ah ha hey hi hello sure fine good great nice cool lovely perfect alright
  please thanks thank sorry think thought know knew mean means guess suppose say says said saying tell told see seen saw
  thing things stuff way ways time times point able take takes taking put come comes came give keep try trying look looks
  looking seems seem sounds feel back away first last next whole today tomorrow yesterday week month morning afternoon
  monday tuesday wednesday thursday friday saturday sunday guys folks people wow hmm ugh huh bye whoa

  我 你 他 她 它 您 咱 我们 你们 他们 她们 它们 咱们 大家 自己 人家 别人 有人 谁 这 那 哪 啥 咋 这个 那个 哪个 这些 那些 这样 那样 这么
  那么 这种 那种 这边 那边 这儿 那儿 这里 那里 哪里 哪儿 这块 那块 什么 怎么 怎么样 怎样 为什么 多少 多久 如何 的 地 得 了 着 过 吧 吗 呢
  啊 呀 哈 嘛 呗 啦 哦 嗯 哎 呃 唉 嘿 是 有 在 没 不 别 就 都 也 还 又 再 才 很 太 挺 更 最 真 把 被 给 让 叫 跟 和 与 或 对 从 到 向 往 为 比
  要 会 能 想 说 看 去 来 做 弄 搞 个 些 点 儿 们 一 上 下 里 中 先 行 好 事 那就 就是 还是 但是 可是 不过 而且 所以 因为 如果 要是 然后 或者
  以及 虽然 只是 只有 只要 不是 没有 还有 是不是 有没有 能不能 可以 可能 应该 需要 必须 不能 不会 不要 不用 已经 现在 刚才 以后 之后 之前 以前
  目前 今天 明天 后天 昨天 时候 一下 一个 一些 一点 一直 一样 一定 一起 一种 有点 有些 其实 确实 真的 反正 大概 肯定 当然 比较 非常 特别 觉得
  知道 感觉 认为 东西 事情 事儿 的话 来说 起来 出来 下来 回来 过来 好的 好吧 行吧 对了 哈哈 谢谢 另外 包括 比如 比如说 对于 关于 通过 这是 那是
  我的 你的 他的 我是 我也 我就 我想 我要 我在 我来 你是 也是 都是 的是 是在 就在 就要 也就是 很多 所有 每个 其他 别的 里面 上面 下面 方面
  周一 周二 周三 周四 周五 周六 周日 下周 这周 本周 上周 月底 下午 上午 晚上 这次 下次 上次 这件 那天 有的 也有 不太 不了 到了 到底 的人
`);

/** Base forms of the verbs that tasks start with. */
export const TASK_VERBS = wordSet(`
  add adjust analyse analyze announce answer apply approve archive arrange ask assemble assess audit back benchmark book
  brief build buy calculate call cancel change chase check circulate clean clear close collect compare compile complete
  configure confirm contact convert coordinate correct cost count cover create cut debug define delete deliver deploy
  design develop dig disable distribute do document draft draw edit email enable escalate estimate evaluate examine export
  figure file fill finalise finalize find finish fix flag follow forward gather get handle hire identify implement import
  inform inspect install interview investigate invite invoice label list load log look mail make map measure meet merge
  message migrate mock monitor move negotiate notify open order organise organize own patch pay phone photograph pick ping
  plan post prepare present price print produce profile proofread prototype publish pull push put raise reach rebuild record
  redesign redo refactor register release remind remove rename renew reorder repaint repair replace reply report reproduce
  request rerun reschedule research reserve reset resolve restore review revise revoke rework rewrite ring roll rotate run
  scan schedule scope send service set share ship sign sketch sort speak submit summarise summarize survey swap switch sync
  take talk tell test think tidy track train translate triage turn update upgrade upload validate verify visit watch come work write
`);

/** Most requests in a call are for here and now: the next slide, the pen. These are for afterwards. */
export const DESK_VERB = anyOf`
  send | e-?mail | update | review | follow up | write up | type up | prepare | schedule | draft | book | order | fix | contact | file | set up | complete | fill
  submit | negotiate | speak to | find out | look into | come up with | post | publish | reach out | take a look | circulate | chase | investigate`;

/** Everyday words that make a poor heading, however often they are said. */
export const EVERYDAY_WORDS = wordSet(`
  use used using uses find found start started stop end seem happen happens happened talk talking talked discuss discussed
  agree agreed decide decided hear heard ask asked mention mentioned understand wonder remember forget forgot hope believe
  like likes liked love leave left wait bring brought show shows hold become run runs running works working worked gave given
  took taken comes coming called call read wrote sent tried kept lose lost turn set move moving add added includes include
  big small large high low long short old new bad better best worse easy easier hard harder simple important interesting
  different similar possible real actual certain clear main general basic specific particular current previous early late
  later earlier soon ago almost often usually sometimes together ahead far close full half least true wrong ready happy able
  two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty hundred thousand million
  second third idea ideas question questions problem problems issue issues example reason fact case part side place moment
  minute minutes hour hours day days weeks months year years night meeting meetings agenda item
  person man woman guy team everyone number numbers type kinds sense mind course terms top bottom rest bunch piece word words
  list pile ish fell quarter bulk expires dozen plenty bottom
  vast majority near smaller bigger minus extra view name priority
  根据 属于 考虑 正如 高兴 已经有 后来 几年 年前 左右 终于 当成 大量 必然 方便 更加 招呼 各种 满意 坚持 强调 审视 成功 优秀 力量 层次 现场 里边 印象 具体 找到 适合 月份 担心 意愿 现象
  决定 交给 负责 认领 包在 至少 最多 最少 只能 只够 改成 改到 推到 来得及 心里 有意思 到底 进来 上来 下去 出去 进去 放到 进入 正式 参与 持续 变短 每天 当天 各式各样 有些 某种 意义 市面上 放心
  okay awesome amazing wonderful excellent comment comments chat discussion topic thoughts note notes stage step steps percent
  问题 情况 工作 进行 开始 时间 今年 去年 明年 未来 过去 最后 首先 其次 第一 第二 第三 两个 三个 几个 一次 一天 一年 老师 嘉宾 各位 感谢 分享
  介绍 讨论 话题 观点 看到 看看 看一下 听到 说到 提到 讲到 想到 做到 得到 希望 相信 了解 理解 发现 出现 成为 变成 作为 选择 重要 简单 主要
  基本 基本上 实际 实际上 本身 整个 整体 很好 很大 更多 更好 不同 不一样 这么多 越来越 过程 角度 方式 方法 部分 地方 时代 意思 原因 结果 东西
  个人 朋友 公司 不错 容易 直接 继续 开会 会议 正好 刚刚 当时 最近 之间 当中 之类 等等 甚至 尤其 无论 不管 除了 为了 由于 于是 并且 其中 那时
  能够 愿意 喜欢 告诉 回答 解决 提供 带来 存在 真正 完全 相对 一般 一块 一边 一方面 所谓 到时候 说的 做的 好像 似乎 或许 也许 差不多 来讲 而言
  怎么办 不行 不好 不到 没事 没问题 明白 清楚 记得 回头 先说 有个 那条 这条 这批 那批 这版 小时 分钟 两天 三天 上回 下回 这回 一半 以上 以下
`);
