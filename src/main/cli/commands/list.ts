import type { Command } from 'commander';
import { formatClock } from '../../../shared/clock.ts';
import type { MeetingHeader } from '../../../shared/meeting.ts';
import type { Assistant } from '../../assistant.ts';
import { oneLine } from '../../formats/out/plain.ts';
import { formatOption, FormatOptions } from '../options.ts';

function line({ id, date, durationMs, title, state }: MeetingHeader): string {
  const length = durationMs === null ? '' : formatClock(durationMs);
  const name = oneLine(title) || '(untitled)';
  return `${id}  ${date}  ${length.padStart(7)}  ${name}${state === 'ready' ? '' : `  [${state}]`}`;
}

export function addList(program: Command, assistant: Assistant): void {
  program
    .command('list')
    .description('list the meetings in the library, newest first')
    .addOption(formatOption())
    .action((options) => {
      // A recording whose process died still says `recording` until it is recovered.
      const abandoned = new Set(assistant.queue.abandoned().map(({ meetingId }) => meetingId));
      const meetings = assistant.library.meetings
        .list()
        .map((meeting): MeetingHeader =>
          meeting.state !== 'ready' && abandoned.has(meeting.id)
            ? { ...meeting, state: 'unprocessed' }
            : meeting,
        );

      if (FormatOptions.parse(options).format === 'json') console.log(JSON.stringify(meetings));
      else if (meetings.length > 0) console.log(meetings.map(line).join('\n'));
      else console.error('No meetings yet. Try `jiyao notes FILE`.');
    });
}
