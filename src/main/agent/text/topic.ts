import { hasHan, wordSet } from '../../notes/text/patterns.ts';
import { isContent, stemOf, tokensOf } from '../../notes/text/terms.ts';

/** Words that ask, and name no subject. */
const ASKING = wordSet(`
  meeting meetings call calls session sessions show list give gimme pls please kindly tell remind remember talk talked talking
  discuss discussed discussion happen happened quick quickly short brief briefly detail details detailed latest recent recently
  previous earlier ago later current currently open left whats due name called exact words actual anybody mind full entire
  total hours hour minutes spend spent long usually agreed agree decide decided flagged raised based covering version ask asked
  answer answered reply replied came ones second third fourth fifth both two minute question questions hanging draft write number figure
  status news progress updates main biggest key top important major urgent serious critical remaining person
  会议 开会 会上 这场 那场 一场 上一场 几场 场会 个会 次会 帮我 帮忙 麻烦 请问 请 一份 一封 内容 相关 有关 哪些 所有 全部 最近 最新 目前 上回
  刚刚 具体 简单 详细 主要 情况 讨论 聊 讲 谈 提 问 查 找 写 列 开 场 次 条 份 呢 名字 时间 小时 分钟 多长 最后 根据 按 关于 看看 说说 问题
  几天 多大 几点 几号 几个 样 为啥 不 进展 进度 负责 重要 紧急 最大 掉 只 换 回答 回 定 活 啥时候 什么时候 本 该 几 多 少 们 之 前 后 哪天 第一 第二 第三 第一次 两次 两场 两个 整理 给我 告诉 记得 好像 一条 花 的话
`);

/** The same kind of meeting under its other names. */
const SYNONYMS: [RegExp, string][] = [
  [/\b(?:one.on.ones?|1.?on.?1s?|1:1s?)(?![a-z\d])|一对一/g, ' 1on1 '],
  [/\bstand.?ups?\b|站会/g, ' standup '],
  [/\b(kick|check|all)[ -](off|in|hands)/g, '$1$2'],
];

export const canonical = (text: string): string =>
  SYNONYMS.reduce((result, [names, name]) => result.replaceAll(names, name), text.toLowerCase());

const MAX_WORDS = 8;

const isLone = (token = ''): boolean => token.length === 1 && hasHan(token);

/** The dictionary lacks most trade words, such as 回滚 and 埋点, and leaves them as single characters. */
function joinedTokens(piece: string): string[] {
  const words: string[] = [];
  let isOpen = false;
  for (const token of tokensOf(piece)) {
    const joins: boolean = isLone(token) && (isContent(token) || (isOpen && token === '点'));
    words.push(isOpen && joins ? words.pop() + token : token);
    isOpen = joins;
  }
  return words;
}

/** 聊压测 is about 压测. */
function trimmed(word: string): string {
  if (!hasHan(word) || word.length <= 2 || tokensOf(word).length === 1) return word;
  if (ASKING.has(word[0]!)) return trimmed(word.slice(1));
  return ASKING.has(word.at(-1)!) ? trimmed(word.slice(0, -1)) : word;
}

const isAsking = (word: string): boolean =>
  ASKING.has(word.toLowerCase()) || (hasHan(word) && tokensOf(word).every((token) => ASKING.has(token)));

/** The words of a topic, as they were typed. */
export function wordsOf(topic: string): string[] {
  const words = topic
    .split(/\s+/)
    .flatMap(joinedTokens)
    .map((word) => trimmed(word.replace(/'s$/, '')))
    .filter(
      (word) => isContent(word) && !isAsking(word) && (word.length > 1 || /[\d\p{sc=Han}]/u.test(word)),
    );
  return [...new Set(words)].slice(0, MAX_WORDS);
}

/** What all forms of a word begin with. */
export const beginningOf = (word: string): string =>
  hasHan(word) ? word : stemOf(word).replace(/(?<=...)[ie]$/, '');

/** The same for every inflection of a phrase. */
export const stemsOf = (phrase: string): string => phrase.split(/[ -]/).map(stemOf).join(' ');

/** Finds a word or a phrase, in any inflection, in lower-case text. */
export function finderOf(phrase: string): (text: string) => string | undefined {
  if (hasHan(phrase)) return (text) => (text.includes(phrase) ? phrase : undefined);
  const [stems, beginnings] = [stemsOf(phrase), phrase.split(/[ -]/).map(beginningOf)];
  const parts = beginnings.map((beginning) => `${beginning.replaceAll(/[^\p{L}\p{N}]/gu, '.')}[a-z\\d]*`);
  let form: RegExp | undefined;
  return (text) => {
    if (!text.includes(beginnings[0]!)) return undefined;
    form ??= new RegExp(`(?<![a-z\\d])${parts.join('[ -]')}`, 'g');
    return text.match(form)?.find((found) => stemsOf(found) === stems);
  };
}

/** The share of a topic's words that a text holds. */
export function matcherOf(topic: string): (text: string) => number {
  const finders = wordsOf(canonical(topic)).map(finderOf);
  return (text) => {
    const plain = canonical(text);
    return finders.filter((holds) => holds(plain)).length / Math.max(1, finders.length);
  };
}

/** The entries that match a topic best, if they hold at least half of its words. */
export function bestMatches<Entry>(entries: Entry[], score: (entry: Entry) => number): Entry[] {
  const scores = entries.map(score);
  const best = scores.reduce((a, b) => Math.max(a, b), 0.5);
  return entries.filter((_, at) => scores[at] === best);
}
