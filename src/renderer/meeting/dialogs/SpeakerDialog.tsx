import { useState, type ReactNode } from 'react';
import type { Meeting } from '../../../shared/meeting.ts';
import { FormDialog } from '../../parts/FormDialog.tsx';
import { useApp } from '../../state/app.ts';
import { useStrings } from '../../strings/index.ts';
import { renameSpeaker } from '../edits.ts';
import { NameChoices } from '../NameChoices.tsx';
import { QuoteButton } from '../notes/QuoteButton.tsx';
import { closeDialog } from './open-dialog.ts';

interface SpeakerDialogProps {
  meeting: Meeting;
  name: string;
  speakers: string[];
}

/** Enough words to tell who is speaking. */
const TELLING_LENGTH = 40;

export function SpeakerDialog({ meeting, name, speakers }: SpeakerDialogProps): ReactNode {
  const t = useStrings();
  const { rememberVoices, myName } = useApp((state) => state.settings);
  const [typed, setTyped] = useState(name);
  const to = typed.trim();
  // An owner who is no speaker was called by name, and is often one of the numbered speakers.
  const named = new Set([...speakers, ...meeting.items.flatMap(({ owner }) => owner ?? []), myName]);
  const others = [...named].filter((other) => other && other !== name);
  const merges = to !== name && speakers.includes(to);
  const lines = meeting.segments.filter(({ speaker }) => speaker === name);
  const sample = lines.find(({ text }) => text.length >= TELLING_LENGTH) ?? lines[0];
  const renameHint = rememberVoices && meeting.hasAudio ? t.speaker.rememberHint : t.speaker.renameHint;

  return (
    <FormDialog
      title={t.speaker.rename(name)}
      action={merges ? t.speaker.merge : t.common.save}
      disabled={!to}
      onSubmit={() => to === name || renameSpeaker(meeting, name, to)}
      onClose={closeDialog}
    >
      <label className="field">
        {t.speaker.name}
        <input
          value={typed}
          maxLength={200}
          onChange={(event) => setTyped(event.target.value)}
          onFocus={(event) => event.target.select()}
        />
      </label>
      {sample && <QuoteButton quote={{ ...sample, segmentId: sample.id }} />}
      <NameChoices label={t.speaker.sameAs} names={others} chosen={to} onChoose={setTyped} />
      <p className="hint">{merges ? t.speaker.mergeHint(name, to) : renameHint}</p>
    </FormDialog>
  );
}
