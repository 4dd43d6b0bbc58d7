import { existsSync, statSync } from 'node:fs';
import { extname } from 'node:path';
import { Option, type Command } from 'commander';
import { JiyaoError } from '../../shared/errors.ts';
import type { Meeting } from '../../shared/meeting.ts';
import {
  exportFileName,
  exportMeeting,
  exportTodos,
  exportTranscript,
  MEETING_FORMATS,
  TRANSCRIPT_FORMATS,
  type Exported,
  type MeetingFormat,
  type TranscribedMeeting,
} from '../formats/export.ts';
import { templateFor } from '../notes/templates.ts';
import { checkFile, checkFolder, freePath, saveFile } from './save.ts';

export interface OutputOptions {
  format?: MeetingFormat;
  out?: string;
  force?: boolean;
  transcript?: boolean;
}

type Content = 'notes' | 'transcript';
type Named = Parameters<typeof exportFileName>[0];

const FORMATS: Record<Content, MeetingFormat[]> = { notes: MEETING_FORMATS, transcript: TRANSCRIPT_FORMATS };
/** The formats in which one file can hold several meetings. */
const JOINABLE: MeetingFormat[] = ['md', 'json', 'csv'];
const OTHER_SPELLINGS: Record<string, string> = { jsonl: 'json', htm: 'html' };
/** Markdown under such a name would be a file that its program cannot open. */
const NOT_WRITTEN = /^(?:doc|xlsx?|pptx?|od[ts]|rtf)$/;

const usage = (message: string): JiyaoError => new JiyaoError('usage', message);

export function addOutputOptions(command: Command, content: Content): Command {
  command
    .addOption(new Option('--format <format>', 'md, unless --out ends in another').choices(FORMATS[content]))
    .option('--out <path>', 'write to this file, or into this folder, instead of standard output')
    .option('--force', 'replace files that exist');
  return content === 'notes' ? command.option('--transcript', 'put the transcript below the notes') : command;
}

function chooseFormat(given: MeetingFormat | undefined, extension: string, content: Content): MeetingFormat {
  if (extension === 'pdf')
    throw usage('The desktop app saves PDF. Here, write an .html file and print it from a browser.');
  const named = OTHER_SPELLINGS[extension] ?? extension;
  const isFormat = NOT_WRITTEN.test(named) || MEETING_FORMATS.some((format) => format === named);
  const wanted = given ?? (isFormat ? named : 'md');
  const format = FORMATS[content].find((candidate) => candidate === wanted);
  if (!format) throw usage(`This command writes ${FORMATS[content].join(', ')}, but not ${wanted}.`);
  return format;
}

/** Where a command's meetings go. Make it before any slow work: it refuses at once what could not be written. */
export class Output {
  readonly format: MeetingFormat;
  readonly #options: OutputOptions;
  readonly #folder: string | undefined;
  readonly #file: string | undefined;
  /** In lower case, as some disks see no difference. */
  readonly #pathsInFolder = new Set<string>();
  readonly #piecesOfFile: Uint8Array[] = [];
  readonly #todos: Pick<Meeting, 'title' | 'date' | 'items'>[] = [];
  #joined = 0;

  constructor(options: OutputOptions, content: Content, { several = false } = {}) {
    const { out = '-', format, force = false } = options;
    if (out === '') throw usage('--out needs a path.');
    if (out !== '-') {
      const isFolder = existsSync(out) ? statSync(out).isDirectory() : several && !extname(out);
      if (isFolder || /[/\\]$/.test(out)) this.#folder = out;
      else this.#file = out;
    }
    this.#options = options;
    const extension = extname(this.#file ?? '').toLowerCase();
    this.format = chooseFormat(format, extension.slice(1), content);
    if (several && !this.#folder) this.#checkJoinable();
    if (this.#folder) checkFolder(this.#folder);
    else if (this.#file) checkFile(this.#file, force);
    else if (this.format === 'docx' && process.stdout.isTTY)
      throw usage('A Word document cannot be shown in a terminal. Name a file with --out.');
  }

  async writeMeeting(meeting: Meeting, home: string): Promise<void> {
    const { title, date, items } = meeting;
    if (this.format === 'csv' && !this.#folder) return void this.#todos.push({ title, date, items });
    const template = templateFor(home, meeting.template);
    const transcript = this.#options.transcript ?? false;
    this.#write(await exportMeeting(meeting, { format: this.format, transcript, template }), meeting);
  }

  /** `date` names the file, when `--out` is a folder. */
  writeTranscript(meeting: TranscribedMeeting & Pick<Meeting, 'date'>): void {
    const format = TRANSCRIPT_FORMATS.find((candidate) => candidate === this.format)!;
    this.#write(exportTranscript(meeting, format), meeting);
  }

  /** Call after the last meeting: a named file, and a table of todos, are written only now. */
  async finish(): Promise<void> {
    if (this.#todos.length > 0) this.#join(await exportTodos(this.#todos));
    if (this.#file && this.#joined > 0)
      saveFile(this.#file, Buffer.concat(this.#piecesOfFile), this.#options.force ?? false);
  }

  #write(content: Exported, meeting: Named): void {
    if (!this.#folder) return this.#join(content);
    const { force = false } = this.#options;
    // --force replaces the file of an earlier run, but never a namesake from this one.
    const path = freePath(
      this.#folder,
      (copy) => exportFileName(meeting, this.format, copy),
      (path) => this.#pathsInFolder.has(path.toLowerCase()) || (!force && existsSync(path)),
    );
    this.#pathsInFolder.add(path.toLowerCase());
    saveFile(path, content, force);
  }

  #join(content: Exported): void {
    const isFirst = this.#joined++ === 0;
    if (!isFirst) this.#checkJoinable();
    const piece = Buffer.from(!isFirst && this.format === 'md' ? `\n${String(content)}` : content);
    if (this.#file) this.#piecesOfFile.push(piece);
    else process.stdout.write(piece);
  }

  #checkJoinable(): void {
    if (!JOINABLE.includes(this.format))
      throw usage(`One ${this.format} file holds one meeting. Name a folder with --out.`);
  }
}
