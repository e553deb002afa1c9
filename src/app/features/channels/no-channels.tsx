import { Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../../data/context.tsx';
import { isFor, TARGETS } from '../../shell/targets.ts';
import { LinkButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/layout.tsx';

/** Stands in for a screen that has nothing to show until a channel is connected. */
export function NoChannels({ children }: { children: ReactNode }): ReactNode {
  const add = isFor(TARGETS['account.channels'], useApp()) && (
    <LinkButton variant="primary" to="/account/channels">
      Go to Channels
    </LinkButton>
  );
  return (
    <EmptyState icon={Store} title="No channels yet" action={add}>
      {children}
    </EmptyState>
  );
}
