import { useEffect, useEffectEvent } from 'react';

/** A scanner types far faster than this. A longer pause starts a new code. */
const LONGEST_GAP_MS = 500;
/** Some scanners end a code with Tab. After fewer keys than this, it is a person moving the focus. */
const SHORTEST_BEFORE_TAB = 3;

/** A scanner set to end with CR and LF presses Enter twice, sooner than any hand could. */
const SECOND_ENTER_MS = 100;

const TYPED_INTO = 'input:not([type=checkbox], [type=radio]), textarea, select';

function isForSomethingElse(event: KeyboardEvent): boolean {
  const inField = event.target instanceof Element && event.target.matches(TYPED_INTO);
  // Windows reports AltGr, which many layouts need for signs, as Ctrl with Alt.
  return inField || event.metaKey || (event.ctrlKey && !event.altKey);
}

/** Hears a keyboard-wedge scanner anywhere outside a field, so that a tablet's keyboard stays down. */
export function useScanner(onScan: (code: string) => void): void {
  const scanned = useEffectEvent(onScan);

  useEffect(() => {
    let code = '';
    let lastKeyMs = 0;
    let endedMs = -Infinity;
    function onKey(event: KeyboardEvent): void {
      if (isForSomethingElse(event)) return;
      const { key, timeStamp } = event;
      if (timeStamp - lastKeyMs > LONGEST_GAP_MS) code = '';
      lastKeyMs = timeStamp;

      const ends = key === 'Enter' || (key === 'Tab' && code.length >= SHORTEST_BEFORE_TAB);
      const echoes = key === 'Enter' && timeStamp - endedMs < SECOND_ENTER_MS;
      // Within a code, no key may press the button that has the focus or open the browser's find bar.
      if (echoes || (code !== '' && (ends || key.length === 1))) {
        event.preventDefault();
        event.stopPropagation();
      }
      if (key.length === 1) code = (code + key).trimStart();
      else if (ends && code !== '') {
        endedMs = timeStamp;
        scanned(code.trimEnd());
        code = '';
      }
    }
    addEventListener('keydown', onKey, true);
    return () => removeEventListener('keydown', onKey, true);
  }, []);
}
