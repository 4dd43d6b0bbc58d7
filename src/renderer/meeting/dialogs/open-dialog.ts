import { create } from 'zustand';
import type { Segment } from '../../../shared/meeting.ts';

type MeetingDialog =
  | { kind: 'speaker'; name: string }
  | { kind: 'item'; line: Segment }
  | { kind: 'erase'; line: Segment | undefined }
  | { kind: 'time' };

/** Held apart from what opens a dialog, since a transcript line leaves the page when it scrolls away. */
export const useOpenDialog = create<{ dialog: MeetingDialog | null }>(() => ({ dialog: null }));

export const openDialog = (dialog: MeetingDialog): void => useOpenDialog.setState({ dialog });

export const closeDialog = (): void => useOpenDialog.setState({ dialog: null });
