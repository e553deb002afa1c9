import { AlarmClock, CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { wasPackedBeforeHold } from '../../../domain/orders/closed-box.ts';
import { exceptionsOf } from '../../../domain/orders/exceptions.ts';
import { ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import { urgencyOf } from '../../../domain/orders/urgency.ts';
import { subjectOf } from '../../../domain/sync/overlay.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { unsent } from '../../../offline/outbox.ts';
import { useApp } from '../../data/context.tsx';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Inline } from '../../ui/layout.tsx';
import { useNow } from '../../ui/use-now.ts';

const STATUS_TONES: Partial<Record<OrderStatus, Tone>> = {
  [OrderStatus.Ready]: 'info',
  [OrderStatus.Packed]: 'special',
  [OrderStatus.Shipped]: 'success',
  [OrderStatus.Fulfilled]: 'success',
  [OrderStatus.Cancelled]: 'danger',
  [OrderStatus.Check]: 'warning',
  [OrderStatus.Unknown]: 'warning',
};

export function StatusBadge({ status }: { status: OrderStatus }): ReactNode {
  return <Badge tone={STATUS_TONES[status]}>{ORDER_STATUS_NAMES[status]}</Badge>;
}

/** The status, and whatever else a packer should see at a glance. */
export function OrderBadges({ order }: { order: Order }): ReactNode {
  const waiting = unsent(useApp().outbox).some(({ command }) => {
    const { table, id } = subjectOf(command);
    return table === 'orders' && id === order.id;
  });
  const late = urgencyOf(order, useNow()) === 'late';
  const exceptions = exceptionsOf(order);
  return (
    <Inline>
      <StatusBadge status={order.status} />
      {waiting && <CloudUpload role="img" aria-label="Not sent yet" color="var(--text-muted)" />}
      {late && (
        <Badge tone="danger" icon={AlarmClock}>
          Late
        </Badge>
      )}
      {wasPackedBeforeHold(order) && <Badge tone="warning">Has a box</Badge>}
      {exceptions.includes('short') && <Badge tone="danger">Short</Badge>}
      {exceptions.includes('unlinked') && <Badge tone="warning">Unlinked</Badge>}
    </Inline>
  );
}

export function itemsSummary({ lines }: Order): string {
  const wanted = lines.filter((line) => line.quantity > line.cancelled);
  return wanted
    .map(({ title, quantity, cancelled }) => `${quantity - cancelled} × ${title}`)
    .join(', ');
}

export function recipientOf({ detail }: Order): string {
  const { name, company, address } = detail.shippingAddress ?? {};
  const who = [name, company, address].find(Boolean);
  if (detail.pickUp) return who ? `Pick-up: ${who}` : 'Pick-up';
  if (detail.erased) return 'Buyer erased';
  return (
    who ?? (detail.pii && detail.shippingAddress === undefined ? 'Buyer hidden' : 'No address')
  );
}
