import './recording.css';
import { ChevronDown, Mic, MicOff, Pause, Play, SkipForward, Square, Volume2, VolumeX } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { isLive } from '../../shared/activity.ts';
import { formatClock } from '../../shared/clock.ts';
import { useMicrophones } from '../capture/microphones.ts';
import { useCapture } from '../capture/recording-capture.ts';
import { IconButton, ShrinkingButton } from '../parts/Button.tsx';
import { LevelMeter } from '../parts/LevelMeter.tsx';
import { Menu, MenuCheck, MenuSeparator } from '../parts/Menu.tsx';
import { RemoteSign } from '../parts/RemoteSign.tsx';
import { act, setPreference } from '../state/actions.ts';
import { useApp } from '../state/app.ts';
import { showMeeting } from '../state/view.ts';
import { useStrings } from '../strings/index.ts';
import { setPaused, startNext, stopRecording } from './controls.ts';

const NOTICEABLE_LAG_MS = 3000;

function Levels({ muted, paused }: { muted: boolean; paused: boolean }): ReactNode {
  const t = useStrings().recording;
  const { micLevel, systemLevel, system } = useCapture();
  return (
    <>
      <IconButton
        icon={muted ? MicOff : Mic}
        label={t.mute}
        aria-pressed={muted}
        onClick={() => void act('recording.mute', { muted: !muted })}
      />
      <LevelMeter label={t.micLevel} level={muted || paused ? 0 : micLevel} />
      <span className="system-icon" title={system === 'live' ? t.systemLevel : t.systemIsOff}>
        {system === 'live' ? <Volume2 /> : <VolumeX />}
      </span>
      <LevelMeter label={t.systemLevel} level={paused ? 0 : systemLevel} />
    </>
  );
}

function SourceMenu(): ReactNode {
  const t = useStrings();
  const { microphoneId, systemAudio } = useApp((state) => state.settings);
  const microphones = useMicrophones(useCapture((state) => state.mic));
  const choices = [{ deviceId: null, label: t.settings.systemDefault }, ...microphones];
  return (
    <Menu trigger={<IconButton icon={ChevronDown} label={t.recording.sources} />}>
      {choices.map(({ deviceId, label }) => (
        <MenuCheck
          key={deviceId}
          icon={Mic}
          label={label}
          checked={deviceId === microphoneId}
          onChange={() => void setPreference({ microphoneId: deviceId })}
        />
      ))}
      <MenuSeparator />
      <MenuCheck
        icon={Volume2}
        label={t.settings.systemAudio}
        checked={systemAudio}
        onChange={(checked) => void setPreference({ systemAudio: checked })}
      />
    </Menu>
  );
}

/** On every screen for as long as a recording runs. */
export function RecordingBar(): ReactNode {
  const t = useStrings().recording;
  const recording = useApp((state) => state.recording);
  const { state, meetingId, elapsedMs, lagMs, micMuted, recordOnly, remoteHost } = recording;
  const live = isLive(recording);
  const paused = state === 'paused';
  const label = paused ? t.paused : t.recording;

  useEffect(() => void (document.title = live ? `● ${label} · Jiyao` : 'Jiyao'), [live, label]);

  if (!live) return null;
  return (
    <section className={`recording-bar ${state}`} aria-label={t.controls}>
      <button className="recording-state" title={t.show} onClick={() => meetingId && showMeeting(meetingId)}>
        <span className="record-dot" />
        <strong aria-live="polite">{label}</strong>
        <time>{formatClock(elapsedMs)}</time>
      </button>
      <Levels muted={micMuted} paused={paused} />
      <SourceMenu />
      <div className="recording-chips">
        {micMuted && <span className="chip warning">{t.muted}</span>}
        {recordOnly && <span className="chip">{t.recordOnly}</span>}
        {!recordOnly && lagMs >= NOTICEABLE_LAG_MS && (
          <span className="chip" title={t.lagHint}>
            {t.lag(formatClock(lagMs))}
          </span>
        )}
        {remoteHost && <RemoteSign host={remoteHost} />}
      </div>
      <ShrinkingButton
        look="quiet"
        className="start-next"
        icon={SkipForward}
        label={t.next}
        onClick={() => void startNext()}
      />
      <ShrinkingButton
        icon={paused ? Play : Pause}
        label={paused ? t.resume : t.pause}
        onClick={() => void setPaused(!paused)}
      />
      <ShrinkingButton look="danger" icon={Square} label={t.stop} onClick={() => void stopRecording()} />
    </section>
  );
}
