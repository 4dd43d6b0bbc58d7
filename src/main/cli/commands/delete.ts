import { InvalidArgumentError, Option, type Command } from 'commander';
import { z } from 'zod';
import { formatClock } from '../../../shared/clock.ts';
import { JiyaoError } from '../../../shared/errors.ts';
import { withSpeaker, type Meeting } from '../../../shared/meeting.ts';
import { Stretch } from '../../../shared/storage.ts';
import { parseClock, reachOf, type Reach } from '../../../shared/stretch.ts';
import type { Assistant } from '../../assistant.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { setAsideWarning } from '../../memory/damage.ts';
import { eraseStretch, plan } from '../../upkeep/erase-stretch.ts';

const Options = z.object({
  from: z.number().optional(),
  to: z.number().optional(),
  lines: Stretch.optional(),
  dryRun: z.boolean().optional(),
});

function parseTime(text: string): number {
  const ms = parseClock(text);
  if (ms === null) throw new InvalidArgumentError('Give a time in the meeting, such as 12:30 or 1:02:30.');
  return ms;
}

function parseLines(text: string): Stretch {
  const [, from, to = from] = /^([1-9]\d*)(?:-(\d+))?$/.exec(text) ?? [];
  const { data } = Stretch.safeParse({ unit: 'line', from: Number(from), to: Number(to) });
  if (!data) throw new InvalidArgumentError('Give a line’s number from 1, or a range such as 12-15.');
  return data;
}

/** Both ends are asked for, since there is no undo. */
function stretchOf({ from, to, lines }: z.infer<typeof Options>): Stretch | undefined {
  if (from === undefined && to === undefined) return lines;
  const { data } = Stretch.safeParse({ unit: 'ms', from, to });
  if (!data) throw new JiyaoError('usage', 'Give both --from and a later --to.');
  return data;
}

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;

function describe({ lines, items, sound }: Reach): string {
  const text = `${count(lines.length, 'line')}, ${count(items.length, 'item')}`;
  return sound
    ? `${text} and the audio from ${formatClock(sound.startMs)} to ${formatClock(sound.endMs)}`
    : text;
}

function preview(meeting: Meeting, reach: Reach): void {
  const taken = new Set(reach.lines);
  for (const [index, line] of meeting.segments.entries()) {
    if (!taken.has(line)) continue;
    const time = line.startMs === null ? '' : `${formatClock(line.startMs)}  `;
    console.log(`${String(index + 1).padStart(5)}  ${time}${oneLine(withSpeaker(line))}`);
  }
  console.error(`Would erase ${describe(reach)}.`);
}

export function addDelete(program: Command, assistant: Assistant): void {
  async function erasePart(meeting: Meeting, stretch: Stretch): Promise<string> {
    const erased = describe(plan(meeting, stretch));
    await eraseStretch(assistant, meeting.id, stretch);
    return `Erased ${erased}. A title, summary or notes that you typed are kept.`;
  }

  function eraseWhole(ids: string[]): string {
    for (const id of ids) assistant.queue.requireFree(id);
    for (const id of ids) assistant.housekeeper.erase(id);
    return `Deleted ${ids.join(', ')}.`;
  }

  program
    .command('delete')
    .description('erase meetings with their audio, or one stretch of a meeting, at once and for good')
    .argument('<id...>', 'from `jiyao list`')
    .option('--from <time>', 'erase only from this time, such as 12:30', parseTime)
    .option('--to <time>', 'up to this time', parseTime)
    .addOption(
      new Option('--lines <first-last>', 'erase only these lines, counted from 1')
        .argParser(parseLines)
        .conflicts(['from', 'to']),
    )
    .option('--dry-run', 'print the numbered lines that would go, and erase nothing')
    .action(async (ids: string[], given) => {
      const options = Options.parse(given);
      const stretch = stretchOf(options);
      if (stretch && ids.length > 1) throw new JiyaoError('usage', 'A stretch belongs to one meeting.');
      const { library, home } = assistant;
      for (const id of ids) library.meetings.get(id);
      if (options.dryRun) {
        for (const meeting of ids.map((id) => library.meeting(id))) {
          const all: Stretch = { unit: 'line', from: 1, to: Infinity };
          preview(meeting, stretch ? plan(meeting, stretch) : reachOf(meeting, all));
        }
        return;
      }
      const done = stretch ? await erasePart(library.meeting(ids[0]!), stretch) : eraseWhole(ids);
      const later =
        !(await assistant.upkeep.finish()) &&
        'The last traces, and the copy in the backups, go when the other Jiyao has finished its recording or its work.';
      console.error([done, later, setAsideWarning(home)].filter(Boolean).join(' '));
    });
}
