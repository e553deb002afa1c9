import { randomUUID } from 'node:crypto';
import {
  newHolds,
  statusAfterReport,
  type HoldReason,
} from '../../../domain/orders/channel-report.ts';
import { isDispatched, isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { addMs, earlier, HOUR_MS, type Instant } from '../../../domain/time.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { ChannelOrder } from '../../connectors/connector.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import { sha256 } from '../../secrets.ts';
import { loadConfig } from '../accounts/config.ts';
import { refreshListings } from '../listings/targets.ts';
import { storeLines } from './intake-lines.ts';
import { lineRows, orderByExternalId, type OrderRow } from './queries.ts';
import { recordStatus, transition, type OrderChanges } from './transition.ts';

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

  const order = known ?? (await insertOrder(ctx, channelId, report));
  const linesChanged = await storeLines(ctx, order, report.lines);
  const facts = factsOf(report, ctx.now);
  const revised = known !== undefined && (linesChanged || facts.address !== known.address);

  const decision = await decideStatus(ctx, order, report, known === undefined);
  const at = timeOf(report, decision.status, ctx.now);
  if (!known && decision.status === order.status)
    await recordStatus(ctx, order.id, order.status, at);
  await transition(ctx, order, {
    to: decision.status,
    at,
    left: report.status === OrderStatus.Cancelled && report.shippedAt !== undefined,
    changes: {
      ...facts,
      ...decision,
      tracking: mergeTracking(order, report),
      revision: order.revision + (revised ? 1 : 0),
    },
  });

  // A sale or a cancellation has moved the channel's own figure, whatever it did to ours.
  if (linesChanged || report.status === OrderStatus.Cancelled) {
    const productIds = (await lineRows(ctx, [order.id])).flatMap((line) => line.product_id ?? []);
    await refreshListings(ctx, productIds, { resendTo: channelId });
  }
  if (!known) ctx.emit({ type: 'order-new', id: order.id });
  return order.id;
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
    currency: report.currency,
    fulfilled_by: report.fulfilledBy,
    shipping_method: report.shippingMethod ?? null,
    shipping_paid: report.shippingPaid ?? null,
    pick_up: flag(report.pickUp),
    ship_after: report.shipAfter ?? null,
    address: report.address ? JSON.stringify(report.address) : null,
  };
}

async function decideStatus(
  ctx: WriteContext,
  order: OrderRow,
  report: ChannelOrder,
  isNew: boolean,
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
  const needsAddress = shipsGoods && !report.pickUp && !report.address;
  const holds = newHolds({ cancelRequested: report.cancelRequested, needsAddress }, raised);
  if (holds[0]) {
    return {
      status: OrderStatus.Check,
      hold: holds[0],
      holds_raised: JSON.stringify([...raised, ...holds]),
    };
  }

  const dateIsNews = report.shipAfter !== order.ship_after || status !== order.status;
  const tooEarly = report.shipAfter !== undefined && report.shipAfter > ctx.now;
  if (status === OrderStatus.Ready && tooEarly && dateIsNews) {
    return { status: OrderStatus.Waiting, release_at: report.shipAfter };
  }
  const dateMoved = order.release_at !== null && report.shipAfter !== order.ship_after;
  return { status, ...(dateMoved && { release_at: report.shipAfter ?? ctx.now }) };
}

/** When the goods left or the order closed, as far as the channel tells. */
function timeOf(report: ChannelOrder, status: OrderStatus, now: Instant): Instant {
  const left = isDispatched(status) || status === OrderStatus.Cancelled;
  return earlier((left ? report.shippedAt : undefined) ?? report.updatedAt, now);
}

function mergeTracking(order: OrderRow, report: ChannelOrder): string {
  const known = fromJson<Order['detail']['tracking']>(order.tracking);
  const added = report.tracking
    .filter(({ number }) => !known.some((entry) => entry.number === number))
    .map((entry) => ({ ...entry, client_id: randomUUID() }));
  return JSON.stringify([...known, ...added]);
}
