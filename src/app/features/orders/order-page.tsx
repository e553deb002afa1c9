import { Link, useParams } from '@tanstack/react-router';
import { ChevronLeft, CloudOff } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { recipientHash } from '../../../domain/orders/flags.ts';
import {
  isOpen,
  OPEN_STATUSES,
  PENDING_STATUSES,
  SHIPPABLE_STATUSES,
} from '../../../domain/orders/status.ts';
import { overlayOrder } from '../../../domain/sync/overlay.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { readOrders, readOrdersIn } from '../../../offline/mirror.ts';
import { useServerData } from '../../api/use-server-data.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { formatDateTime } from '../../format.ts';
import { NotFound } from '../../shell/dead-ends.tsx';
import { Banner } from '../../ui/banner.tsx';
import { Columns, EmptyState, Page } from '../../ui/layout.tsx';
import { LabelsCard } from '../shipping/labels-card.tsx';
import { OrderLink, ReleaseButton, UnpackedButton } from './order-buttons.tsx';
import { OrderFlags } from './order-flags.tsx';
import { OrderLines } from './order-lines.tsx';
import { OrderMoves } from './order-moves.tsx';
import { GiftCard, RecipientCard } from './order-recipient.tsx';
import { OrderShipping } from './order-shipping.tsx';
import { OrderTimeline } from './order-timeline.tsx';
import { OrderBadges } from './parts.tsx';
import { orderLabel } from './use-move-orders.ts';
import { waitingReason } from './waiting-reason.ts';

export function OrderPage(): ReactNode {
  const id = Number(useParams({ from: '/app/orders/$id' }).id);
  return Number.isSafeInteger(id) && id > 0 ? <LoadOrder key={id} id={id} /> : <NotFound />;
}

/** From the mirror, or from the server if the order closed too long ago to be there. */
function LoadOrder({ id }: { id: number }): ReactNode {
  const { outbox } = useApp();
  const local = useMirror((db) => readOrders(db, [id]), [id]);
  const version = useMirror(async (db) => (await db.state.get('mirror'))?.download?.version, []);
  const remote = useServerData<{ order: Order }>(
    local?.length === 0 ? `/api/orders/${id}` : null,
    version,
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

function listOf({ status }: Order): { to: string; label: string } {
  if (SHIPPABLE_STATUSES.includes(status)) return { to: '/orders/ready', label: 'Ready to Ship' };
  if (PENDING_STATUSES.includes(status)) return { to: '/orders/pending', label: 'Pending Orders' };
  return { to: '/orders/search', label: 'Order Search' };
}

function OrderDetail({ order }: { order: Order }): ReactNode {
  const { channels, config } = useApp();
  const list = listOf(order);
  return (
    <Page
      back={
        <Link to={list.to}>
          <ChevronLeft />
          {list.label}
        </Link>
      }
      title={orderLabel(order)}
      status={<OrderBadges order={order} />}
      subtitle={`${channels.get(order.channel)?.internalName ?? ''} · ${formatDateTime(order.created_at, config.timezone)}`}
      actions={<OrderMoves order={order} />}
    >
      {PENDING_STATUSES.includes(order.status) && (
        <Banner
          tone="warning"
          title={waitingReason(order, config.timezone)}
          action={<ReleaseButton order={order} />}
        />
      )}
      {order.unpack_due && (
        <Banner
          tone="warning"
          title="Cancelled after packing"
          action={<UnpackedButton order={order} />}
        >
          Its items are on sale again. Find the box and put them back on the shelf.
        </Banner>
      )}
      <OrderFlags order={order} />
      {isOpen(order.status) && <SameRecipient order={order} />}
      <Columns
        aside={
          <>
            <RecipientCard order={order} />
            <OrderShipping order={order} />
            <LabelsCard order={order} />
          </>
        }
      >
        <OrderLines order={order} />
        <GiftCard order={order} />
        <OrderTimeline order={order} />
      </Columns>
    </Page>
  );
}

function SameRecipient({ order }: { order: Order }): ReactNode {
  const hash = recipientHash(order);
  const others = useMirror(
    async (db) => {
      const open = hash === undefined ? [] : await readOrdersIn(db, OPEN_STATUSES);
      return open.filter((other) => other.id !== order.id && recipientHash(other) === hash);
    },
    [hash, order.id],
  );
  if (!others?.length) return null;
  return (
    <Banner tone="info">
      Also going to this recipient:{' '}
      {others.map((other, index) => (
        <Fragment key={other.id}>
          {index > 0 && ', '}
          <OrderLink order={other} />
        </Fragment>
      ))}
    </Banner>
  );
}
