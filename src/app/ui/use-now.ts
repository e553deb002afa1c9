import { useEffect, useState } from 'react';
import type { Instant } from '../../domain/time.ts';

/** The time in milliseconds, renewed twice a minute. */
export function useNowMs(): number {
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return nowMs;
}

export function useNow(): Instant {
  return new Date(useNowMs()).toISOString();
}
