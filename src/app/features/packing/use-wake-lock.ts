import { useEffect } from 'react';

/** Keeps the screen on. The browser drops the lock whenever the tab is hidden, so it is asked for anew. */
export function useWakeLock(): void {
  useEffect(() => {
    if (!('wakeLock' in navigator)) return;
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    function hold(): void {
      // A device that is saving its battery may refuse, and packing goes on all the same.
      if (!document.hidden) lock = navigator.wakeLock.request('screen').catch(() => undefined);
    }
    hold();
    document.addEventListener('visibilitychange', hold);
    return () => {
      document.removeEventListener('visibilitychange', hold);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
