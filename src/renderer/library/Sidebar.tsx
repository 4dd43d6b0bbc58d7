import './library.css';
import {
  ClipboardList,
  FileDown,
  MessageCircleQuestion,
  Mic,
  PanelLeft,
  Search,
  Settings,
} from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isLive } from '../../shared/activity.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { isEnter } from '../parts/draft.ts';
import { RemoteSign } from '../parts/RemoteSign.tsx';
import { startRecording } from '../recording/controls.ts';
import { act } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import { bringSidebar, search, showSettings, toggleAsk, useView } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { SummaryDialog } from '../summary/SummaryDialog.tsx';
import { pickImports } from './imports.ts';
import { Jobs } from './Jobs.tsx';
import { MeetingList } from './MeetingList.tsx';
import { SidebarLinks } from './SidebarLinks.tsx';

export const SEARCH_FIELD_ID = 'search';

function SearchField(): ReactNode {
  const t = useStrings().library;
  const query = useView((state) => state.query);
  return (
    <label className="search-field">
      <Search />
      <input
        id={SEARCH_FIELD_ID}
        type="search"
        aria-label={t.search}
        placeholder={t.search}
        maxLength={1000}
        value={query}
        onChange={(event) => search(event.target.value)}
        onFocus={(event) => event.target.select()}
        onClick={() => query && search(query)}
        onKeyDown={(event) => {
          if (!isEnter(event)) return;
          event.preventDefault();
          search(query);
          bringSidebar(false);
          document.querySelector<HTMLElement>('.hit-match')?.focus();
        }}
      />
    </label>
  );
}

/** Stands in for the sidebar in a narrow window. */
export function SidebarBar(): ReactNode {
  const t = useStrings();
  const live = useApp((state) => isLive(state.recording));
  const isOut = useView((state) => state.isSidebarOut);
  return (
    <div className="sidebar-bar">
      <Button look="quiet" icon={PanelLeft} aria-expanded={isOut} onClick={() => bringSidebar(!isOut)}>
        {t.library.name}
      </Button>
      <IconButton icon={MessageCircleQuestion} label={t.ask.name} onClick={toggleAsk} />
      {!live && <IconButton icon={Mic} label={t.recording.start} onClick={() => void startRecording()} />}
      {isOut && <div className="sidebar-shade" aria-hidden onClick={() => bringSidebar(false)} />}
    </div>
  );
}

export function Sidebar(): ReactNode {
  const t = useStrings();
  const isDesktop = useIsDesktop();
  const live = useApp((state) => isLive(state.recording));
  const remote = useApp((state) => state.settings.remoteModel);
  const [summarizing, setSummarizing] = useState(false);

  return (
    <aside className="sidebar" aria-label={t.library.name}>
      <Button look="primary" icon={Mic} disabled={live} onClick={() => void startRecording()}>
        {t.recording.new}
      </Button>
      <SearchField />
      <SidebarLinks />
      <MeetingList />
      <Jobs />
      {remote.enabled && URL.canParse(remote.url) && <RemoteSign host={new URL(remote.url).host} />}
      <div className="sidebar-foot">
        <Button look="quiet" icon={FileDown} onClick={pickImports}>
          {t.library.import}
        </Button>
        <IconButton
          icon={ClipboardList}
          label={t.shortcuts.summarizeClipboard}
          onClick={() => (isDesktop ? void act('host.summarizeClipboard', {}) : setSummarizing(true))}
        />
        <IconButton icon={Settings} label={t.settings.name} onClick={() => showSettings()} />
      </div>
      {summarizing && <SummaryDialog onClose={() => setSummarizing(false)} />}
    </aside>
  );
}
