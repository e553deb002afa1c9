import type { Updateable } from 'kysely';
import { hasClosedBox } from '../../../domain/orders/closed-box.ts';
import { trackingText } from '../../../domain/orders/search-text.ts';
import { isDispatched, isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { addMs, type Instant } from '../../../domain/time.ts';

import { stamp, type WriteContext } from '../../context.ts';
import { flag, fromJson } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import { warnOfUnusedLabel } from '../shipping/order-labels.ts';
import { lineRows, type OrderRow } from './queries.ts';
import { settleStock } from './settle.ts';

export type OrderChanges = Updateable<Tables['orders']>;

export function saveOrder(
  ctx: WriteContext,
  id: number,
  changes: OrderChanges = {},
): Promise<OrderRow> {
  const tracking_search = changes.tracking && trackingText(fromJson(changes.tracking));
  const update = ctx.db.updateTable('orders').set({ ...changes, tracking_search, ...stamp(ctx) });
  return update.where('id', '=', id).returningAll().executeTakeFirstOrThrow();
}

export async function recordStatus(
  ctx: WriteContext,
  orderId: number,
  status: OrderStatus,
  at: Instant,
  event?: string,
): Promise<void> {
  const entry = {
    account_id: ctx.accountId,
    order_id: orderId,
    status,
    event,
    author: ctx.actor.name,
    at,
  };
  await ctx.db.insertInto('order_history').values(entry).execute();
}

/** Adds a line to the timeline. Everyone who sees the order reads it, so it must hold no buyer data. */
export function recordEvent(ctx: WriteContext, order: OrderRow, text: string): Promise<void> {
  return recordStatus(ctx, order.id, order.status, ctx.at, text);
}

export interface Transition {
  to: OrderStatus;
  at?: Instant;
  /** The goods have left although the status does not say so, as for a cancelled order. */
  left?: boolean;
  changes?: OrderChanges;
}

/** Puts an order in a status, with all that follows. The caller has decided that it may go there. */
export async function transition(
  ctx: WriteContext,
  order: OrderRow,
  { to, at = ctx.at, left = false, changes }: Transition,
): Promise<OrderRow> {
  const leaves = order.shipped_at === null && (left || isDispatched(to));
  const comesBack = order.shipped_at !== null && isOpen(to);
  if (leaves || comesBack) await setShippedUnits(ctx, order.id, leaves);
  const unpackDue = !leaves && (await leavesBoxToUnpack(ctx, order, to));
  if (to !== order.status) await recordStatus(ctx, order.id, to, at);

  const saved = await saveOrder(ctx, order.id, {
    status: to,
    hold: to === order.status ? order.hold : null,
    closed_at: closedAt(order, to, at),
    unpack_due: flag(unpackDue),
    ...(leaves && {
      shipped_at: at,
      ...(to !== OrderStatus.Cancelled && confirmationDue(ctx, order)),
    }),
    ...(comesBack && { shipped_at: null, ...NO_CONFIRMATION }),
    ...changes,
  });
  await settleStock(ctx, saved, at);
  if (to === OrderStatus.Cancelled && isOpen(order.status) && !leaves)
    await warnOfUnusedLabel(ctx, saved);
  return saved;
}

/** Whether the order ends up cancelled with its goods in a box. */
async function leavesBoxToUnpack(
  ctx: WriteContext,
  order: OrderRow,
  to: OrderStatus,
): Promise<boolean> {
  if (to !== OrderStatus.Cancelled || order.shipped_at !== null) return false;
  if (order.status === to) return order.unpack_due === 1;
  const history = await ctx.db
    .selectFrom('order_history')
    .select('status')
    .where('order_id', '=', order.id)
    .where('event', 'is', null)
    .orderBy('id')
    .execute();
  return hasClosedBox(history);
}

const NO_CONFIRMATION = { confirmation: null, confirm_after: null, confirmation_error: null };

/** Queues telling the channel of a shipment, unless the order has none or the channel told us. */
export function confirmationDue(ctx: WriteContext, order: OrderRow): OrderChanges {
  if (order.channel_status === null || ctx.actor.kind === 'channel') return {};
  const confirm_after = addMs(ctx.now, ctx.timing.shipmentGraceMs);
  return { confirmation: 'due', confirm_after, confirmation_error: null };
}

function closedAt(order: OrderRow, to: OrderStatus, at: Instant): Instant | null {
  if (isOpen(to)) return null;
  return to === order.status ? order.closed_at : at;
}

async function setShippedUnits(ctx: WriteContext, orderId: number, all: boolean): Promise<void> {
  for (const line of await lineRows(ctx, [orderId])) {
    const shipped = all
      ? Math.max(line.shipped, line.quantity - line.cancelled)
      : Math.max(line.shipped_in_part, line.returned);
    await ctx.db.updateTable('order_lines').set({ shipped }).where('id', '=', line.id).execute();
  }
}

/** What has shipped so far stays shipped when the order goes back to an open status. */
export async function keepAsPartShipment(ctx: WriteContext, orderId: number): Promise<void> {
  await ctx.db
    .updateTable('order_lines')
    .set((eb) => ({ shipped_in_part: eb.ref('shipped') }))
    .where('order_id', '=', orderId)
    .execute();
}
