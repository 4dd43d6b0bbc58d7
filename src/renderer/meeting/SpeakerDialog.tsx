import { useState, type ReactNode } from 'react';
import { Button } from '../parts/Button.tsx';
import { Dialog } from '../parts/Dialog.tsx';
import { act } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { send } from '../state/core.ts';
import { remember } from '../state/undo.ts';
import { useStrings } from '../strings/index.ts';

interface SpeakerDialogProps {
  meetingId: string;
  name: string;
  speakers: string[];
  onClose(): void;
}

export function SpeakerDialog({ meetingId, name, speakers, onClose }: SpeakerDialogProps): ReactNode {
  const t = useStrings();
  const remembersVoices = useApp((state) => state.settings.rememberVoices);
  const [typed, setTyped] = useState(name);
  const to = typed.trim();
  const others = speakers.filter((other) => other !== name);
  const merges = others.includes(to);

  async function submit(): Promise<void> {
    onClose();
    if (to === name || !(await act('speakers.rename', { meetingId, from: name, to })) || merges) return;
    remember(() => send('speakers.rename', { meetingId, from: to, to: name }));
  }

  return (
    <Dialog label={t.speaker.rename(name)} onClose={onClose}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <h2>{t.speaker.rename(name)}</h2>
        <label className="field">
          {t.speaker.name}
          <input
            value={typed}
            maxLength={200}
            onChange={(event) => setTyped(event.target.value)}
            onFocus={(event) => event.target.select()}
          />
        </label>
        {others.length > 0 && (
          <fieldset className="merge-choices">
            <legend>{t.speaker.sameAs}</legend>
            {others.map((other) => (
              <button
                key={other}
                type="button"
                className="chip"
                aria-pressed={other === to}
                onClick={() => setTyped(other)}
              >
                <span className="one-line">{other}</span>
              </button>
            ))}
          </fieldset>
        )}
        <p className="hint">
          {merges
            ? t.speaker.mergeHint(name, to)
            : remembersVoices
              ? t.speaker.rememberHint
              : t.speaker.renameHint}
        </p>
        <div className="row end">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" type="submit" disabled={!to}>
            {merges ? t.speaker.merge : t.common.save}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
