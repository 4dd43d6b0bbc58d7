import { create } from 'zustand';
import type { Job, RecordingStatus } from '../../shared/activity.ts';
import type { HostInfo } from '../../shared/contract.ts';
import type { MeetingHeader } from '../../shared/meeting.ts';
import type { Settings } from '../../shared/settings.ts';
import { listen, send } from './core.ts';

interface AppState {
  host: HostInfo;
  settings: Settings;
  meetings: MeetingHeader[];
  jobs: Job[];
  recording: RecordingStatus;
}

/** The page's copy of the core's state. Screens render only once `loadApp` has filled it. */
export const useApp = create(() => ({}) as AppState);

export const useIsDesktop = (): boolean => useApp((state) => state.host.kind === 'desktop');

export const useIsRecordOnly = (meetingId: string): boolean =>
  useApp(({ recording }) => recording.recordOnly && recording.meetingId === meetingId);

export const useHasJob = (meetingId: string): boolean =>
  useApp(({ jobs }) => jobs.some((job) => job.meetingId === meetingId));

const newestFirst = (a: MeetingHeader, b: MeetingHeader): number =>
  b.date.localeCompare(a.date) || b.startedAt.localeCompare(a.startedAt);

/** The command line shares these, and sends this page no events. */
const refreshShared = (): Promise<unknown> =>
  Promise.all([
    send('meetings.list', {}).then((meetings) => useApp.setState({ meetings })),
    send('settings.get', {}).then((settings) => useApp.setState({ settings })),
  ]);

export async function loadApp(): Promise<void> {
  const set = useApp.setState;
  const others = (id: string): MeetingHeader[] =>
    (useApp.getState().meetings ?? []).filter((meeting) => meeting.id !== id);
  listen('host.changed', (host) => set({ host }));
  listen('settings.changed', (settings) => set({ settings }));
  listen('jobs.changed', (jobs) => set({ jobs }));
  listen('recording.changed', (recording) => set({ recording }));
  listen('meeting.changed', (meeting) =>
    set({ meetings: [meeting, ...others(meeting.id)].sort(newestFirst) }),
  );
  listen('meeting.removed', ({ meetingId }) => set({ meetings: others(meetingId) }));

  await Promise.all([
    send('host.info', {}).then((host) => set({ host })),
    send('jobs.list', {}).then((jobs) => set({ jobs })),
    send('recording.status', {}).then((recording) => set({ recording })),
    refreshShared(),
  ]);
  addEventListener('focus', () => void refreshShared().catch(() => {}));
}
