import { CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { isOpen, ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import { subjectOf } from '../../../domain/overlay.ts';
import type { Order, OrderLine } from '../../../domain/wire/order.ts';
import { unsent } from '../../../offline/outbox.ts';
import { useApp } from '../../data/context.tsx';
import { Badge, type Tone } from '../../ui/badge.tsx';
import { Inline } from '../../ui/layout.tsx';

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

export function isUnlinked(line: OrderLine): boolean {
  return line.product_id === null && !line.virtual && line.cancelled < line.quantity;
}

/** The status, and whatever else a packer should see at a glance. */
export function OrderBadges({ order }: { order: Order }): ReactNode {
  const waiting = unsent(useApp().outbox).some(({ command }) => {
    const { table, id } = subjectOf(command);
    return table === 'orders' && id === order.id;
  });
  return (
    <Inline>
      <StatusBadge status={order.status} />
      {waiting && <CloudUpload role="img" aria-label="Not sent yet" color="var(--text-muted)" />}
      {isOpen(order.status) && order.short && <Badge tone="danger">Short</Badge>}
      {isOpen(order.status) && order.lines.some(isUnlinked) && (
        <Badge tone="warning">Unlinked</Badge>
      )}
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
  if (detail.pickUp) return 'Pick-up';
  return detail.shippingAddress?.name ?? (detail.pii ? 'Buyer hidden' : 'No address');
}

/** Why a pending order is not ready. */
export function waitingReason(order: Order): string {
  if (order.hold === 'cancel_requested') return 'The buyer asked to cancel';
  if (order.hold === 'changed_after_packing')
    return 'Its items or address changed after it was packed';
  if (order.hold === 'missing_address') return 'There is no shipping address';
  if (order.status === OrderStatus.Check) return 'The channel has put it on hold';
  if (order.status === OrderStatus.Unknown) return "The channel's status was not recognised";
  if (order.detail.shipAfter !== null && order.detail.shipAfter > order.updated_at)
    return 'It is not due to ship yet';
  const wasReady = order.history.some(({ status }) => status === OrderStatus.Ready);
  return wasReady
    ? `Set aside by ${order.history.at(-1)?.author ?? 'somebody'}`
    : 'It has not been paid yet';
}

export function matchesSearch(order: Order, search: string): boolean {
  const lines = order.lines.flatMap(({ sku, title }) => [sku, title]);
  const text = [order.number, order.external_id, recipientOf(order), ...lines]
    .join('\n')
    .toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}
