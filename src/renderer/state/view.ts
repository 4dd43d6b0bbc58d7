import { create } from 'zustand';
import { listen } from './core.ts';

export const SETTINGS_TABS = ['general', 'recording', 'models', 'language', 'shortcuts', 'library'] as const;
export type SettingsTab = (typeof SETTINGS_TABS)[number];

type View =
  | { name: 'home' | 'search' | 'tasks' | 'diagnostics' }
  | { name: 'meeting'; meetingId: string }
  | { name: 'settings'; tab: SettingsTab };

interface ViewState {
  view: View;
  query: string;
  /** In a narrow window the sidebar is put away until it is asked for. */
  isSidebarOut: boolean;
  isAskOpen: boolean;
  /** The line to bring into view. A new object each time, so that asking twice scrolls twice. */
  revealed: { segmentId: number } | null;
}

const ASK_OPEN_KEY = 'ask-open';

export const useView = create<ViewState>(() => ({
  view: { name: 'home' },
  query: '',
  isSidebarOut: false,
  isAskOpen: sessionStorage.getItem(ASK_OPEN_KEY) === 'true',
  revealed: null,
}));

export const bringSidebar = (isSidebarOut: boolean): void => useView.setState({ isSidebarOut });

export function toggleAsk(): void {
  const isAskOpen = !useView.getState().isAskOpen;
  useView.setState({ isAskOpen, isSidebarOut: false });
  sessionStorage.setItem(ASK_OPEN_KEY, String(isAskOpen));
}

export const showHome = (): void => useView.setState({ view: { name: 'home' } });

export const showScreen = (name: 'tasks' | 'diagnostics'): void => useView.setState({ view: { name } });

export const showSettings = (tab: SettingsTab = 'general'): void =>
  useView.setState({ view: { name: 'settings', tab } });

export const showMeeting = (meetingId: string, segmentId: number | null = null): void =>
  useView.setState({
    view: { name: 'meeting', meetingId },
    revealed: segmentId === null ? null : { segmentId },
  });

export const revealSegment = (segmentId: number): void => useView.setState({ revealed: { segmentId } });

let beforeSearch: View = { name: 'home' };

/** Clearing the search goes back to where it began. */
export function search(query: string): void {
  const { view } = useView.getState();
  if (view.name !== 'search') beforeSearch = view;
  useView.setState({ query, view: query.trim() ? { name: 'search' } : beforeSearch });
}

export const shownMeetingId = ({ view }: ViewState): string | null =>
  view.name === 'meeting' ? view.meetingId : null;

// A search is still being typed in the sidebar.
useView.subscribe(
  ({ view }, before) => view !== before.view && view.name !== 'search' && bringSidebar(false),
);
listen('host.showMeeting', ({ meetingId }) => showMeeting(meetingId));
listen('host.showSettings', () => showSettings());
listen('meeting.removed', ({ meetingId }) => shownMeetingId(useView.getState()) === meetingId && showHome());
