import { z } from 'zod';
import { Item } from '../../../shared/item.ts';
import { MAX_TRANSCRIPT_LINES } from '../../../shared/limits.ts';
import { Meeting, Segment } from '../../../shared/meeting.ts';
import { JSON_VERSION } from '../out/json.ts';
import { tooManyLines, Unreadable, type Transcript } from '../transcript.ts';

const UNSAID = { startMs: null, endMs: null, speaker: null };
const PLAIN_ITEM = {
  id: 0,
  owner: null,
  due: null,
  acceptanceCriteria: [],
  modules: [],
  done: false,
  evidence: [],
  quotes: [],
  confidence: 1,
  origin: 'user',
  history: [],
  version: 1,
  edited: false,
};

const withDefaults = <Schema extends z.ZodType>(
  defaults: object,
  schema: Schema,
): z.ZodType<z.output<Schema>> =>
  z.preprocess((value) => (value instanceof Object ? { ...defaults, ...value } : value), schema);

/** `EN` and `zh-CN` are `en` and `zh`. */
const Language = z
  .string()
  .trim()
  .regex(/^[a-z]{2,3}(?:[-_]\w+)*$/i, 'Expected a language code, such as en or zh')
  .transform((code) => code.split(/[-_]/)[0]!.toLowerCase())
  .nullable();

/** With any time zone, or none for this computer's, and with a space or a T. */
const Moment = z
  .string()
  .transform((text) => text.replace(' ', 'T'))
  .pipe(
    z.iso.datetime({ offset: true, local: true, error: 'Expected a time such as 2027-03-10T14:05:00+08:00' }),
  )
  .transform((text) => new Date(text).toISOString());

/** Only the words are required, so that a script can write this format too. */
const Saved = Meeting.omit({ id: true, hasAudio: true, transcribedMs: true, notedMs: true })
  .extend({
    items: withDefaults(PLAIN_ITEM, Item).array(),
    language: Language,
    notesLanguage: Language,
    startedAt: Moment,
    date: z.iso.date('Expected a day as YYYY-MM-DD'),
  })
  .partial()
  .extend({
    segments: withDefaults(UNSAID, Segment.partial({ id: true, channel: true, edited: true })).array(),
  });

const Newer = z.object({ jiyao: z.number().gt(JSON_VERSION) });

function inPlainWords({ code, input, expected }: z.core.$ZodRawIssue): string | undefined {
  if (code !== 'invalid_type') return undefined;
  return input === undefined ? 'missing' : `not of the type ${String(expected)}`;
}

/** One meeting, an array of meetings, or one meeting a line. */
export function readJson(text: string): Transcript[] {
  // Each object is at least a line of a transcript, and costs memory before it can be checked.
  if (text.split(/[{[]/, MAX_TRANSCRIPT_LINES + 1).length > MAX_TRANSCRIPT_LINES) throw tooManyLines();
  const values = parseValues(text.trim());
  if (values.length === 0) throw new Unreadable('it holds no meeting');
  return values.map((value, index) => {
    if (Newer.safeParse(value).success) throw new Unreadable('a newer Jiyao wrote it. Update Jiyao');
    const { data, error } = Saved.safeParse(value, { error: inPlainWords });
    if (data) return data;
    const { path, message } = error.issues[0]!;
    const place = [values.length > 1 && `meeting ${index + 1}`, z.core.toDotPath(path)]
      .filter(Boolean)
      .join(', ');
    throw new Unreadable(`it is not a meeting in Jiyao's JSON (${place || 'top level'}: ${message})`);
  });
}

function parseValues(text: string): unknown[] {
  const lines = text.split(/\r\n?|\n/);
  const isOneALine = /^\{.*\}\s*$/s.test(lines[0]!);
  return (isOneALine ? lines : [text]).flatMap((source, index) => {
    try {
      return source.trim() ? JSON.parse(source) : [];
    } catch (error) {
      const position = /line \d+ column \d+/.exec(String(error))?.[0];
      const place = isOneALine ? `line ${index + 1}` : position;
      throw new Unreadable(`it is not valid JSON${place ? ` at ${place}` : ''}`, { cause: error });
    }
  });
}
