import { useEffect, useEffectEvent } from 'react';

/** A scanner types far faster than this. A longer pause starts a new code. */
const LONGEST_GAP_MS = 500;

/** Hears a keyboard-wedge scanner anywhere outside a field, so that a tablet's keyboard stays down. */
export function useScanner(onScan: (code: string) => void): void {
  const scanned = useEffectEvent(onScan);

  useEffect(() => {
    let code = '';
    let lastKeyMs = 0;
    function onKey(event: KeyboardEvent): void {
      const inField =
        event.target instanceof Element && event.target.matches('input, textarea, select');
      if (inField || event.ctrlKey || event.metaKey) return;
      if (event.timeStamp - lastKeyMs > LONGEST_GAP_MS) code = '';
      lastKeyMs = event.timeStamp;

      // Within a code, Space and Enter must not press whichever button has the focus.
      if (code !== '' && (event.key === 'Enter' || event.key === ' ')) {
        event.preventDefault();
        event.stopPropagation();
      }
      if (event.key.length === 1) code = (code + event.key).trimStart();
      else if (event.key === 'Enter' && code !== '') {
        scanned(code);
        code = '';
      }
    }
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, []);
}
