import { useEffect, useState } from 'react';
import { LAN_PATH } from '../../../domain/lan-paths.ts';

const ASK_EVERY_MS = 2000;

/** Whether this device accepts the certificate at `origin`. Keeps asking while the person is in Settings. */
export function useTrusted(origin: string): boolean {
  const [trusted, setTrusted] = useState(location.protocol === 'https:');

  useEffect(() => {
    if (trusted) return;
    function ask(): void {
      // A browser tells a page nothing about a refused certificate: the call just fails.
      fetch(origin + LAN_PATH).then(
        () => setTrusted(true),
        () => undefined,
      );
    }
    ask();
    const timer = setInterval(ask, ASK_EVERY_MS);
    return () => clearInterval(timer);
  }, [origin, trusted]);

  return trusted;
}
