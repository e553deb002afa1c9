import type { ReactNode } from 'react';
import { Inline } from '../ui/layout.tsx';

export function Logo({ size = 26 }: { size?: number }): ReactNode {
  return (
    <Inline>
      <img src="/icons/logo.svg" alt="" width={size} height={size} />
      <span style={{ fontSize: size * 0.62, fontWeight: 650, letterSpacing: '-0.02em' }}>
        Packhouse
      </span>
    </Inline>
  );
}
