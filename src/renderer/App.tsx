import { useEffect, type ReactNode } from 'react';
import { AskPanel } from './ask/AskPanel.tsx';
import { DiagnosticsScreen } from './diagnostics/DiagnosticsScreen.tsx';
import { DropZone } from './library/DropZone.tsx';
import { Home } from './library/Home.tsx';
import { SearchResults } from './library/SearchResults.tsx';
import { Sidebar, SidebarBar } from './library/Sidebar.tsx';
import { MeetingScreen } from './meeting/MeetingScreen.tsx';
import { Notices } from './Notices.tsx';
import { Toasts } from './parts/Toasts.tsx';
import { RecordingBar } from './recording/RecordingBar.tsx';
import { SettingsScreen } from './settings/SettingsScreen.tsx';
import { useApp } from './state/app.ts';
import { onWindowKey } from './keyboard.ts';
import { useView } from './state/view.ts';
import { SummaryWindow } from './summary/SummaryWindow.tsx';
import { TasksScreen } from './tasks/TasksScreen.tsx';
import { Welcome } from './welcome/Welcome.tsx';

function Screen(): ReactNode {
  const view = useView((state) => state.view);
  if (view.name === 'meeting') return <MeetingScreen key={view.meetingId} meetingId={view.meetingId} />;
  if (view.name === 'settings') return <SettingsScreen tab={view.tab} />;
  if (view.name === 'tasks') return <TasksScreen />;
  if (view.name === 'diagnostics') return <DiagnosticsScreen />;
  return view.name === 'search' ? <SearchResults /> : <Home />;
}

export function App(): ReactNode {
  const welcomed = useApp((state) => state.settings.welcomed);
  // A recording started from the tray, or a dropped file, does not wait for the welcome.
  const atHome = useView((state) => state.view.name === 'home');
  const firstRun = !welcomed && atHome;
  const asking = useView((state) => state.isAskOpen);

  useEffect(() => {
    addEventListener('keydown', onWindowKey);
    return () => removeEventListener('keydown', onWindowKey);
  }, []);

  return (
    <div className="app">
      {!firstRun && <Sidebar />}
      <main className="main">
        {!firstRun && <SidebarBar />}
        <RecordingBar />
        <Notices />
        {firstRun ? <Welcome /> : <Screen />}
        <Toasts />
      </main>
      {asking && <AskPanel />}
      <DropZone />
      <SummaryWindow />
    </div>
  );
}
