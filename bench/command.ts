import { Events } from '../src/main/events.ts';
import { storeTranscript } from '../src/main/jobs/store-transcript.ts';
import { Library } from '../src/main/memory/library.ts';
import { noDesktop, Screen } from '../tests/e2e/support/machine.ts';
import { Profile } from '../tests/e2e/support/profile.ts';
import { featureRows } from './app-features.ts';
import { putToRest } from './app-idle.ts';
import { commandRows } from './command-times.ts';
import { generatedMeeting } from './formats-meetings.ts';
import type { Row } from './report.ts';

const MEETINGS = 1000;

function fillLibrary(home: string): void {
  const library = new Library(home, new Events());
  library.atomically(() => {
    for (let seed = 0; seed < MEETINGS; seed++) {
      const meeting = generatedMeeting(seed, 1, seed % 2 ? 'zh' : 'en');
      library.meetings.update(storeTranscript(library, meeting, meeting).meetingId, { state: 'ready' });
    }
  });
  library.close();
}

/** The command line and the app's features on 1,000 hour-long meetings. The app's idle time passes meanwhile. */
export default async function benchCommands(): Promise<Row[]> {
  const profile = await Profile.create();
  const screen = noDesktop ? undefined : await Screen.open();
  try {
    const resting = screen && (await putToRest(screen));
    fillLibrary(profile.home);
    const rows = await commandRows(profile);
    if (!resting) return [...rows, { work: 'The desktop app', jiyao: `skipped: ${noDesktop}` }];
    return [...(await resting.rows()), ...rows, ...(await featureRows(screen, profile))];
  } finally {
    screen?.close();
    profile.remove();
  }
}
