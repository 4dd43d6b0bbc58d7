import { z } from 'zod';
import type { LanguageModel } from '../../engines/language-model.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { buildPrompt } from '../budget.ts';
import { isUnsafe } from '../defences.ts';
import { SYSTEM } from '../prose.ts';
import type { CodeLine } from '../tools/read-code.ts';

const PIECE_LINES = 20;
/** How many pieces a model on this computer, and one on a server, is asked about. */
const MAX_PIECES = { local: 4, remote: 12 };
const REMARK_TOKENS = 80;
const MAX_FILES = 7;

const WORDS = {
  en: {
    code: (count: number) => `${count} lines of code`,
    file: (file: string, count: number) => `${file}: ${count} added or changed`,
    lines: (range: string) => `${range.includes('–') ? 'Lines' : 'Line'} ${range}`,
    task: 'Review the code above. In one sentence, name its most likely bug or risk, and the variable or function that it concerns.',
    stopped: (where: string) => `Not reviewed: from ${where} on.`,
    needsModel: 'A review needs a language model.',
  },
  zh: {
    code: (count: number) => `${count} 行代码`,
    file: (file: string, count: number) => `${file}：新增或修改 ${count} 行`,
    lines: (range: string) => `第 ${range} 行`,
    task: '审查上面的代码。用一句中文指出最可能的缺陷或风险，并写明涉及的变量或函数。',
    stopped: (where: string) => `${where} 起未审查。`,
    needsModel: '代码审查需要语言模型。',
  },
};
type Language = keyof typeof WORDS;

export const needsModel = (language: Language): string => WORDS[language].needsModel;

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

/** The changed lines that hold most of the names in a remark. None if it quotes a name that the code lacks. */
function linesBehind(remark: string, piece: CodeLine[]): CodeLine[] {
  const known = new Set(piece.flatMap(({ text }) => identifiers(text)));
  const quoted = identifiers((remark.match(/`[^`]+`|\b[a-z]+(?:[A-Z]|_)\w+/g) ?? []).join(' '));
  if (quoted.some((name) => !known.has(name))) return [];
  const named = new Set(identifiers(remark));
  const hits = ({ text, changed }: CodeLine): number =>
    changed ? new Set(identifiers(text).filter((name) => named.has(name))).size : 0;
  const most = Math.max(1, ...piece.map(hits));
  return piece.filter((line) => hits(line) === most);
}

const Remark = z.object({ remark: z.string() });

/** Asks about one piece at a time. The model writes the remark; code finds the lines that it is about. */
export async function* review(
  model: LanguageModel,
  lines: CodeLine[],
  language: Language,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const words = WORDS[language];
  const place = (cited: CodeLine[]): string => {
    const range = [...new Set([cited[0]!.number, cited.at(-1)!.number])].join('–');
    return cited[0]!.file ? `${cited[0]!.file}:${range}` : words.lines(range);
  };
  const pieces = piecesOf(lines);
  const most = MAX_PIECES[model.remoteHost ? 'remote' : 'local'];
  for (const piece of pieces.slice(0, most)) {
    const parts = {
      language,
      system: SYSTEM[language],
      task: words.task,
      material: piece.map(({ text }) => text),
      wantsMore: true,
    };
    const { messages, material } = await buildPrompt(model, parts, REMARK_TOKENS);
    const { text, complete } = await model.generate({
      messages,
      field: 'remark',
      maxTokens: REMARK_TOKENS,
      urgency: 'question',
      signal,
    });
    const remark = oneLine(
      complete && text.startsWith('{') ? Remark.parse(JSON.parse(text)).remark : complete ? text : '',
    );
    const cited = isUnsafe(remark, material) ? [] : linesBehind(remark, piece);
    if (cited.length > 0) yield `${place(cited)}: ${remark}`;
  }
  if (pieces.length > most) yield words.stopped(place(pieces[most]!.slice(0, 1)));
}
