import { MicOff, Moon, MonitorSmartphone, VolumeX } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { isLive } from '../../shared/activity.ts';
import { retryMicrophone, shareSystemAudio, useCapture } from '../capture/recording-capture.ts';
import { Banner } from '../parts/Banner.tsx';
import { Button } from '../parts/Button.tsx';
import { act } from '../state/actions.ts';
import { useApp, useIsDesktop } from '../state/app.ts';
import { listen } from '../state/core.ts';
import { showSettings } from '../state/view.ts';
import { explain, useStrings } from '../strings/index.ts';
import { stopRecording } from './controls.ts';

/** A headset's noise gate makes the silence warning come and go. */
const RENOTIFY_AFTER_MS = 10 * 60_000;
/** The core's notices that a person in a call must hear of at once. */
const URGENT = ['disk-low', 'disk-failed', 'recording-limit'];

/** During a call the window is usually hidden or behind it. */
function useSystemNotification(text: string | null): void {
  const isDesktop = useIsDesktop();
  const [notifiedAt] = useState(() => new Map<string, number>());
  const notify = useEffectEvent((words: string) => {
    if (!isDesktop || Date.now() - (notifiedAt.get(words) ?? 0) < RENOTIFY_AFTER_MS) return;
    notifiedAt.set(words, Date.now());
    void act('host.notify', { text: words });
  });
  useEffect(() => void (text && notify(text)), [text]);
}

function LiveNotices(): ReactNode {
  const t = useStrings();
  const mic = useCapture((state) => state.mic);
  const system = useCapture((state) => state.system);
  const here = useCapture((state) => state.here);
  const { state, longSilence, micMuted } = useApp((app) => app.recording);
  const wantsSystem = useApp((app) => app.settings.systemAudio);
  const platform = useApp((app) => app.host.platform);
  const isDesktop = useIsDesktop();
  const [dismissed, setDismissed] = useState<string[]>([]);

  const shown = (text: string | false): string | null =>
    text && state === 'recording' && !dismissed.includes(text) ? text : null;
  const micText = shown(mic !== 'live' && mic !== 'opening' && !micMuted && t.microphone[mic]);
  const lacksSystem = system === 'unavailable' || (system === 'off' && !isDesktop);
  const systemHelp = isDesktop ? t.recording.systemHelp(platform) : t.recording.systemHelpBrowser;
  const systemText = shown(here && wantsSystem && lacksSystem && systemHelp);
  const silenceText = shown(longSilence && t.recording.longSilence);
  // Some desktops show no tray, and there a shortcut would start a recording unseen.
  useSystemNotification(mic === 'opening' ? null : t.recording.started);
  // The computer's sleep pauses a recording.
  useSystemNotification(state === 'paused' ? t.recording.isPaused : null);
  useSystemNotification(micText);
  useSystemNotification(systemText);
  useSystemNotification(silenceText);

  return (
    <>
      {micText && (
        <Banner
          icon={MicOff}
          tone="danger"
          text={micText}
          onDismiss={() => setDismissed([...dismissed, micText])}
        >
          {mic === 'denied' ? (
            <Button onClick={retryMicrophone}>{t.common.retry}</Button>
          ) : (
            <Button onClick={() => showSettings('recording')}>{t.microphone.choose}</Button>
          )}
        </Banner>
      )}
      {systemText && (
        <Banner icon={VolumeX} text={systemText} onDismiss={() => setDismissed([...dismissed, systemText])}>
          <Button onClick={shareSystemAudio}>{isDesktop ? t.common.retry : t.recording.share}</Button>
        </Banner>
      )}
      {silenceText && (
        <Banner icon={Moon} text={silenceText}>
          <Button onClick={() => void act('recording.keepGoing', {})}>{t.recording.keepGoing}</Button>
          <Button onClick={() => void stopRecording()}>{t.recording.stopNow}</Button>
        </Banner>
      )}
      {!here && !isDesktop && state === 'recording' && (
        <Banner icon={MonitorSmartphone} tone="info" text={t.recording.otherTab} />
      )}
    </>
  );
}

export function RecordingNotices(): ReactNode {
  const [urgent, setUrgent] = useState<string | null>(null);
  useEffect(
    () => listen('notice', (notice) => URGENT.includes(notice.code) && setUrgent(explain(notice))),
    [],
  );
  useSystemNotification(urgent);
  return useApp((state) => isLive(state.recording)) && <LiveNotices />;
}
