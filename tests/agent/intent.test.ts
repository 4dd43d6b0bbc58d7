import { describe, expect, test } from 'vitest';
import { parse } from '../../src/main/agent/intent/parse.ts';
import { periodBefore, periodsIn } from '../../src/main/agent/intent/periods.ts';
import { TODAY } from './asking.ts';

const setting = { today: TODAY, people: ['Ana Ruiz', 'Ben', 'Mark Lee', '王磊', '李娜'] };
const read = (...questions) =>
  questions.reduce((previous, text) => parse(text, { ...setting, previous }), undefined);
const period = (from, to = from) => ({ from, to });

describe('intents and slots', () => {
  test.each([
    [
      'Which things did I promise this week?',
      'list_items',
      { person: 'me', kind: ['todo'], period: period('2027-03-15', '2027-03-21') },
    ],
    [
      'show me the risks and decisions from February',
      'list_items',
      { kind: ['decision', 'risk'], period: period('2027-02-01', '2027-02-28') },
    ],
    [
      'what does Ben have due by Friday',
      'list_items',
      { person: 'Ben', kind: ['todo'], due: { to: '2027-03-19' } },
    ],
    ['小王有哪些逾期的任务', 'list_items', { person: '王磊', kind: ['todo'], status: 'overdue' }],
    ['What did Ana say about the loyalty card?', 'search', { person: 'Ana Ruiz', topic: 'loyalty card' }],
    ['昨天李娜关于回滚说了什么', 'search', { person: '李娜', topic: '回滚', period: period('2027-03-16') }],
    ['who mentioned the launches of the sprout range', 'search', { topic: 'launches sprout range' }],
    ['write a note telling sales about the launch', 'draft', { topic: 'launch' }],
    ['who said we must export the invoices', 'search', { topic: 'export invoices' }],
    ["sumarise Monday's pricing meeting", 'summarize', { topic: 'pricing', period: period('2027-03-15') }],
    ['mark the seating plan as done', 'update_item', { topic: 'seating plan', change: { done: true } }],
    [
      "give Ben's survey to Mark",
      'update_item',
      { person: 'Ben', topic: 'survey', change: { owner: 'Mark Lee' } },
    ],
    ['把回滚方案推到下周三', 'update_item', { topic: '回滚 方案', change: { due: '2027-03-24' } }],
    ['写一下上个月的月抱', 'report', { period: period('2027-02-01', '2027-02-28') }],
    ['I need the transcript as a Word file', 'export', { format: 'docx', transcript: true }],
    ['这段先别录', 'record', { command: 'pause' }],
    ['调研报告谁写？', 'search', { topic: '调研 报告' }],
    ['who spoke most yesterday', 'stats', { measure: 'talk', period: period('2027-03-16') }],
  ])('%s', (text, intent, slots) => {
    expect(read(text)).toMatchObject({ intent, slots });
  });

  test('a verb is not a name, and "show me" is not about me', () => {
    expect(read('Mark the seating plan as done').slots.person).toBeUndefined();
    expect(read('show me all open tasks').slots.person).toBeUndefined();
  });

  test.each(['blorp', 'could you, um', '帮我那个一下', 'will it be sunny on the coast'])(
    '%s is asked back',
    (text) => {
      expect(read(text).intent).toBe('unclear');
    },
  );
});

describe('follow-ups', () => {
  test('keep what they do not replace', () => {
    expect(read("Ben's open tasks from this month", 'and last month?')).toMatchObject({
      intent: 'list_items',
      slots: { person: 'Ben', status: 'open', period: period('2027-02-01', '2027-02-28') },
    });
    expect(read('本周的风险有哪些', '只看小王的').slots).toMatchObject({
      person: '王磊',
      kind: ['risk'],
      period: { from: '2027-03-15' },
    });
  });

  test('a question that stands alone inherits nothing', () => {
    expect(read("Ben's open tasks from this month", 'list all the decisions').slots).toEqual({
      kind: ['decision'],
    });
  });
});

test.each([
  ['last week', '2027-03-08', '2027-03-14'],
  ['the past two weeks', '2027-03-04', TODAY],
  ['on friday', '2027-03-12', '2027-03-12'],
  ['in november', '2026-11-01', '2026-11-30'],
  ['since march 3', '2027-03-03', TODAY],
  ['q4', '2026-10-01', '2026-12-31'],
  ['上周二', '2027-03-09', '2027-03-09'],
  ['最近三个月', '2026-12-18', TODAY],
  ['去年十一月', '2026-11-01', '2026-11-30'],
  ['上个季度', '2026-10-01', '2026-12-31'],
  ['3月5号', '2027-03-05', '2027-03-05'],
])('"%s" is %s to %s', (text, from, to) => {
  expect(periodsIn(text, TODAY)).toMatchObject([{ from, to }]);
});

test('the period before March is February, not 31 days', () => {
  expect(periodBefore(period('2027-03-01', '2027-03-31'))).toEqual(period('2027-02-01', '2027-02-28'));
  expect(periodsIn('we may need a plan', TODAY)).toEqual([]);
});
