import type { Span } from './longest-match.ts';

/** The slots that take one of a few values, and the words for each. The first value that fits wins. */
export const CHOICES = {
  meeting: {
    next: /\b(?:one|meeting) (?:right )?after\b|后一场|后面那场/,
    previous: /\b(?:one|meeting) before\b|\bprevious\b|\blast time\b|前一[场次]|再往前|上上次/,
    first: /\b(?<!est )(?:first|earliest|earlier mention|original)\b(?! one)|第一[次场回]|最早|最初|一开始/,
    this: /\b(?:this|current) (?:\w+ )?(?:meeting|call|sync|session|review|one)\b|\bso far\b|\bright now\b|\bjust\b|\bmiss\b|这[场次个]会|这场|本次|目前|现在|刚/,
    last: /\b(?:last|latest|most recent)\b(?! (?:\w+ )?(?:day|week|month|quarter|year|night|\w+day)s?\b)|上一?[次场回]|最近一[次场]|上个会/,
    that: /\bthat (?:meeting|call|one|session)\b|那[场次个]会/,
  },
  kind: {
    todo: /to.?dos?\b|task|action|promis|\bowe|assign|\bdue\b|overdue|deadline|commit|plate|hook|next steps|follow.?ups?\b(?! e?-?mail)|(?:need|have|supposed) to|working on|responsible|[待代]办|任务|行动|答应|承诺|欠|到期|逾期|负责|[啥么的]活|手[上头]|要[做交干]|没做|分工/,
    decision: /decision|decide|agreed|calls we made|决[定策议]|拍板|结论(?<!没有?结论)|定了|定下/,
    risk: /risk|blocker|blocking|concern|worr|red flag|go wrong|blow up|风险|隐患|卡[点住]|阻塞|担心|顾虑|雷|坑/,
    requirement: /requirement|must.?have|feature|ask(?:ed)? for|criteria|需求|要求|功能/,
    question: /question|unanswered|unresolved(?! risk)|undecided|未决|问题|疑问|悬|待定|待确认/,
  },
  status: {
    overdue: /overdue|\blate\b|behind|past due|slipping|逾期|过期|超期|延期|拖着/,
    unassigned: /unassigned|unowned|no owner|without an owner|nobody|没人|无人|没有?负责人/,
    any: /includ\w+ (?:the )?(?:done|finished|completed)|完的也|包括已完成/,
    open: /\b(?:open|outstanding|pending|unfinished|left|still|not (?:yet )?(?:done|finished)|get done)\b|[未没]有?(?:完成|做|解决|搞定)|还[剩差有]/,
    done: /\b(?:done|finished|completed|closed|did (?:\w+ ){1,2}(?:finish|complete|close))\b|已?完成(?!率)|做完|搞定/,
  },
  measure: {
    items:
      /\b(?:to.?dos?|tasks?|items?|decisions?|risks?|requirements?|questions|completion)\b|待办|任务|决[定策]|风险|需求|完成率/,
    people: /\bwho do i meet|\bmeet with (?:the )?most|how many people|attend\w*|[跟和]谁|[几少]个?人参/,
    talk: /\b(?:talk\w*|sp[eo]ak\w*|spoke|airtime|dominat\w+|hog\w*|quiet\w*|says)\b|发言|说话|[说讲]得|[说讲]了(?:多|几)|能说|话最?[多少]|说太多|吭声/,
    weekday: /\b(?:which|what|busiest) (?:week)?day|哪天|[周期]几/,
    longest: /longest|最长|最久/,
    shortest: /shortest|最短/,
    average: /average|usually|typical\w*|平均|一般/,
    monthly: /\b(?:by|per|each|which) month|每个?月|[按分]月份?|哪个月/,
    hours: /hours?|\btime\b|how long|duration|minutes|小时|时[间长]|多久|分钟/,
    count:
      /how many|how often|number|count|more|fewer|stats|statistics|chart|graph|trend|load|week|几|多|少|统计|数|图|趋势|频率/,
  },
  wanted: {
    reason: /\bwhy\b|how come|\bcause[ds]?\b|\breason|为什么|为啥|为何|原因|理由|怎么回事/,
    amount:
      /\bhow (?:many|much|long|big|large|often|old|far|fast)\b|多少|多[久大长远快]|几(?![号点月])[天个次台条位]?|^(?=what.*\b(?:price|cost|fee|budget|limit|size|rate|number|total)\b)/,
    time: /^(?:and |so )?when\b|\b(?:what|which) (?:day|time|date)\b|\bby when\b|什么时[候间]|啥时候|哪一?天|几[号点月]|[周期]几/,
    mention:
      /^(?=.*(?:\b(?:who|any(?:one|body)|ever) (?:\w+ )?(?:mention|brought|bring|raised)|\bwhich (?:meeting|call)|(?:谁|有人)\S{0,2}提|哪[次场个]会))/,
  },
  listing: {
    attendees:
      /\bwho (?:all |else )?(?:(?:was|were|is|'s) (?:there|present|(?:at|in|on) (?=it\W*$|.*(?:meeting|call|sync|review|retro|standup)))|(?:attended|joined|came|took part)(?! .*\b(?:most|up)\b| up))|\b(?:attendees|participants)\W*$|(?:谁|哪些人)(?:参加|参会|出席|在场|来了)(?!.*最)|参会人员?/,
    meetings:
      /^(?:what|which|list|show(?: me)?)(?: all| of)?(?: my| the| our)?(?: recent| (?:\w+ )?\w+'s)? (?:meetings|calls)\b(?! (?:mention|talk|discuss))|\bwhen (?:did|was) (?:i|we|my|our|the) last (?:meet\w*|see|call)|(?:哪些|哪几[场个]|什么|啥)会议?(?![上里议])(?!.*[提说聊])|(?:列出|列一下)\S{0,6}会议?\W*$|上次[跟和].+(?:开会|见面)是/,
  },
  document: {
    prd: /\bprd\b|\bspec\w*|requirements? doc\w*|user stor\w+|需求文档|产品文档|用户故事|需求整理/,
    agenda: /agenda|talking points|议程|提纲|议题/,
    ticket: /tickets?|jira|\bissues?\b|bug report|工单|bug ?单/,
    message: /slack|\bmsg\b|message|\bping\b|nudge|remind\w*|announce\w*|消息|微信|群里|通知|公告|催/,
    email: /e-?mail|\bmail\b|letter|\bnote\b|follow.?up|reply|邮件|信|函/,
    memo: /\bdoc\w*|memo|proposal|plan|brief|post.?mortem|文档|方案|备忘录?|计划|初稿/,
  },
  purpose: {
    thanks: /\bthank(?:.you|ing)\b|\bthank (?!you)|感谢|致谢/,
    reminder: /\bremind\w*|\bnudge|\bchas(?:e|ing)\b|提醒|催/,
  },
  tone: {
    casual: /less formal|informal|casual|friendl\w+|随意|口语|轻松/,
    formal: /formal|polite\w*|正式|客气|礼貌/,
  },
  format: {
    clipboard: /clipboard|^copy|\bcopy (?:the|it|that|this)|paste|剪贴板|复制|拷贝/,
    pdf: /pdf|print\w*|打印/,
    docx: /docx?\b|\bword\b/,
    csv: /csv|excel|xlsx?|spreadsheet|表格/,
    vtt: /vtt/,
    srt: /srt|subtitles?|captions?|字幕/,
    json: /json/,
    html: /html|web ?page|网页/,
    md: /markdown|\bmd\b|txt|obsidian/,
  },
  transcript: {
    yes: /transcript|raw text|verbatim|timestamps?|全文|原文|逐字稿|文字稿|转写稿?|文字记录|时间戳/,
  },
  command: {
    status: /^(?:is|are)\b|在录|开着吗/,
    unmute: /unmute|取消静音/,
    mute: /mute|静音/,
    pause:
      /(?<!un)pause|hold|off (?:the )?record|don't|for a (?:sec|min|mom|bit)|out of the|break(?!'s over)|暂停|等一?下|这段|先别|先停|停一下|保密|休息(?!完)|回避/,
    resume: /resume|unpause|continue|back\b|go on|carry on|keep|again|继续|恢复|接着|回来|再开/,
    stop: /stop|\bend\b|finish|wrap|kill|shut|done|over\b|停|结束|关|散会|别录|不录|掐/,
    start: /./,
  },
  span: {
    'this month': /month|月/,
    'this quarter': /quarter|季/,
    'this year': /annual|year|年/,
    'past two weeks': /biweekly|双周/,
    today: /daily|of day|日报/,
  },
  detail: {
    detailed:
      /^(?:what|anything) else\W*$|^还有(?:吗|呢|别的吗?)\W*$|\bdetail\w*|longer|deeper|expand|elaborate|详细|展开|长一[点些]/,
    brief:
      /shorter|brief(?:ly|er)|concise\w*|too long|one sentence|\bbrief\b(?! me| for)|简[短洁]|精简|短一?点|一句话|啰嗦/,
  },
  language: { zh: /in chinese|[用成]中文/, en: /in english|[用成]英[文语]/ },
};

export function choiceIn<Name extends keyof typeof CHOICES>(
  name: Name,
  text: string,
): (Span & { value: keyof (typeof CHOICES)[Name] }) | undefined {
  for (const [value, words] of Object.entries(CHOICES[name])) {
    const match = words.exec(text);
    if (match) return { value: value as never, start: match.index, end: match.index + match[0].length };
  }
  return undefined;
}
