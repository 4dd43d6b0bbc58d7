import type { Intent } from '../../../shared/ask.ts';

/** What a cue adds to the score of each intent. `follow` is "more of the previous question". */
export type Votes = Partial<Record<Intent | 'follow', number>>;

const group = (votes: Votes, phrases: string): { votes: Votes; phrases: string[] } => ({
  votes,
  phrases: phrases.trim().split(/\s*[|\n]\s*/),
});

/** English phrases match in any inflection. Where phrases overlap, only the longest counts. */
export const KEYWORDS = {
  said: group(
    { search: 2 },
    `say | said | mention | bring up | brought up | came up | come up | suggest | propose | recommend
    explain | object | complain | told | quote | remark | comment | respond | opinion | think of
    think about | take on | describe | react | feedback | approve | sign off on | whose idea | words on
    talk of | argue | claim | push back | threw out | read out
    disagree | objection | pushback | according to | verdict
    提到 | 提过 | 提及 | 提起 | 说过 | 讲过 | 聊过 | 谈过 | 讨论过 | 说到 | 聊到 | 谈到 | 提议 | 提出
    建议 | 推荐 | 反对 | 解释 | 吐槽 | 看法 | 怎么说 | 咋说 | 怎么讲 | 怎么看 | 谁说 | 谁提 | 说的 | 提的
    回应 | 评价 | 说法 | 描述 | 反应 | 反馈 | 同意 | 主意 | 意见 | 问过 | 报过 | 怎么回 | 怎么答 | 咋回
    不同意 | 抱怨 | 保证 | 想法`,
  ),
  find: group(
    { search: 2.5 },
    `find | search | look up | look for | locate | dig up | jump to | exact words | exact wording
    verbatim quote | the part where | the bit | what was the name | remind me what | remind me why
    remind me who | recall | grep | pull up | track down | timestamp for | the moment | which meeting
    which call | what meeting | i remember | land on | go with | went with | end up | name of
    exact phrasing | exact sentence | word for word | who was it | looking for | trying to find
    搜 | 搜索 | 查找 | 找一下 | 找找 | 找出 | 找下 | 翻翻 | 定位 | 原话 | 来着 | 那段 | 那句 | 哪次会
    哪个会 | 哪场会 | 我记得 | 查 | 查一下 | 查查 | 搜一下 | 跳到 | 印象 | 记得 | 哪里提 | 叫什么 | 叫啥
    姓什么 | 是谁 | 什么时候 | 啥时候
    一字不差 | 想找 | 那一段 | 想不起 | 谁写 | 谁来写`,
  ),
  why: group(
    { search: 2 },
    'why | how come | reason | rationale | 为什么 | 为啥 | 为何 | 原因 | 理由 | 当时 | 当初',
  ),
  item: group(
    { list_items: 2, update_item: 1.2 },
    `todo | to do list | to dos | task | action item | action point | next steps | deliverable | assignment
    item | commitment | backlog | homework | follow ups | action | open items | deadlines
    待办 | 任务 | 行动项 | 事项 | 代办 | 下一步 | 后续 | 作业`,
  ),
  kind: group(
    { list_items: 2 },
    `decision | risk | requirement | blocker | concern | open question | open issue | red flag | must have
    worry | feature request | decide | blocking | holding up | holding us up | threat | unknown | tbd
    parking lot | asks | decision log | acceptance criteria
    derail | landmine | question mark | wish list | nervous | locked in | signed off
    决定 | 决策 | 决议 | 风险 | 需求 | 隐患 | 卡点 | 阻塞 | 遗留 | 拍板 | 担心 | 顾虑 | 待定 | 待确认
    结论 | 敲定 | 谈妥 | 定了 | 卡住 | 拖后腿 | 不确定 | 雷 | 坑 | 要求
    诉求 | 翻车 | 在愁 | 达成一致`,
  ),
  owed: group(
    { list_items: 2.5 },
    `promise | owe | overdue | outstanding | pending | unresolved | unanswered | unassigned | unfinished
    still open | responsible for | on my plate | on the hook | loose end | commit to | sign up for
    waiting on | waiting for | supposed to | need to do | have to do | left to do | volunteer | assigned to
    go wrong | undecided | up in the air | hanging | chase | slipping | who owns | no owner | no deadline
    needs my attention | on me | my list | said i'd | say i would | still have | left over | behind on
    late on | agreed
    leftover | carried over | stuck | fall through the cracks | roped into | coming due | needs doing | punt
    答应 | 承诺 | 欠 | 逾期 | 过期 | 超期 | 到期 | 未完成 | 没完成 | 没做 | 没解决 | 未解决 | 未决 | 没定
    没结论 | 悬 | 手上 | 手头 | 名下 | 要做 | 要交 | 要干 | 分工 | 认领 | 跟进 | 没搞定 | 还差 | 还剩
    啥活 | 什么活 | 催谁 | 剩下 | 没交 | 没干 | 没关 | 没人 | 漏了什么事 | 已完成 | 挂着 | 拖着 | 快到期
    该干 | 交付 | 派了 | 分给我 | 我的事
    留下的 | 卡着 | 领了 | 安排了 | 没了结 | 闭环 | 搁置 | 没办 | 在等`,
  ),
  list: group(
    { list_items: 1.5 },
    'list | show | everything | 列出 | 列一下 | 列下 | 列个 | 清单 | 哪些 | 有啥 | 有什么 | 所有 | 看看 | 看下',
  ),
  summary: group(
    { summarize: 3 },
    `summarize | summarise | summary | recap | tldr | tl dr | gist | overview | rundown | run down
    takeaway | sum up | sum it up | key points | main points | highlights | nutshell | short version
    cliff notes | boil down | condense | synopsis | upshot | bottom line | brief me | walk me through
    big picture | debrief | lowdown | main themes | main ideas | key ideas | essence | essentials
    headline | outcome | what matters | in short | long and short | refresh me | refresh my memory
    run me through | tell me about | eli5 | one paragraph | sentence version | came out of | main message
    talk me through
    distill | the skinny | broad strokes | high level | long story short | two lines | jog my memory
    总结 | 摘要 | 概括 | 概要 | 概述 | 要点 | 重点 | 大意 | 归纳 | 提炼 | 回顾 | 梳理 | 捋 | 主要内容
    省流 | 太长不看 | 干货 | 小结 | 讲讲 | 说说 | 大概 | 核心 | 关键 | 简要 | 简单说 | 来龙去脉 | 过一遍
    过一下 | 产出 | 一句话 | 几句话 | 两句话 | 三句话 | 出个纪要 | 精华
    概况 | 亮点 | 浓缩 | 大致 | 长话短说 | 复述`,
  ),
  missed: group(
    { summarize: 2.5 },
    `catch me up | catch up | fill me in | up to speed | miss | zone out | space out | step away | step out
    what happened | going on | went on | went down | just joined | wasn't listening | couldn't make
    couldn't attend | skip | lost the thread | paying attention | didn't attend | was out | on mute
    disconnected | dropped off | just got here | running late | had to leave | left early | where are we
    where have we got | need to know | should know | bathroom
    doze | nod off | double booked | joined late | up to date | bail
    错过 | 没听 | 没去 | 没参加 | 没赶上 | 迟到 | 来晚 | 走神 | 开小差 | 掉线 | 补课 | 补补 | 刚进来
    聊到哪 | 说到哪 | 讲到哪 | 到哪了 | 请假 | 翘了 | 缺席 | 没注意 | 断了 | 刚到 | 厕所 | 跟不上 | 进行到
    发生了什么 | 啥情况 | 懒得听 | 不想听 | 没空听 | 录音太长
    打盹 | 睡着 | 进来晚 | 漏了啥 | 中途`,
  ),
  count: group(
    { stats: 2.5 },
    `how many | how much time | how often | how long | number of | count | total | tally | how frequently
    how much of | hours | minutes spent | time spent | time in | the numbers | numbers for
    几场 | 几次 | 几个 | 几条 | 多久 | 多长时间 | 几小时 | 一共 | 总共 | 算算 | 算一下 | 几分钟 | 多长
    钟头 | 小时`,
  ),
  measure: group(
    { stats: 3 },
    `average | stats | statistics | percentage | percent | ratio | trend | chart | graph | plot | breakdown
    busiest | longest | shortest | talk time | speaking time | airtime | talk share | meeting load
    meeting hours | meeting time | completion rate | duration | dominate | hog | quietest | typical
    length of | share of | proportion | per week | per month | per person | heaviest | equal time
    balanced | the talking | visualize
    fraction | leaderboard | histogram | hardly spoke | floor time | busier | overrun
    统计 | 平均 | 占比 | 比例 | 时长 | 趋势 | 频率 | 完成率 | 排名 | 排行 | 分布 | 场次 | 次数 | 数量
    图表 | 最忙 | 最长 | 最短 | 最能说 | 通常 | 百分之 | 均衡 | 发言 | 开会数据 | 会议数据 | 话多 | 吭声
    安静 | 最密 | 最满
    没说话 | 几成 | 话痨 | 超时 | 清闲`,
  ),
  most: group({ stats: 2 }, 'the most | most | least | fewest | too much | 最多 | 最少 | 太多 | 越来越'),
  compare: group(
    { compare: 4 },
    `compare | comparison | versus | vs | differ | difference | different | diff | contrast | side by side
    stack up | delta | in common | what changed | what's changed | has changed | what's new | anything new
    drift | backtrack | overlap | similarities | up against | then and now | weigh
    next to | measure up | square with | unlike | u turn | gap between | change their tune
    对比 | 相比 | 对照 | 区别 | 差别 | 差异 | 不同 | 不一样 | 异同 | 变化 | 出入 | 差在 | 比一比 | 比一下
    比比 | 共同点 | 比较一下 | 比较下 | 对一下 | 比起 | 比呢 | 偏离 | 冲突 | 重合 | 相同点 | 有何不同
    变动 | 改口 | 改主意
    放一起 | 放一块 | 摆一起 | 变卦 | 翻案 | 吻合 | 反悔`,
  ),
  shift: group(
    { compare: 2.5 },
    `evolve | shift | consistent | contradict | same as | still the same | change their mind
    change his mind | change her mind | since last | since the | than last | last time | between | line up
    both | the two | those two | same thing | the same | still what | original | earlier one
    soften | story change
    转变 | 演变 | 变了 | 变没变 | 变过 | 一致 | 一样 | 矛盾 | 前后 | 对得上 | 推翻 | 两次 | 两场 | 两家
    两版 | 新旧 | 一回事 | 还是上次 | 口径 | 有没有调整 | 有没有变 | 被改 | 上回说 | 最初`,
  ),
  report: group(
    { report: 4 },
    `weekly report | monthly report | quarterly report | status report | progress report | daily report
    annual report | status update | weekly update | monthly update | progress update | weekly summary
    monthly summary | weekly digest | weekly recap | monthly recap | weekly status | in review | my weekly
    roundup | round up | roll up | rollup | week's report | annual summary | daily update | work summary
    self review | exec update | activity report | sprint report
    周报 | 月报 | 日报 | 季报 | 年报 | 双周报 | 工作总结 | 工作小结 | 工作汇报 | 年终总结 | 年度总结
    月度总结 | 季度总结 | 周总结 | 述职 | 简报 | 自评 | 半年总结 | 本周总结 | 双周 | 月结`,
  ),
  reporting: group(
    { report: 2 },
    'report | accomplish | progress | write up | writeup | digest | 汇报 | 报告 | 汇总 | 进展 | 盘点 | 月度 | 成果',
  ),
  boss: group(
    { report: 1 },
    'boss | manager | leadership | stakeholder | my lead | 领导 | 老板 | 上级 | 主管',
  ),
  write: group(
    { draft: 2, report: 1 },
    `write | draft | compose | prepare | put together | whip up | generate | create | produce | turn into
    word it | phrase | outline | rough out | word this | wording for | break the news
    shoot | fire off | get back to | flesh out | sketch | tactful
    写 | 起草 | 草拟 | 拟 | 撰写 | 生成 | 整理成 | 出一份 | 出个 | 来一份 | 整一份 | 整个 | 措辞 | 初稿
    草稿 | 开口 | 回绝 | 婉拒 | 委婉 | 客气地 | 编一条 | 搭个
    组织语言 | 组织下语言 | 扩写`,
  ),
  document: group(
    { draft: 3 },
    `email | e mail | mail | letter | message | msg | prd | spec | agenda | ticket | jira | user story
    bug report | memo | announcement | proposal | invite | reminder | thank you note | a note | postmortem
    post mortem | blog post | release notes | talking points | design doc | requirements doc
    requirements document | slack | reply | handover | press release | one pager | job description
    test plan | incident report | faq | rfc | charter | statement of work | scorecard | epic | apology
    file a bug | github issue | linear issue | quick note | nudge | project brief | decision record
    follow up email | cover letter | jd
    邮件 | 封信 | 一封 | 回信 | 回个信 | 感谢信 | 拒信 | 消息 | 微信 | 议程 | 工单 | 需求文档 | 用户故事
    备忘 | 公告 | 通知 | 文案 | 话术 | 提纲 | 大纲 | 发言稿 | 邀请 | 提案 | 方案书 | 说明书 | 段话 | 发群里
    议题 | 事故报告 | 故障报告 | 新闻稿 | 协议 | 函 | 一页纸 | 文档 | 提个 bug | 提个 issue | 建个单 | 回复
    道歉 | 群里 | 评估表`,
  ),
  finish: group(
    { update_item: 2.5 },
    `mark | tick | check off | cross off | cross out | close | done | finish | complete | resolve | reopen
    untick | wrapped up | got fixed | take it off
    sorted | taken care of | knock off | check the box | strike | went away | gone away
    标记 | 标为 | 标成 | 勾 | 划掉 | 做完 | 完成 | 搞定 | 弄好 | 弄完 | 办完 | 关闭 | 重新打开 | 已解决
    完事 | 修好 | 解除 | 标一下 | 结了 | 销掉
    办妥 | 妥了 | 作废 | 打上勾`,
  ),
  amend: group(
    { update_item: 2.5 },
    `assign | reassign | hand over | take over | push | postpone | move | bump | extend | reschedule | delay
    rename | delete | remove | scrap | drop | cancel | get rid of | change the | set the | owner | due date
    undo | priority | unassign | reword | edit | snooze | kill | bring forward | now due | goes to
    add a todo | add a task | add an action item | new task | remind me to | take me off
    forget about | belong to | swap | slide the
    转给 | 交给 | 分给 | 派给 | 指派 | 改派 | 负责人 | 改到 | 改成 | 改为 | 换成 | 推到 | 推迟 | 延到
    延后 | 顺延 | 挪到 | 提前到 | 设为 | 删 | 去掉 | 取消 | 撤销 | 撤回 | 截止 | 优先级 | 加个待办 | 加一条
    新增 | 往后延 | 往后推 | 宽限 | 延期到 | 归 | 我来接 | 我来做 | 提醒我 | 拿掉 | 改一下 | 改回
    移交 | 对调`,
  ),
  export: group(
    { export: 3.5 },
    `export | download | save | copy | clipboard | print | printable | back up | dump | convert | offline
    archive | hard copy | paste | to disk | keep a copy
    导出 | 导成 | 导到 | 导一 | 下载 | 保存 | 存成 | 存为 | 存到 | 存一份 | 另存 | 存档 | 复制 | 拷贝
    剪贴板 | 打印 | 备份 | 打包 | 本地 | 归档 | 留个底 | 留底 | 副本 | 纸质 | 同步到 | 发我一份 | 导入到
    粘贴 | 贴到`,
  ),
  file: group(
    { export: 3 },
    `pdf | docx | word doc | word document | word file | in word | to word | as word | markdown | md | csv
    excel | xlsx | spreadsheet | json | html | srt | vtt | txt | subtitle | caption | a file | text file
    obsidian | mp3 | attachment | notion | confluence | the audio | raw text
    字幕 | 文件 | 格式 | 附件 | 逐字稿 | 文字稿 | 音频 | 网页 | 表格`,
  ),
  minutes: group(
    { export: 0.7, summarize: 0.7 },
    'transcript | notes | the minutes | 纪要 | 笔记 | 全文 | 转写稿',
  ),
  record: group(
    { record: 3 },
    `record | off the record | on the record | transcribe | take notes | capture | mic | microphone | mute
    unmute | start listening | stop listening | listen in | take minutes | on tape | recorder | between us
    confidential | write this down | out of the transcript | end meeting | end the meeting
    录音 | 录制 | 开录 | 别录 | 录一下 | 录上 | 录下 | 在录 | 继续录 | 不录 | 不要录 | 录起来 | 停录
    麦克风 | 静音 | 别记 | 别听 | 听着 | 转写 | 做记录 | 做下记录 | 开始记 | 不要记 | 不用录 | 录吧 | 录着
    录完 | 录个音 | 保密 | 麦 | 收工`,
  ),
  control: group(
    { record: 2 },
    'start | begin | stop | pause | resume | unpause | continue | 开始 | 停 | 暂停 | 停止 | 结束 | 继续 | 恢复 | 接着 | 散会',
  ),
  meeting: group(
    { unclear: -1.5 },
    `meeting | call | sync | standup | stand up | review | retro | session | kickoff | interview | workshop | demo
    one on one | 1 1 | 1on1 | all hands | check in | planning | 会议 | 开会 | 的会 | 会上 | 场会 | 个会 | 次会 | 周会 | 例会 | 站会
    早会 | 晨会 | 评审 | 复盘 | 访谈 | 面试 | 那场 | 这场`,
  ),
  restyle: group(
    { follow: 3 },
    `shorter | longer | briefer | more detail | formal | casual | friendlier | warmer | tone | polite
    bullet | rewrite | instead | too long | in english | in chinese | expand | elaborate | try again
    punchier | simpler | go deeper | tell me more | more context | stiff | softer | harsh | apologetic
    sign it | sign off with | greeting | subject line | cc | paragraph | translate it
    短一点 | 短点 | 简短 | 精简 | 详细 | 展开 | 正式 | 语气 | 口气 | 客气 | 重写 | 用英文 | 用中文 | 啰嗦
    口语 | 落款 | 署名 | 称呼 | 抄送 | 收件人 | 开头 | 结尾 | 标题 | 官方 | 生硬 | 压缩 | 侧重 | 翻成
    说人话 | 上下文`,
  ),
  narrow: group(
    { follow: 2.5 },
    `only | just the | what about | how about | same for | exclude | include | without | sort by | group by
    leave out | filter | hide | group them | which of those | the ones | anything else | as well | take out
    i meant | the other meeting | focus on
    只看 | 只要 | 只算 | 只写 | 只说 | 只留 | 不算 | 排除 | 加上 | 带上 | 也要 | 也来 | 也算 | 还有吗
    还有呢 | 筛 | 分组 | 其中 | 还有别的 | 也一样 | 也是 | 补一段 | 补上 | 加进去 | 我说的是`,
  ),
  chat: group(
    { unclear: 3 },
    `hello | hi | hey | thanks | thank you | never mind | nevermind | whatever | weather | joke | poem
    song | music | recipe | restaurant | near me | flight | taxi | alarm | movie | the thing | you know
    lunch | dinner | stock price | capital of | president | football | breakfast | hotel | spotify | lights
    python | your name | who are you | snow | rain | cook | birthday | news
    你好 | 在吗 | 谢谢 | 算了 | 随便 | 天气 | 笑话 | 首诗 | 首歌 | 外卖 | 机票 | 打车 | 闹钟 | 电影
    吃什么 | 吃啥 | 附近 | 股票 | 哈哈 | 新闻 | 股价 | 首都 | 总统 | 下雨 | 下雪 | 早饭 | 晚饭 | 午饭
    好吃 | 减肥 | 音乐 | 你是谁 | 你叫`,
  ),
};

export type Keyword = keyof typeof KEYWORDS;
