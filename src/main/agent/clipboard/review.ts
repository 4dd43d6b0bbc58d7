import type { LanguageModel } from '../../engines/language-model.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { buildPrompt } from '../model/budget.ts';
import { isUnsafe } from '../model/grounding.ts';
import { fieldIn, SYSTEM } from '../model/prose.ts';
import type { CodeLine } from './read-code.ts';
import { findingsIn, shownCode } from './checks.ts';

const PIECE_LINES = 20;
/** How many pieces a model on this computer, and one on a server, is asked about. */
const MAX_PIECES = { local: 4, remote: 12 };
const QUESTION_TOKENS = 48;
const MAX_FILES = 7;
const MAX_FINDINGS = 20;

const WORDS = {
  en: {
    code: (count: number) => `${count} lines of code`,
    file: (file: string, count: number) => `${file}: ${count} added or changed`,
    lines: (range: string) => `${range.includes('–') ? 'Lines' : 'Line'} ${range}`,
    task: 'Ask one short question about an input or a failure that this code may not handle. Begin with "What happens if".',
    clean: 'The built-in checks found nothing.',
    more: (count: number) => `The checks found ${count} more.`,
    questions: 'The model asks these questions. They are things to check, not findings.',
    stopped: (where: string) => `The model did not read from ${where} on.`,
  },
  zh: {
    code: (count: number) => `${count} 行代码`,
    file: (file: string, count: number) => `${file}：新增或修改 ${count} 行`,
    lines: (range: string) => `第 ${range} 行`,
    task: '针对上面的代码可能没有处理的某种输入或故障，用中文提一个简短的问题，以“如果”开头。',
    clean: '内置检查没有发现问题。',
    more: (count: number) => `另有 ${count} 处没有列出。`,
    questions: '以下是模型的提问，供你核对，不是结论。',
    stopped: (where: string) => `${where} 起，模型没有读。`,
  },
};
type Language = keyof typeof WORDS;

function placeOf(cited: CodeLine[], language: Language): string {
  const range = [...new Set([cited[0]!.number, cited.at(-1)!.number])].join('–');
  return cited[0]!.file ? `${cited[0]!.file}:${range}` : WORDS[language].lines(range);
}

/** The part of a review that needs no model. */
export function findings(lines: CodeLine[], language: Language): string[] {
  const all = findingsIn(lines);
  const listed = all
    .slice(0, MAX_FINDINGS)
    .map((found) => `${placeOf([found.line], language)}: ${found[language]}`);
  const { clean, more } = WORDS[language];
  return all.length === 0
    ? [clean]
    : all.length > listed.length
      ? [...listed, more(all.length - listed.length)]
      : listed;
}

/** What can be said of code at once. */
export function outline(lines: CodeLine[], language: Language): string[] {
  const files = [...new Set(lines.map(({ file }) => file))].slice(0, MAX_FILES);
  const words = WORDS[language];
  const changed = (file: string): number => lines.filter((line) => line.file === file && line.changed).length;
  return files.length > 0
    ? files.map((file) => (file ? words.file(file, changed(file)) : words.code(changed(file))))
    : [words.code(0)];
}

function piecesOf(lines: CodeLine[]): CodeLine[][] {
  const pieces: CodeLine[][] = [];
  for (const line of lines) {
    const piece = pieces.at(-1) ?? [];
    const last = piece.at(-1);
    if (last?.file === line.file && last.number === line.number - 1 && piece.length < PIECE_LINES)
      piece.push(line);
    else pieces.push([line]);
  }
  return pieces.filter((piece) => piece.some(({ changed, text }) => changed && text.trim()));
}

const identifiers = (text: string): string[] => text.match(/[A-Za-z_$][\w$]{2,}/g) ?? [];

/** The changed lines that hold most of the names in a question, or else all. None if it quotes a name that the code lacks. */
function linesBehind(question: string, piece: CodeLine[]): CodeLine[] {
  const known = new Set(piece.flatMap(({ text }) => identifiers(text)));
  const quoted = identifiers((question.match(/`[^`]+`|\b[a-z]+(?:[A-Z]|_)\w+/g) ?? []).join(' '));
  if (quoted.some((name) => !known.has(name))) return [];
  const changed = piece.filter((line) => line.changed && line.text.trim());
  const hits = ({ text }: CodeLine): number =>
    new Set(identifiers(text).filter((name) => quoted.includes(name))).size;
  const most = Math.max(...changed.map(hits));
  return changed.filter((line) => hits(line) === most);
}

/** One sentence that asks, and so claims nothing. */
const QUESTION = /^(?:what|how|is|are|does|do|can|could|should|will|如果)(?:[^.?。？]|\.\S)*[?？]/i;

/**
 * Asks about one piece at a time. Told to find a bug, a small model finds one in any code, so it may only ask what
 * happens in some case. Code finds the lines that a question is about.
 */
export async function* questions(
  model: LanguageModel,
  lines: CodeLine[],
  language: Language,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const words = WORDS[language];
  const pieces = piecesOf(lines);
  const most = MAX_PIECES[model.remoteHost ? 'remote' : 'local'];
  const asked = new Set<string>();
  for (const piece of pieces.slice(0, most)) {
    const parts = {
      language,
      system: SYSTEM[language],
      task: words.task,
      material: piece.map(shownCode),
      wantsMore: true,
    };
    const { messages, material } = await buildPrompt(model, parts, QUESTION_TOKENS);
    const request = { messages, field: 'question', maxTokens: QUESTION_TOKENS, signal };
    const { text } = await model.generate({ ...request, urgency: 'question' });
    const question = QUESTION.exec(oneLine(fieldIn(text)))?.[0] ?? '';
    const cited =
      !question || asked.has(question) || isUnsafe(question, material) ? [] : linesBehind(question, piece);
    if (cited.length === 0) continue;
    if (asked.size === 0) yield words.questions;
    asked.add(question);
    yield `${placeOf(cited, language)}: ${question}`;
  }
  if (pieces.length > most) yield words.stopped(placeOf(pieces[most]!.slice(0, 1), language));
}
