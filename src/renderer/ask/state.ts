import { create } from 'zustand';
import type { Action, Choice, Profile, Turn } from '../../shared/ask.ts';
import { copyMeeting, saveMeeting } from '../meeting/share.ts';
import { setPaused, startRecording, stopRecording } from '../recording/controls.ts';
import { act, copy, download } from '../state/actions.ts';
import { listen, send } from '../state/core.ts';
import { attempt } from '../state/toasts.ts';
import { useView } from '../state/view.ts';

interface AskState {
  turns: Turn[];
  detail: Profile['detail'];
}

/** The conversation lives in the core. This is the page's copy, which a reload fetches again. */
export const useAsk = create<AskState>(() => ({
  turns: [],
  detail: 'brief',
}));

export const setDetail = (detail?: Profile['detail']): Promise<boolean> =>
  attempt(async () => useAsk.setState({ detail: (await send('ask.profile', { detail })).detail }));

export const loadConversation = (): Promise<boolean> =>
  attempt(async () => useAsk.setState({ turns: await send('ask.history', {}) }));

export const clearConversation = (): Promise<boolean> => act('ask.clear', {}).then(loadConversation);

export function perform(action: Action): Promise<boolean> {
  if (action.type === 'copy') return attempt(() => copy(action.content));
  if (action.type === 'save') return attempt(async () => download(action.fileName, action.content));
  if (action.type === 'export') {
    const { format, meetingId, transcript } = action;
    return attempt(() =>
      format === 'clipboard'
        ? copyMeeting(meetingId, transcript, true)
        : saveMeeting(meetingId, transcript, format),
    );
  }
  const { command } = action;
  if (command === 'start') return startRecording();
  if (command === 'stop') return stopRecording();
  if (command === 'pause' || command === 'resume') return setPaused(command === 'pause');
  return act('recording.mute', { muted: command === 'mute' });
}

/** This page's latest question. Only its answer acts by itself: never one from another window, or from before a reload. */
let ownTurnId: string | undefined;

function actIfDue(): void {
  const turn = useAsk.getState().turns.find(({ id, state }) => id === ownTurnId && state === 'done');
  if (turn?.action?.type !== 'record' || !turn.action.atOnce) return;
  ownTurnId = undefined;
  void perform(turn.action);
}

export const ask = ({ text, intent }: Omit<Choice, 'label'>, meetingId: string | null): Promise<boolean> =>
  attempt(async () => {
    ownTurnId = await send('ask.start', { text, intent, meetingId });
    actIfDue();
  });

listen('ask.changed', (turn) => {
  useAsk.setState(({ turns }) => ({
    turns: turns.some(({ id }) => id === turn.id)
      ? turns.map((other) => (other.id === turn.id ? turn : other))
      : [...turns, turn],
  }));
  actIfDue();
});
for (const change of ['meeting.removed', 'meeting.cut'] as const)
  listen(change, () => useView.getState().isAskOpen && void loadConversation());
