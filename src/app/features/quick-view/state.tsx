import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { proxy } from 'valtio';
import type { Subject } from '../../../domain/sync/overlay.ts';
import { Button } from '../../ui/button.tsx';

export const quickView = proxy<{ subject?: Subject }>({});

/** Undefined closes it. */
export function showQuickView(subject: Subject | undefined): void {
  quickView.subject = subject;
}

export function QuickViewButton({ subject, name }: { subject: Subject; name: string }): ReactNode {
  return (
    <Button
      variant="quiet"
      icon={Eye}
      aria-label={`Quick view: ${name}`}
      onPress={() => showQuickView(subject)}
    />
  );
}
