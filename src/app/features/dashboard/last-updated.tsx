import type { ReactNode } from 'react';
import type { Instant } from '../../../domain/time.ts';
import { Age } from '../../ui/age.tsx';
import { Muted } from '../../ui/layout.tsx';

export function LastUpdated({ at }: { at: Instant | undefined }): ReactNode {
  return <Muted>Last updated: {at ? <Age of={at} /> : 'Never'}</Muted>;
}
