import { Ellipsis, ListPlus, UserRound } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Segment } from '../../../shared/meeting.ts';
import { IconButton } from '../../parts/Button.tsx';
import { Menu, MenuCheck, MenuItem, MenuSeparator, Submenu } from '../../parts/Menu.tsx';
import { useApp } from '../../state/app.ts';
import { EraseEntry } from '../dialogs/EraseEntry.tsx';
import { useStrings } from '../../strings/index.ts';
import { openDialog } from '../dialogs/open-dialog.ts';
import { attributeSegment } from '../edits.ts';

interface LineMenuProps {
  meetingId: string;
  segment: Segment;
  speakers: string[];
  tabIndex: number;
}

function Entries({ meetingId, segment, speakers }: LineMenuProps): ReactNode {
  const t = useStrings();
  const isFinished = useApp(({ meetings }) => meetings.find(({ id }) => id === meetingId)?.state === 'ready');

  async function giveToNewSpeaker(): Promise<void> {
    let number = speakers.length + 1;
    while (speakers.includes(t.speaker.numbered(number))) number++;
    const name = t.speaker.numbered(number);
    if (await attributeSegment(meetingId, segment, name)) openDialog({ kind: 'speaker', name });
  }

  return (
    <>
      <MenuItem
        icon={ListPlus}
        label={t.transcript.addItem}
        onSelect={() => openDialog({ kind: 'item', line: segment })}
      />
      <Submenu icon={UserRound} label={t.transcript.saidBy} disabled={!isFinished}>
        {speakers.map((name) => (
          <MenuCheck
            key={name}
            label={name}
            checked={name === segment.speaker}
            onChange={(checked) => checked && void attributeSegment(meetingId, segment, name)}
          />
        ))}
        {speakers.length > 0 && <MenuSeparator />}
        <MenuItem label={t.transcript.someoneElse} onSelect={() => void giveToNewSpeaker()} />
      </Submenu>
      <EraseEntry line={segment} disabled={!isFinished} />
    </>
  );
}

/** Only a button until it is first used, since a scrolling transcript makes many lines a second. */
export function LineMenu(props: LineMenuProps): ReactNode {
  const t = useStrings().transcript;
  const [isUsed, setUsed] = useState(false);
  const button = (
    <IconButton icon={Ellipsis} label={t.more} tabIndex={props.tabIndex} onClick={() => setUsed(true)} />
  );
  if (!isUsed) return button;
  return (
    <Menu trigger={button} defaultOpen>
      <Entries {...props} />
    </Menu>
  );
}
