import { unique } from '../../../domain/collections.ts';
import type { HoldReason } from '../../../domain/orders/channel-report.ts';
import { judgeMove, reopensWithoutAddress } from '../../../domain/orders/moves.ts';
import { canRelease, ORDER_STATUS_NAMES, OrderStatus } from '../../../domain/orders/status.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { ParsedArgs } from '../../../domain/wire/mutations.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { loadConfig } from '../accounts/config.ts';
import { orderRow } from './queries.ts';
import { confirmationDue, recordEvent, saveOrder, transition } from './transition.ts';

type StatusArgs = Omit<ParsedArgs<'order.setStatus'>, 'from'> & { from?: OrderStatus };

/** A person's status change. Without `from` it starts from whatever the status is now. */
export async function setOrderStatus(
  ctx: WriteContext,
  { orderId, from, to, revision }: StatusArgs,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  if (to === OrderStatus.Cancelled) requirePermission(ctx, 'QuantityEdit');
  const order = await orderRow(ctx, orderId);

  const verdict = judgeMove(order, { from: from ?? order.status, to, revision });
  if (verdict.kind === 'refused') throw new Refusal(verdict.code, verdict.message);
  if (verdict.kind !== 'move') return;

  const detail = { erased: order.erased_at !== null, pickUp: order.pick_up === 1 };
  if (!reopensWithoutAddress({ status: order.status, detail }, to)) {
    await transition(ctx, order, { to });
    return;
  }
  const raised = unique([...fromJson<HoldReason[]>(order.holds_raised), 'missing_address']);
  await transition(ctx, order, {
    to: OrderStatus.Check,
    changes: { hold: 'missing_address', holds_raised: JSON.stringify(raised) },
  });
}

/** The way out of Waiting and Check. */
export async function releaseOrder(ctx: WriteContext, orderId: number): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const order = await orderRow(ctx, orderId);
  if (!canRelease(order.status)) {
    const status = ORDER_STATUS_NAMES[order.status];
    throw new Refusal(
      'move_not_allowed',
      `Only an order in Waiting or Check can be released. This one is ${status}.`,
    );
  }
  const { after_wait_status } = await loadConfig(ctx);
  // Where orders go to Check after waiting, releasing them from there must still lead on.
  const to = after_wait_status === order.status ? OrderStatus.Ready : after_wait_status;
  await transition(ctx, order, { to, changes: { hold: null, release_at: null } });
}

export async function markUnpacked(ctx: WriteContext, orderId: number): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const order = await orderRow(ctx, orderId);
  if (order.unpack_due === 0) return;
  await recordEvent(ctx, await saveOrder(ctx, orderId, { unpack_due: 0 }), 'Unpacked the box');
}

/** For a refused shipment that a person has entered on the channel itself. */
export async function markChannelTold(ctx: WriteContext, orderId: number): Promise<void> {
  requirePermission(ctx, 'OrderView');
  if ((await orderRow(ctx, orderId)).confirmation !== 'failed') return;
  const order = await saveOrder(ctx, orderId, { confirmation: 'sent', confirmation_error: null });
  await recordEvent(ctx, order, 'Told the channel of the shipment by hand');
}

export async function addOrderNote(
  ctx: WriteContext,
  args: ParsedArgs<'order.addNote'>,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const { id } = await orderRow(ctx, args.orderId);
  await ctx.db
    .insertInto('order_notes')
    .values({
      account_id: ctx.accountId,
      order_id: id,
      client_id: args.client_id,
      content: args.content,
      author_type: ctx.actor.kind,
      author: ctx.actor.name,
      created_at: ctx.at,
    })
    .onConflict((conflict) => conflict.columns(['order_id', 'client_id']).doNothing())
    .execute();
  await saveOrder(ctx, id);
}

export async function addTracking(
  ctx: WriteContext,
  args: ParsedArgs<'order.addTracking'>,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const { orderId, ...entry } = args;
  const order = await orderRow(ctx, orderId);
  const known = fromJson<Order['detail']['tracking']>(order.tracking);
  if (
    known.some(({ client_id, number }) => client_id === entry.client_id || number === entry.number)
  )
    return;

  await recordEvent(ctx, order, `Added tracking number ${entry.number}`);
  await saveOrder(ctx, orderId, {
    tracking: JSON.stringify([...known, entry]),
    ...(order.status === OrderStatus.Shipped && confirmationDue(ctx, order)),
  });
}
