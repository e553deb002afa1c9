import { randomUUID } from 'node:crypto';
import {
  newHolds,
  statusAfterReport,
  type HoldReason,
} from '../../../domain/orders/channel-report.ts';
import { isDispatched, isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { addMs, DAY_MS, earlier, HOUR_MS, type Instant } from '../../../domain/time.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { ChannelOrder } from '../../connectors/connector.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import { sha256 } from '../../secrets.ts';
import { loadConfig } from '../accounts/config.ts';
import { refreshListings } from '../listings/targets.ts';
import { forwardOrder } from '../notifications/notify.ts';
import { supersedeHistory } from '../sales-import/links.ts';
import { cancelledNumbers } from '../shipping/order-labels.ts';
import { reportedBuyer } from './buyer-data.ts';
import { holdIfFlagged } from './holds.ts';
import { storeLines } from './intake-lines.ts';
import { lineRows, orderByExternalId, type OrderRow } from './queries.ts';
import { keepAsPartShipment, recordStatus, transition, type OrderChanges } from './transition.ts';

/** Whether a report holds nothing that is not already stored. Channels repeat and reorder them. */
export function isOldNews(
  known: Pick<OrderRow, 'channel_updated_at' | 'channel_digest'>,
  report: ChannelOrder,
): boolean {
  return (
    report.updatedAt < (known.channel_updated_at ?? '') || digestOf(report) === known.channel_digest
  );
}

function digestOf(report: ChannelOrder): string {
  return sha256(JSON.stringify(report));
}

/** Stores what a channel says about an order. Seeing an order again updates it. */
export async function receiveOrder(
  ctx: WriteContext,
  channelId: number,
  report: ChannelOrder,
): Promise<number> {
  const known = await orderByExternalId(ctx, channelId, report.externalId);
  if (known && isOldNews(known, report)) return known.id;

  const stored = known ?? (await insertOrder(ctx, channelId, report));
  const linesChanged = await storeLines(ctx, stored, report.lines);
  const order = linesChanged ? await reopenIfMoreToShip(ctx, stored) : stored;
  const facts = { ...factsOf(report, ctx.now), ...(await reportedBuyer(ctx, order, report)) };
  const { address = order.address } = facts;
  const revised = known !== undefined && (linesChanged || address !== known.address);

  const decision = await decideStatus(ctx, order, report, {
    isNew: !known,
    revised,
    hasAddress: address !== null,
  });
  const at = earlier(timeOf(report, decision.status, !known), ctx.now);
  if (!known && decision.status === order.status)
    await recordStatus(ctx, order.id, order.status, at);
  const saved = await transition(ctx, order, {
    to: decision.status,
    at,
    left: report.status === OrderStatus.Cancelled && report.shippedAt !== undefined,
    changes: {
      ...facts,
      ...decision,
      tracking: await mergeTracking(ctx, order, report),
      revision: order.revision + (revised ? 1 : 0),
    },
  });

  await holdIfFlagged({ ...ctx, at }, saved);

  // A sale or a cancellation has moved the channel's own figure, whatever it did to ours.
  if (linesChanged || report.status === OrderStatus.Cancelled)
    await resendListingsOf(ctx, channelId, order.id);
  if (!known) {
    await supersedeHistory(ctx, saved);
    ctx.emit({ type: 'order-new', id: order.id });
    // A newly connected channel brings weeks of history, which is no news to anyone.
    if (report.placedAt > addMs(ctx.now, -DAY_MS) && report.status !== OrderStatus.Cancelled)
      await forwardOrder(ctx, order.id);
  }
  return order.id;
}

/** Sends a channel the quantities of an order's products again, although ours may not have changed. */
export async function resendListingsOf(
  ctx: WriteContext,
  channelId: number,
  orderId: number,
): Promise<void> {
  const productIds = (await lineRows(ctx, [orderId])).flatMap((line) => line.product_id ?? []);
  await refreshListings(ctx, productIds, { resendTo: channelId });
}

/** When units are added to an order that has shipped, the parcel that left becomes a part shipment. */
async function reopenIfMoreToShip(ctx: WriteContext, order: OrderRow): Promise<OrderRow> {
  if (order.status !== OrderStatus.Shipped) return order;
  const lines = await lineRows(ctx, [order.id]);
  if (lines.every((line) => line.shipped >= line.quantity - line.cancelled)) return order;

  await keepAsPartShipment(ctx, order.id);
  const reopened = await transition(ctx, order, {
    to: OrderStatus.Check,
    changes: { hold: 'changed_after_packing' },
  });
  // Forgetting the channel's last status makes a repeated "shipped" count for the new units too.
  return { ...reopened, channel_status: null };
}

/** A bare order in Unknown, which the rest of intake then fills in like any update. */
function insertOrder(
  ctx: WriteContext,
  channelId: number,
  report: ChannelOrder,
): Promise<OrderRow> {
  return ctx.db
    .insertInto('orders')
    .values({
      account_id: ctx.accountId,
      channel_id: channelId,
      external_id: report.externalId,
      number: report.externalId,
      portal: 'unknown',
      status: OrderStatus.Unknown,
      holds_raised: '[]',
      currency: report.currency,
      fulfilled_by: report.fulfilledBy,
      pick_up: 0,
      tracking: '[]',
      created_at: report.placedAt,
      ...stamp(ctx),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
}

function factsOf(report: ChannelOrder, now: Instant): OrderChanges {
  return {
    number: report.number ?? report.externalId,
    portal: report.portal ?? 'unknown',
    channel_status: report.status,
    // A channel's clock that runs far ahead must not make its later reports look old.
    channel_updated_at: earlier(report.updatedAt, addMs(now, HOUR_MS)),
    channel_digest: digestOf(report),
    stock_untaken: flag(report.stockUntaken === true),
    currency: report.currency,
    fulfilled_by: report.fulfilledBy,
    shipping_method: report.shippingMethod ?? null,
    shipping_paid: report.shippingPaid ?? null,
    ship_after: report.shipAfter ?? null,
    ship_by: report.shipBy ?? null,
  };
}

async function decideStatus(
  ctx: WriteContext,
  order: OrderRow,
  report: ChannelOrder,
  { isNew, revised, hasAddress }: { isNew: boolean; revised: boolean; hasAddress: boolean },
): Promise<OrderChanges & { status: OrderStatus }> {
  const local = {
    status: order.status,
    channelStatus: order.channel_status,
    dispatched: order.shipped_at !== null,
    held: order.hold !== null,
  };
  const status = isNew
    ? report.status
    : statusAfterReport(local, report.status, (await loadConfig(ctx)).after_wait_status);
  if (!isOpen(status) || report.fulfilledBy !== 'seller') return { status };

  const raised = fromJson<HoldReason[]>(order.holds_raised);
  // An unpaid order often has no address yet, and paying brings it.
  const shipsGoods = status !== OrderStatus.Waiting && report.lines.some((line) => !line.virtual);
  const needsAddress = shipsGoods && !report.pickUp && !hasAddress;
  const holds = newHolds({ cancelRequested: report.cancelRequested, needsAddress }, raised);
  if (holds[0]) {
    return {
      status: OrderStatus.Check,
      hold: holds[0],
      holds_raised: JSON.stringify([...raised, ...holds]),
    };
  }

  if (revised && status === OrderStatus.Packed)
    return { status: OrderStatus.Check, hold: 'changed_after_packing' };

  const dateIsNews = report.shipAfter !== order.ship_after || status !== order.status;
  const tooEarly = report.shipAfter !== undefined && report.shipAfter > ctx.now;
  if (status === OrderStatus.Ready && tooEarly && dateIsNews) {
    return { status: OrderStatus.Waiting, release_at: report.shipAfter };
  }
  const dateMoved = order.release_at !== null && report.shipAfter !== order.ship_after;
  return { status, ...(dateMoved && { release_at: report.shipAfter ?? ctx.now }) };
}

/** When the goods left or the order closed, as far as the channel tells. */
function timeOf(report: ChannelOrder, status: OrderStatus, isNew: boolean): Instant {
  if (status === OrderStatus.Cancelled) return report.shippedAt ?? report.updatedAt;
  if (!isDispatched(status)) return report.updatedAt;
  // An old order may have been edited yesterday. Taking that for its shipping date would move stock again.
  return report.shippedAt ?? (isNew ? report.placedAt : report.updatedAt);
}

async function mergeTracking(
  ctx: WriteContext,
  order: OrderRow,
  report: ChannelOrder,
): Promise<string> {
  if (report.tracking.length === 0) return order.tracking;
  const cancelled = await cancelledNumbers(ctx, order.id);
  const known = fromJson<Order['detail']['tracking']>(order.tracking);
  const added = report.tracking
    .filter(
      ({ number }) =>
        !cancelled.includes(number) && !known.some((entry) => entry.number === number),
    )
    .map((entry) => ({ ...entry, client_id: randomUUID() }));
  return JSON.stringify([...known, ...added]);
}
