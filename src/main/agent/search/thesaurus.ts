import { stemsOf } from '../text/topic.ts';

/** Model-written. Each line holds the words by which people ask and talk about one thing at work. */
const GROUPS = `
  price, cost, charge, fee, pay, paid, worth, expensive, cheap, quote, 价格, 价钱, 费用, 收费, 成本, 单价, 报价, 多少钱, 贵
  budget, funding, spend, spent, money, 预算, 经费, 资金, 花费, 开销
  revenue, income, earn, raise, takings, sales, profit, turnover, 收入, 营收, 利润, 销售额, 赚
  sell, sold, sale, 卖, 销售, 销量
  buy, bought, purchase, procure, order, 买, 采购, 购买, 下单
  refund, money back, reimburse, 退款, 退钱, 报销
  return, send back, 退货, 寄回
  penalty, fined, damages, compensation, credits, 违约, 罚, 赔
  discount, coupon, voucher, promotion, offer, 折扣, 优惠, 打折, 券, 促销
  invoice, bill, receipt, 发票, 账单, 开票
  deposit, advance, upfront, prepay, 预付, 定金, 押金, 首付
  salary, wage, payroll, pay rise, bonus, 工资, 薪, 奖金
  tax, vat, duty, 税
  contract, agreement, clause, terms, 合同, 协议, 条款
  nda, confidentiality, non disclosure, 保密协议
  approve, approval, sign off, signed off, consent, authorize, authorise, green light, 批准, 审批, 批了, 获批, 通过
  reject, turn down, rule out, refuse, decline, veto, not doing, forget it, withdrawn, 否决, 拒绝, 不考虑, 算了, 不做
  cancel, drop, scrap, scratch, call off, abandon, ditch, shelve, 取消, 作废, 放弃, 砍, 不要了
  postpone, delay, move, reschedule, push, slip, late, put off, 推迟, 延期, 延迟, 改期, 挪, 迟, 晚
  launch, release, ship, go live, roll out, rollout, go out, switch on, deploy, 上线, 发布, 发版, 推出, 部署
  rollback, roll back, revert, 回滚, 回退
  start, begin, began, kick off, open, 开始, 启动, 开工
  finish, complete, end, ready, deliver, 完成, 结束, 交付, 做完
  deadline, due, cutoff, 截止, 期限, 交期
  schedule, timeline, plan, roadmap, calendar, 排期, 计划, 时间表, 日程
  outage, incident, downtime, went down, fell over, crash, failure, postmortem, post mortem, pager, 故障, 事故, 宕机, 挂了, 崩, 复盘
  problem, issue, trouble, wrong, fault, broken, fail, bug, defect, 毛病, 缺陷, 坏, 出错, 异常
  fix, repair, mend, patch, solve, resolve, 修, 解决
  cause, because, due to, reason, 导致, 因为, 造成
  worry, concern, afraid, scare, nervous, bother, fear, risk, 担心, 怕, 风险, 隐患, 顾虑
  slow, latency, lag, speed, fast, performance, 慢, 卡顿, 性能, 速度, 耗时
  alert, alarm, pager, paged, warn, monitor, notify, 告警, 报警, 监控, 预警
  on call, oncall, pager, duty, rota, shift, 值班, 排班, 轮班
  login, log in, sign in, logon, locked out, authentication, 登录, 登陆
  certificate, cert, certification, licence, license, permit, 证书, 认证, 许可, 执照, 资质
  renew, extend, extension, 续, 延长
  expire, run out, lapse, 过期, 到期, 失效
  server, machine, host, node, cluster, 服务器, 机器, 集群
  database, db, 数据库
  disk, drive, storage, 磁盘, 硬盘, 存储
  log, logging, 日志
  api, endpoint, interface, 接口
  limit, cap, quota, maximum, max, ceiling, throttle, 上限, 限制, 限流, 限额, 最多
  minimum, at least, floor, 下限, 至少, 最少
  traffic, load, volume, throughput, 流量, 负载, 并发
  load test, stress test, 压测, 压力测试
  test, trial, pilot, sandbox, qa, 测试, 试点, 试用, 验证
  software, system, tool, app, application, program, platform, 软件, 系统, 工具, 应用, 平台
  website, site, web, online, homepage, 网站, 官网, 网页, 线上
  offline, no signal, 离线, 断网, 没网
  phone, mobile, handset, cell, 手机
  laptop, computer, pc, 电脑, 笔记本
  screen, display, page, ui, 屏幕, 页面, 界面
  design, mockup, wireframe, prototype, sketch, 设计, 原型, 稿
  document, doc, documentation, guide, manual, runbook, handbook, 文档, 手册, 说明书, 指南
  slides, deck, presentation, ppt, 幻灯片, 演示
  email, mail, letter, newsletter, 邮件
  text, sms, message, reminder, notification, 短信, 消息, 通知, 提醒
  ring, rang, rung, phone, telephone, 电话
  address, url, link, 地址, 链接, 网址
  migrate, migration, switch, move, replace, swap, 迁移, 切换, 替换, 换
  upgrade, update, expand, enlarge, 升级, 更新, 扩
  backup, back up, copy, snapshot, 备份
  store, keep, kept, stay, hold, held, retain, retention, save, 保存, 保留, 存放, 留
  delete, remove, erase, wipe, purge, 删, 清理, 去掉
  security, secure, breach, vulnerability, hack, 安全, 漏洞
  privacy, gdpr, personal data, 隐私
  legal, lawyer, compliance, regulation, 法务, 律师, 合规
  audit, inspection, inspect, check, review, 审计, 检查, 审核, 验收
  customer, client, user, buyer, account, 客户, 用户, 顾客, 甲方
  supplier, vendor, provider, manufacturer, 供应商, 厂家, 原厂, 供货
  outsource, outside firm, contractor, agency, third party, freelancer, external, 外包, 第三方
  competitor, rival, competition, 竞品, 对手, 友商
  staff, employee, headcount, team, worker, 员工, 人手, 人员
  volunteer, helper, 志愿者, 义工
  hire, recruit, candidate, applicant, vacancy, 招聘, 招人, 候选人
  quit, resign, leaving, 离职, 辞职
  holiday, vacation, leave, time off, day off, pto, 休假, 请假, 假期, 放假
  manager, boss, lead, head, director, supervisor, 经理, 领导, 主管, 老板
  train, training, course, workshop, onboarding, 培训, 课程
  guest, visitor, attendee, participant, audience, 来宾, 嘉宾, 观众, 访客
  student, pupil, kid, child, children, 学生, 孩子
  teacher, instructor, tutor, 老师, 教师
  doctor, physician, gp, 医生, 大夫
  appointment, booking, reservation, book, reserve, slot, 预约, 预订
  no show, missed, miss, absent, 爽约, 缺席
  complain, complaint, feedback, unhappy, 投诉, 抱怨, 反馈, 吐槽
  support, helpdesk, help desk, customer service, 客服, 售后
  survey, questionnaire, poll, interview, research, 问卷, 调研, 访谈
  marketing, advertise, advert, ad, campaign, publicity, 营销, 推广, 广告, 宣传
  target, goal, aim, objective, kpi, 目标, 指标
  increase, rise, rose, grow, grew, growth, raise, go up, went up, 增长, 增加, 上涨, 上调, 涨, 提高
  decrease, reduce, fall, fell, drop, cut, lower, decline, 下降, 减少, 降, 下调
  affect, impact, hit, 影响, 波及
  size, big, large, small, capacity, 大小, 容量, 规模
  weigh, weight, heavy, kilo, 重量, 公斤
  colour, color, 颜色
  material, made of, 材料, 材质, 原料
  temperature, degrees, heat, 温度, 高温
  battery, power, electricity, charger, 电池, 电量, 供电
  stock, inventory, supply, supplies, 库存, 存货, 备货
  warehouse, depot, storeroom, 仓库, 库房
  output, production, produce, yield, 产量, 产能, 日产, 生产
  quality, pass rate, defect rate, 质量, 良率, 合格率
  delivery, deliver, shipping, shipment, courier, freight, postage, 快递, 物流, 配送, 发货, 运费
  packaging, box, carton, 包装, 纸箱
  rail, railway, train, 铁路, 火车, 高铁, 班列
  flight, fly, plane, 航班, 机票, 飞机, 空运
  truck, lorry, van, vehicle, car, 卡车, 货车, 车辆
  bus, coach, shuttle, 大巴, 班车
  travel, trip, 出差, 行程
  hotel, accommodation, 酒店, 住宿, 宾馆
  venue, location, place, site, room, hall, 场地, 地点, 会场
  office, building, premises, 办公室, 办公楼
  rent, lease, hire, borrow, lend, loan, 租, 借
  entrance, entry, admission, ticket, gate, 门票, 入场, 入口
  food, catering, meal, lunch, dinner, menu, 餐, 伙食, 饭, 菜单
  fridge, refrigerator, freezer, 冰箱, 冷柜
  prize, award, gift, present, 奖品, 礼品, 礼物
  photo, picture, image, photograph, 照片, 图片
  video, film, footage, 视频, 录像
  translate, translation, translator, interpreter, localize, localise, 翻译
  country, region, market, 国家, 地区
  city, town, 城市
  daily, a day, per day, every day, 每天, 一天, 日均
  weekly, a week, per week, every week, 每周, 一周
  monthly, a month, per month, every month, 每月, 一个月
  annual, yearly, a year, per year, 每年, 一年, 年度
  initial, first batch, first phase, 首批, 第一批, 头一批, 一期
  free, available, booked, busy, 有空, 空闲
  free, no charge, 免费, 全免
  choose, chose, chosen, pick, select, go with, went with, 选, 挑
  send, sent, submit, hand in, 发送, 提交, 寄
  write, wrote, written, draft, 撰写, 起草
  build, built, develop, implement, 开发, 实现
  lose, lost, loss, missing, 丢, 损失
  exam, examination, 考试
  result, outcome, finding, score, 结果, 成绩
  method, approach, option, solution, proposal, 方案, 办法, 做法
  rule, policy, standard, 规定, 规则, 制度, 政策
  permission, access, 权限
  payment, checkout, 支付, 付款, 结账
`;

const entries = GROUPS.trim()
  .split(/\s*\n\s*/)
  .map((line) => line.split(', '))
  .flatMap((group) => group.map((phrase) => ({ key: stemsOf(phrase), group })));
const BY_KEY = Map.groupBy(entries, ({ key }) => key);

/** Other ways to say a word, in both languages. */
export function synonymsOf(word: string): string[] {
  const key = stemsOf(word);
  const all = (BY_KEY.get(key) ?? []).flatMap(({ group }) => group);
  return [...new Set(all)].filter((other) => stemsOf(other) !== key);
}
