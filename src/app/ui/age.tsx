import { useEffect, useState, type ReactNode } from 'react';
import type { Instant } from '../../domain/time.ts';
import { formatAge } from '../format.ts';

/** "5 min ago", kept current. */
export function Age({ of }: { of: Instant }): ReactNode {
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 30_000);
    return () => clearInterval(timer);
  }, []);
  return <time dateTime={of}>{formatAge(of, nowMs)}</time>;
}
