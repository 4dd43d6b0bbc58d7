import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  mkdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import writeFileAtomic from 'write-file-atomic';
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
import { createFile, writeNewFile } from '../formats/new-file.ts';
import { systemCause } from '../formats/system-error.ts';
import { templateFor } from '../notes/templates.ts';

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

export function addOutputOptions(command: Command, content: Content): Command {
  command
    .addOption(new Option('--format <format>', 'md, unless --out ends in another').choices(FORMATS[content]))
    .option('--out <path>', 'write to this file, or into this folder, instead of standard output')
    .option('--force', 'replace files that exist');
  return content === 'notes' ? command.option('--transcript', 'put the transcript below the notes') : command;
}

/** Where a command's meetings go. Make it before any slow work: it refuses at once what could not be written. */
export class Output {
  readonly format: MeetingFormat;
  readonly #options: OutputOptions;
  /** Undefined for standard output. */
  readonly #path: string | undefined;
  readonly #isFolder: boolean;
  readonly #names = new Set<string>();
  readonly #todos: Pick<Meeting, 'title' | 'date' | 'items'>[] = [];
  #written = 0;

  constructor(options: OutputOptions, content: Content, { several = false } = {}) {
    const path = options.out === '-' ? undefined : options.out;
    const extension = extname(path ?? '')
      .slice(1)
      .toLowerCase();
    this.#options = options;
    this.#path = path;
    this.#isFolder =
      path !== undefined &&
      (/[/\\]$/.test(path) || (existsSync(path) ? statSync(path).isDirectory() : several && !extension));
    const implied = this.#isFolder ? undefined : MEETING_FORMATS.find((format) => format === extension);
    this.format = options.format ?? implied ?? 'md';
    if (extension === 'pdf' && !this.#isFolder) {
      throw new JiyaoError(
        'usage',
        'The desktop app saves PDF. Here, write an .html file and print it from a browser.',
      );
    }
    if (!FORMATS[content].includes(this.format)) {
      throw new JiyaoError(
        'usage',
        `This command writes ${FORMATS[content].join(', ')}, but not ${this.format}.`,
      );
    }
    if (several) this.#checkJoinable();
    if (path !== undefined) this.#guard(() => this.#checkPath(path));
    else if (this.format === 'docx' && process.stdout.isTTY) {
      throw new JiyaoError('usage', 'A Word document cannot be shown in a terminal. Name a file with --out.');
    }
  }

  async writeMeeting(meeting: Meeting, home: string): Promise<void> {
    const { title, date, items } = meeting;
    if (this.format === 'csv' && !this.#isFolder) return void this.#todos.push({ title, date, items });
    const template = templateFor(home, meeting.template);
    const transcript = this.#options.transcript ?? false;
    this.#write(await exportMeeting(meeting, { format: this.format, transcript, template }), meeting);
  }

  /** `date` names the file, when `--out` is a folder. */
  writeTranscript(meeting: TranscribedMeeting & Pick<Meeting, 'date'>): void {
    const format = TRANSCRIPT_FORMATS.find((candidate) => candidate === this.format)!;
    this.#write(exportTranscript(meeting, format), meeting);
  }

  /** Call after the last meeting: a table of todos is written whole. */
  async finish(): Promise<void> {
    if (this.#todos.length === 0) return;
    const table = await exportTodos(this.#todos);
    this.#guard(() => this.#append(table));
  }

  #write(content: Exported, meeting: Named): void {
    this.#guard(() =>
      this.#isFolder ? this.#addToFolder(this.#path!, content, meeting) : this.#append(content),
    );
  }

  #append(content: Exported): void {
    const path = this.#path;
    const isFirst = this.#written++ === 0;
    if (!isFirst) this.#checkJoinable();
    const next = !isFirst && this.format === 'md' ? `\n${String(content)}` : content;
    if (path === undefined) return void process.stdout.write(next);
    if (!isFirst) return appendFileSync(path, next);
    if (isDevice(path)) return writeFileSync(path, next);
    mkdirSync(dirname(path), { recursive: true });
    if (this.#options.force) writeFileAtomic.sync(path, Buffer.from(next));
    else if (!createFile(path, next)) throw taken(path);
    console.error(`Wrote ${path}`);
  }

  #addToFolder(folder: string, content: Exported, meeting: Named): void {
    mkdirSync(folder, { recursive: true });
    const nameOfCopy = (copy: number): string => exportFileName(meeting, this.format, copy);
    const name = this.#options.force
      ? this.#replace(folder, nameOfCopy, content)
      : writeNewFile(folder, nameOfCopy, content);
    console.error(`Wrote ${join(folder, name)}`);
  }

  /** Replaces the file of an earlier run, but never a namesake from this one, in any case of letters. */
  #replace(folder: string, nameOfCopy: (copy: number) => string, content: Exported): string {
    let copy = 1;
    while (this.#names.has(nameOfCopy(copy).toLowerCase())) copy++;
    const name = nameOfCopy(copy);
    this.#names.add(name.toLowerCase());
    writeFileAtomic.sync(join(folder, name), Buffer.from(content));
    return name;
  }

  #checkJoinable(): void {
    if (this.#isFolder || JOINABLE.includes(this.format)) return;
    throw new JiyaoError('usage', `One ${this.format} file holds one meeting. Name a folder with --out.`);
  }

  #checkPath(path: string): void {
    if (path === '') throw new JiyaoError('usage', '--out needs a path.');
    if (!this.#isFolder && !this.#options.force && existsSync(path) && !isDevice(path)) throw taken(path);
    let nearest = resolve(path);
    while (!statSync(nearest, { throwIfNoEntry: false }) && nearest !== dirname(nearest))
      nearest = dirname(nearest);
    if ((this.#isFolder || nearest !== resolve(path)) && !statSync(nearest).isDirectory()) {
      throw new JiyaoError('cannot-write', `Cannot write ${path}: ${nearest} is not a folder.`);
    }
    accessSync(nearest, constants.W_OK);
  }

  #guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      const cause = systemCause(error);
      throw cause ? new JiyaoError('cannot-write', `Cannot write ${this.#path}: ${cause}.`) : error;
    }
  }
}

const taken = (path: string): JiyaoError =>
  new JiyaoError('file-exists', `${path} exists. Add --force to replace it.`);

/** Such as /dev/null or a pipe. */
const isDevice = (path: string): boolean => existsSync(path) && !statSync(path).isFile();
