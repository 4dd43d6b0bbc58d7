import { useEffect, type ReactNode } from 'react';
import type { Meeting } from '../../../shared/meeting.ts';
import { Dialog } from '../../parts/Dialog.tsx';
import { EraseDialog } from './EraseDialog.tsx';
import { useStrings } from '../../strings/index.ts';
import { addItem } from '../edits.ts';
import { ItemForm, LONGEST_TEXT, NEW_ITEM } from '../notes/ItemForm.tsx';
import { closeDialog, useOpenDialog } from './open-dialog.ts';
import { SpeakerDialog } from './SpeakerDialog.tsx';
import { TimeDialog } from './TimeDialog.tsx';

export function MeetingDialogs({ meeting, speakers }: { meeting: Meeting; speakers: string[] }): ReactNode {
  const t = useStrings().item;
  const dialog = useOpenDialog((state) => state.dialog);
  useEffect(() => closeDialog, []);

  if (!dialog) return null;
  if (dialog.kind === 'erase') return <EraseDialog meeting={meeting} line={dialog.line} />;
  if (dialog.kind === 'time') return <TimeDialog meeting={meeting} />;
  if (dialog.kind === 'speaker')
    return <SpeakerDialog meeting={meeting} name={dialog.name} speakers={speakers} />;
  return (
    <Dialog label={t.add} onClose={closeDialog}>
      <div className="dialog-form wide">
        <h2>{t.add}</h2>
        <ItemForm
          content={{ ...NEW_ITEM, text: dialog.line.text.slice(0, LONGEST_TEXT) }}
          speakers={speakers}
          onSave={(content) => addItem(meeting.id, content, [dialog.line.id])}
          onClose={closeDialog}
        />
      </div>
    </Dialog>
  );
}
