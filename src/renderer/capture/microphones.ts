import { useEffect, useState } from 'react';

/** The microphones by name. A browser names them only once one has been allowed: change `refresh` then. */
export function useMicrophones(refresh: unknown): MediaDeviceInfo[] {
  const [devices, setDevices] = useState<MediaDeviceInfo[]>([]);
  useEffect(() => {
    const list = (): void => void navigator.mediaDevices.enumerateDevices().then(setDevices);
    list();
    navigator.mediaDevices.addEventListener('devicechange', list);
    return () => navigator.mediaDevices.removeEventListener('devicechange', list);
  }, [refresh]);
  const isAlias = (id: string): boolean => id === 'default' || id === 'communications';
  return devices.filter(({ kind, deviceId, label }) => kind === 'audioinput' && label && !isAlias(deviceId));
}
