import { addAbortSignal, type Readable } from 'node:stream';
import type { Command } from 'commander';
import { z } from 'zod';
import { JiyaoError } from '../../../shared/errors.ts';
import type { Assistant } from '../../assistant.ts';
import { finishBackgroundWork } from '../finish.ts';
import { interrupted } from '../interrupt.ts';
import { printEvent, printEvents, showTranscript } from '../live-lines.ts';
import { MeetingOptions, dateOption, withModelOptions } from '../options.ts';
import { Output, addOutputOptions, type OutputOptions } from '../output.ts';
import { withProgress } from '../progress.ts';

const Options = MeetingOptions.extend({ input: z.literal('-') });

/** Hands whole samples to the recorder, until the input ends, Ctrl+C is pressed or the recorder gives up. */
async function feed({ recorder, events }: Assistant, input: Readable): Promise<void> {
  const stop = new AbortController();
  void interrupted(stop.signal).then(() => stop.abort());
  events.on('recording.changed', ({ state }) => state === 'idle' && stop.abort());
  let halfSample = Buffer.alloc(0);
  try {
    for await (const chunk of addAbortSignal(stop.signal, input)) {
      const bytes = Buffer.concat([halfSample, chunk as Buffer]);
      halfSample = bytes.subarray(bytes.length & ~1);
      recorder.append(new Int16Array(Uint8Array.from(bytes.subarray(0, bytes.length & ~1)).buffer), null);
    }
  } catch (error) {
    if (!stop.signal.aborted) throw error;
  } finally {
    stop.abort();
  }
}

export function addRecord(program: Command, assistant: Assistant): void {
  const command: Command = program
    .command('record')
    .description(
      'record a meeting from standard input, with live transcript and notes, until it ends or Ctrl+C',
    )
    .option('--input <->', '16 kHz mono 16-bit little-endian PCM on standard input', '-')
    .addOption(dateOption());

  addOutputOptions(withModelOptions(command), 'notes').action(async (options: OutputOptions) => {
    const { data } = Options.safeParse(options);
    if (!data)
      command.error('error: --input takes only -, for standard input. For a file, use `jiyao notes FILE`.');
    if (process.stdin.isTTY)
      command.error(
        'error: the app (`jiyao`) records the microphone. Here, pipe audio in: arecord -q -f S16_LE -r 16000 -t raw | jiyao record',
      );
    const { input: _, ...choices } = data;
    const output = new Output(options, 'notes');
    const isEventStream = output.format === 'json' && !options.out;
    assistant.engines.checkChoices(choices);

    await withProgress(assistant.events, async () => {
      const onWarm = (): void => (isEventStream ? printEvent('ready') : console.error('Listening.'));
      const { meetingId, take, ready } = assistant.record({
        ...choices,
        recordOnly: false,
        wantsPartials: isEventStream,
        onWarm,
      });
      (isEventStream ? printEvents : showTranscript)(assistant.events, meetingId);
      const hasFailed = ready.then(
        () => false,
        () => true,
      );
      await feed(assistant, process.stdin);
      // The recorder has said why it stopped by itself, and a script must learn that the meeting is cut short.
      if (take.isEnded) process.exitCode = 1;
      assistant.recorder.stopNow();

      if (take.length === 0) {
        await assistant.queue.cancel(meetingId);
        assistant.housekeeper.erase(meetingId);
        throw new JiyaoError('no-audio', 'Standard input ended without any audio.');
      }
      if (await hasFailed) {
        console.error(`The audio is saved. Complete the meeting with: jiyao redo ${meetingId}`);
        await ready;
      }
      const meeting = assistant.library.meeting(meetingId);
      if (isEventStream) printEvent('meeting', meeting);
      else await output.writeMeeting(meeting, assistant.home);
      await output.finish();
      await finishBackgroundWork(assistant);
    });
  });
}
