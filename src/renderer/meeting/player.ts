import { useEffect } from 'react';
import { create } from 'zustand';
import type { MeetingHeader } from '../../shared/meeting.ts';
import { useApp, useHasJob } from '../state/app.ts';
import { listen } from '../state/core.ts';
import { showToast } from '../state/toasts.ts';
import { revealSegment } from '../state/view.ts';
import { strings } from '../strings/index.ts';

const RATES = [1, 1.25, 1.5, 2];

interface PlayerState {
  /** Null when there is nothing to play, or the sound would end up in a running recording. */
  source: string | null;
  playing: boolean;
  /** Null until the user plays or seeks. */
  positionMs: number | null;
  rate: number;
}

export const usePlayer = create<PlayerState>(() => ({
  source: null,
  playing: false,
  positionMs: null,
  rate: 1,
}));

const audio = new Audio();
audio.onplay = audio.onpause = () => usePlayer.setState({ playing: !audio.paused });
audio.ontimeupdate = () => !audio.paused && usePlayer.setState({ positionMs: audio.currentTime * 1000 });

function unload(): void {
  audio.pause();
  audio.removeAttribute('src');
  audio.load();
  usePlayer.setState({ playing: false });
}

audio.onerror = () => {
  unload();
  showToast({ text: strings().meeting.cannotPlay, isError: true });
};

/** Counts erased stretches, so that the browser does not play them from its memory. */
const useCuts = create(() => 0);
listen('meeting.cut', () => useCuts.setState((cuts) => cuts + 1));

export function seek(positionMs: number): void {
  usePlayer.setState({ positionMs });
  if (audio.src) audio.currentTime = positionMs / 1000;
}

export function playFrom(positionMs: number | null): void {
  const { source } = usePlayer.getState();
  if (!source || positionMs === null) return;
  if (!audio.src) audio.src = source;
  seek(positionMs);
  // `onerror` reports a real failure; a pause that overtakes the start is none.
  audio.play().catch(() => {});
}

/** Shows a moment in the transcript, and plays from there. */
export function goTo({ segmentId, startMs }: { segmentId: number; startMs: number | null }): void {
  revealSegment(segmentId);
  playFrom(startMs);
}

export function togglePlaying(): void {
  if (audio.paused) playFrom(audio.ended ? 0 : (usePlayer.getState().positionMs ?? 0));
  else audio.pause();
}

export function cycleRate(): void {
  const rate = RATES[(RATES.indexOf(usePlayer.getState().rate) + 1) % RATES.length]!;
  audio.playbackRate = audio.defaultPlaybackRate = rate;
  usePlayer.setState({ rate });
}

/** Gives the player this meeting's audio for as long as the meeting is on screen. */
export function usePlaybackOf({ id, hasAudio, state }: MeetingHeader): void {
  const recording = useApp((app) => app.recording.state === 'recording');
  const cuts = useCuts();
  const hasJob = useHasJob(id);
  const available = hasAudio && !recording && state !== 'recording';
  useEffect(() => {
    // A job ends by compressing the file, so each version has an address of its own.
    const { playing, positionMs } = usePlayer.getState();
    unload();
    usePlayer.setState({ source: available ? `audio/${id}?${hasJob}${cuts}` : null });
    if (playing) playFrom(positionMs);
  }, [id, hasJob, available, cuts]);
  useEffect(
    () => () => {
      unload();
      usePlayer.setState({ source: null, positionMs: null });
    },
    [],
  );
}
