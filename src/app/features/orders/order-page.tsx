import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft, CloudOff, Ellipsis } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import {
  nextStatuses,
  ORDER_STATUS_NAMES,
  OrderStatus,
  PENDING_STATUSES,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import { overlayOrder } from '../../../domain/overlay.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrders } from '../../../offline/mirror.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { NotFound } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Confirm } from '../../ui/confirm.tsx';
import { Columns, EmptyState, Page } from '../../ui/layout.tsx';
import { Menu, MenuItem } from '../../ui/overlays.tsx';
import { OrderLines } from './order-lines.tsx';
import { OrderBadges, waitingReason } from './order-parts.tsx';
import { OrderShipping } from './order-shipping.tsx';
import { OrderTimeline } from './order-timeline.tsx';
import { ReleaseButton } from './release-button.tsx';
import { orderLabel, useMoveOrders } from './use-move-orders.ts';

export function OrderPage(): ReactNode {
  const id = Number(useParams({ from: '/app/orders/$id' }).id);
  return Number.isSafeInteger(id) && id > 0 ? <LoadOrder key={id} id={id} /> : <NotFound />;
}

/** From the mirror, or from the server if the order closed too long ago to be there. */
function LoadOrder({ id }: { id: number }): ReactNode {
  const { outbox } = useApp();
  const local = useMirror((db) => readOrders(db, [id]), [id]);
  const remote = useServerData<{ order: Order }>(
    local?.length === 0 ? `/api/orders/${id}` : null,
    outbox.length,
  );
  const order = local?.[0] ?? (remote.data && overlayOrder(remote.data.order, outbox));

  if (order) return <OrderDetail order={order} />;
  if (!remote.failure) return null;
  if (remote.failure.code === 'not_found') return <NotFound />;
  return (
    <EmptyState icon={CloudOff} title="This order is not on this device">
      {remote.failure.message}
    </EmptyState>
  );
}

function OrderDetail({ order }: { order: Order }): ReactNode {
  const { channels, config } = useApp();
  const pending = PENDING_STATUSES.includes(order.status);
  return (
    <Page
      back={
        <Link to={pending ? '/orders/pending' : '/orders/ready'}>
          <ChevronLeft />
          {pending ? 'Pending Orders' : 'Ready to Ship'}
        </Link>
      }
      title={orderLabel(order)}
      status={<OrderBadges order={order} />}
      subtitle={`${channels.get(order.channel)?.internalName ?? ''} · ${formatDateTime(order.created_at, config.timezone)}`}
      actions={<Moves order={order} />}
    >
      {pending && (
        <Banner
          tone="warning"
          title={waitingReason(order)}
          action={<ReleaseButton order={order} />}
        />
      )}
      <Columns aside={<OrderShipping order={order} />}>
        <OrderLines order={order} />
        <OrderTimeline order={order} />
      </Columns>
    </Page>
  );
}

/** Only the moves that are allowed: the usual next one as a button, the rest in a menu. */
function Moves({ order }: { order: Order }): ReactNode {
  const { can } = useApp();
  const moveOrders = useMoveOrders();
  const [cancelling, setCancelling] = useState(false);
  const allowed = nextStatuses(order.status);
  const usual = SHIPPABLE_STATUSES.includes(order.status) ? allowed[0] : undefined;
  const others = allowed.filter((status) => status !== usual && status !== OrderStatus.Cancelled);
  const mayCancel = allowed.includes(OrderStatus.Cancelled) && can('QuantityEdit');
  const labelFor = (status: OrderStatus): string =>
    `Mark ${ORDER_STATUS_NAMES[status].toLowerCase()}`;

  return (
    <>
      {usual && (
        <Button variant="primary" onPress={() => void moveOrders([order], usual)}>
          {labelFor(usual)}
        </Button>
      )}
      {(others.length > 0 || mayCancel) && (
        <Menu trigger={<Button icon={Ellipsis} aria-label="More actions" />}>
          {others.map((status) => (
            <MenuItem key={status} onAction={() => void moveOrders([order], status)}>
              {labelFor(status)}
            </MenuItem>
          ))}
          {mayCancel && (
            <MenuItem danger onAction={() => setCancelling(true)}>
              Cancel order
            </MenuItem>
          )}
        </Menu>
      )}
      {cancelling && (
        <Confirm
          title={`Cancel order ${order.number}?`}
          confirmLabel="Cancel order"
          cancelLabel="Keep order"
          onConfirm={() => moveOrders([order], OrderStatus.Cancelled)}
          onClose={() => setCancelling(false)}
        >
          Stock that has not shipped goes back on sale. This cannot be undone, and it does not
          refund the buyer: do that on the channel.
        </Confirm>
      )}
    </>
  );
}
