import type { ReactNode } from 'react';
import type { Instant } from '../../domain/time.ts';
import { formatAge } from '../format.ts';
import { useNowMs } from './use-now.ts';

/** "5 min ago", kept current. */
export function Age({ of }: { of: Instant }): ReactNode {
  return <time dateTime={of}>{formatAge(of, useNowMs())}</time>;
}
