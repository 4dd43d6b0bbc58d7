export const MAIL = `Subject: Warehouse move and the October stock count

Hi all,

As most of you know, the lease on the Leeds warehouse ends on 31 October and the
landlord has declined to renew it. After visiting four sites, Dr. Okafor and I have
decided to move to the unit in Wakefield. It is 20% larger, has two more loading
bays, and costs £8,400 a month, which is £600 less than we pay today.

The move will take place over the weekend of 18 October. No orders will ship from
Friday noon until Tuesday morning, so customer service must warn our wholesale
customers at least two weeks ahead. Priya will draft that message by Monday.

The stock count is the part that worries me. We normally count at the end of October,
but counting during a move is asking for trouble. I have asked the auditors whether we
can count on 11 October instead. They have not answered yet. If they refuse, we will
need about twelve temporary staff for a second count, which is not in the budget.

A few smaller things. Parking at Wakefield is free. The canteen is shared with the
neighbouring units, and I am told the soup is good. The bus from the station runs every
fifteen minutes. Anyone whose commute grows by more than half an hour can claim a travel
allowance for the first six months; please speak to Tom in HR.

Thanks for your patience,
Elena`;

export const NOTICE = `各位同事：
关于支付系统升级，现将有关安排通知如下。旧支付系统已经运行七年，去年双十一期间两次宕机，造成约三百万元损失。经过技术委员会讨论，公司决定在三月十五日切换到新支付系统。切换当晚十点到次日两点，所有线上支付将暂停。
王磊负责在三月一日前完成压力测试。客服部必须提前一周通知商户。目前最大的风险是两家银行的接口还没有通过联调，可能导致切换延期。
另外，食堂下周开始供应早餐。停车场的施工也快结束了。天气转暖，请大家注意增减衣物。
谢谢大家的配合。`;
