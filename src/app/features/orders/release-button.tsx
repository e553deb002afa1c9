import type { ReactNode } from 'react';
import { canRelease } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { api } from '../../api/client.ts';
import { ServerButton } from '../../api/server-button.tsx';
import { showToast } from '../../state/toasts.ts';
import { orderLabel } from './use-move-orders.ts';

export function ReleaseButton({ order }: { order: Order }): ReactNode {
  if (!canRelease(order.status)) return null;
  return (
    <ServerButton
      call={() => api('POST', `/api/orders/${order.id}/release`)}
      onSuccess={() => showToast(`${orderLabel(order)} released.`)}
    >
      Release
    </ServerButton>
  );
}
