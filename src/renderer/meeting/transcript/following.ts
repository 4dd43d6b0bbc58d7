import { useEffect, useState, type RefObject } from 'react';

const AT_END_PX = 24;
const GESTURE_MS = 400;
const GESTURES = ['wheel', 'touchmove', 'keydown', 'pointerdown', 'pointerup'];

/**
 * Whether a list may scroll by itself. Only the user's own scrolling turns that off, because rows that are
 * measured late move the list too. Reaching the end turns it on again.
 */
export function useFollowing(
  scroller: RefObject<HTMLElement | null>,
): [boolean, (following: boolean) => void] {
  const [following, setFollowing] = useState(true);

  useEffect(() => {
    const element = scroller.current!;
    let gestureUntil = 0;
    const onGesture = (event: Event): void => {
      // A drag of the scroll bar sends nothing between its press and its release.
      gestureUntil = event.type === 'pointerdown' ? Infinity : performance.now() + GESTURE_MS;
    };
    const onRelease = (): void => void (gestureUntil === Infinity && (gestureUntil = 0));
    const onScroll = (): void => {
      if (performance.now() > gestureUntil) return;
      setFollowing(element.scrollHeight - element.scrollTop - element.clientHeight < AT_END_PX);
    };
    const listening = new AbortController();
    const options = { passive: true, signal: listening.signal };
    for (const type of GESTURES) element.addEventListener(type, onGesture, options);
    element.addEventListener('scroll', onScroll, options);
    addEventListener('pointerup', onRelease, options);
    return () => listening.abort();
  }, [scroller]);

  return [following, setFollowing];
}
