/** The core removes echo itself, and voice processing would distort what it compares. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** The chosen microphone, or the system's default when that one is away. */
export async function openMicrophone(deviceId: string | null): Promise<MediaStream> {
  const open = (device: MediaTrackConstraints): Promise<MediaStream> =>
    navigator.mediaDevices.getUserMedia({ audio: { ...UNPROCESSED, ...device } });
  return deviceId === null ? open({}) : open({ deviceId: { exact: deviceId } }).catch(() => open({}));
}

export async function openSystemAudio(): Promise<MediaStream> {
  const audio = { ...UNPROCESSED, restrictOwnAudio: true };
  const options = { video: true, audio, systemAudio: 'include' };
  const stream = await navigator.mediaDevices.getDisplayMedia(options);
  for (const track of stream.getVideoTracks()) track.stop();
  // macOS refuses by handing over a track that has already ended.
  if (stream.getAudioTracks()[0]?.readyState !== 'live') throw new Error('No system audio was shared.');
  return stream;
}
