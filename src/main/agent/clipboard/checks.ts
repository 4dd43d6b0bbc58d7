import { maskSecrets } from '../../../shared/secrets.ts';
import { anyOf } from '../../notes/text/patterns.ts';
import type { CodeLine } from './read-code.ts';

/** A fault that its spelling gives away, so that no model has to guess at it. */
interface Check {
  /** Reads a line, and the next one after a line break. A match must begin in the first. */
  shows: RegExp;
  en: string;
  zh: string;
}

const check = (source: string, en: string, zh: string): Check => ({ shows: new RegExp(source), en, zh });

const SECRET = check(
  String.raw`(?:[Pp]assword|[Ss]ecret|[Tt]oken|[Aa]pi_?[Kk]ey|PASSWORD|SECRET|TOKEN|API_KEY)["']? *:?[:=] *["'](?=[^"'\s]*\d)[^"'\s$<{]{8,}["']|BEGIN \w* ?PRIVATE KEY`,
  'A password or key is written in the code.',
  '代码里写了密码或密钥。',
);

/** The gravest first. */
const CHECKS = [
  check('^(?:<{7}|>{7}) ', 'A merge conflict marker is left in.', '留下了合并冲突标记。'),
  SECRET,
  check(
    String.raw`\b(?:SELECT .+ FROM|INSERT INTO|UPDATE \w+ SET|DELETE FROM)\b.*(?:= ?'?|LIKE '?%?|\('?)(?:["'] ?\+ ?\w|\$?\{\w|%[sd].*["'] ?% )`,
    'A value is pasted into SQL. If a user supplies it, that allows injection: bind it as a parameter.',
    '值被直接拼进 SQL。若它来自用户，就会造成注入，应改用参数绑定。',
  ),
  check(
    anyOf`(?<![.\w])eval\( *[^"')] | \bshell *= *True | \bos\.system\( *(?:[^"']|.*\+) | (?<![.\w])exec(?:Sync)?\(.*(?:\$\{|["'] ?\+)`,
    'Text is run as code or by a shell. That is unsafe if a user supplies any of it.',
    '文本被当作代码或 shell 命令执行。若其中有用户输入，就不安全。',
  ),
  check(
    String.raw`\.innerHTML *\+?= *(?![ =]|["'][^"']*["'];?\n)|dangerouslySetInnerHTML`,
    'Text is inserted as HTML. Unless it is escaped, that allows script injection.',
    '文本被当作 HTML 插入。若没有转义，就会造成脚本注入。',
  ),
  check(
    anyOf`\bverify *= *False | rejectUnauthorized: *false | InsecureSkipVerify: *true`,
    'Certificates are not verified.',
    '关闭了证书校验。',
  ),
  check(
    String.raw`\bfor *\(.*?\b(\w+) *= *0 *; *\1 *<= *[\w.]+\.(?:length|size\(\)|Length|Count) *;`,
    'The loop runs up to and including the length, one past the last index.',
    '循环一直走到等于长度，比最后一个下标多一次。',
  ),
  check(
    String.raw`\bif *\( *[\w.]+ *= *[\w.'"]+ *\)`,
    'The condition assigns with =. A comparison was probably meant.',
    '条件里用 = 做了赋值，本意多半是比较。',
  ),
  check('[!=]==? *NaN\\b', 'Nothing equals NaN, not even NaN.', '任何值都不等于 NaN，包括 NaN 自己。'),
  check(
    String.raw`\.forEach\( *async\b`,
    'forEach does not wait for an async callback, and its errors are not caught here.',
    'forEach 不会等待 async 回调，其中的错误在这里也捕获不到。',
  ),
  check(
    String.raw`\bdef \w+\(.*= *(?:\[\]|\{\}) *[,)]`,
    'A default list or dict is made once, and shared by all calls.',
    '默认的列表或字典只创建一次，所有调用共用。',
  ),
  check(
    String.raw`\bcatch *(?:\(.*\))? *\{\s*\}|\bexcept\b.*:\s*pass\b`,
    'An error is caught and ignored.',
    '错误被捕获后直接忽略了。',
  ),
  check(
    String.raw`(?<![.\w])(?:gets|strcpy|strcat)\(`,
    "This call does not check the buffer's size.",
    '这个调用不检查缓冲区大小。',
  ),
  check(
    anyOf`^\s*debugger\b | ^\s*breakpoint\(\) | \bpdb\.set_trace\( | \b(?:it|test|describe)\.only\(`,
    'A breakpoint or a focused test is left in.',
    '留下了断点或只跑单个用例的标记。',
  ),
  check(
    String.raw`(?:\/\/|#|\*) *(?:TODO|FIXME)\b`,
    'Work is marked as unfinished.',
    '标记了尚未完成的工作。',
  ),
];

/** Minified code is not read. */
const MAX_LINE_CHARACTERS = 400;
const COMMENT = /^\s*(?:\/\/|#|\/?\*)/;

export type Finding = Pick<Check, 'en' | 'zh'> & { line: CodeLine };

/** What the checks find in the changed lines, the gravest first. */
export function findingsIn(lines: CodeLine[]): Finding[] {
  return CHECKS.flatMap(({ shows, en, zh }) =>
    lines.flatMap((line, at) => {
      const { text, changed } = line;
      const isSkipped = COMMENT.test(text) && shows !== CHECKS.at(-1)!.shows && shows !== SECRET.shows;
      if (!changed || isSkipped || text.length > MAX_LINE_CHARACTERS) return [];
      const match = shows.exec(`${text}\n${lines[at + 1]?.text.slice(0, MAX_LINE_CHARACTERS) ?? ''}`);
      return match && match.index < text.length ? [{ line, en, zh }] : [];
    }),
  );
}

/** A line as a prompt or the screen may show it. */
export const shownCode = ({ text }: CodeLine): string =>
  maskSecrets(SECRET.shows.test(text) ? text.replaceAll(/(["'])[^"'\s]{8,}\1/g, '$1$1') : text);
