import { OrderStatus } from '../../../domain/orders/status.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { ChannelError, isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { isOwned, read, stamp, write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { lineRows, orderRow, type OrderRow } from '../orders/queries.ts';
import { saveOrder } from '../orders/transition.ts';
import { channelActor } from './client.ts';
import { announceFirst, logEntry } from './health.ts';
import type { ChannelRow } from './queries.ts';
import { isServerError, keepsFailing, nextTry, SET_ASIDE } from './set-aside.ts';

/** Few enough that a long run of shipments does not keep a sold-out listing waiting. */
const SHIPMENTS_PER_ROUND = 5;
const NOT_TOLD = 'The channel has not taken the shipment of order';

/** Tells the channel of the next few shipped orders, and returns how many it answered. */
export async function confirmNextShipments(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
): Promise<number> {
  const due = await services.database.db
    .selectFrom('orders')
    .selectAll()
    .where('channel_id', '=', channel.id)
    .where('confirm_after', '<=', services.clock().toISOString())
    .orderBy('confirm_after')
    .limit(SHIPMENTS_PER_ROUND)
    .execute();

  let answered = 0;
  for (const order of due) {
    const lines = await read(services, channelActor(channel), (ctx) => lineRows(ctx, [order.id]));
    const wasSetAside = order.confirmation_error !== null;
    const outcome = await confirm(client, order, lines).catch((error: unknown) => {
      if (isServerError(error) && (wasSetAside || keepsFailing(channel))) return error;
      throw error;
    });
    await write(services, channelActor(channel), async (ctx) => {
      const current = await orderRow(ctx, order.id);
      const changedMeanwhile =
        current.confirm_after !== order.confirm_after || current.tracking !== order.tracking;
      if (!changedMeanwhile) await record(ctx, channel, order, outcome);
    });
    if (outcome?.fault !== 'unavailable') answered += 1;
    // The channel may be down after all.
    else if (!wasSetAside) throw outcome;
  }
  return answered;
}

async function record(
  ctx: WriteContext,
  channel: ChannelRow,
  order: OrderRow,
  error: ChannelError | null,
): Promise<void> {
  const isOwed = error?.fault === 'unavailable';
  await saveOrder(ctx, order.id, {
    confirmation: isOwed ? 'due' : error ? 'failed' : 'sent',
    confirm_after: isOwed ? nextTry(ctx.now, order.shipped_at) : null,
    confirmation_error: error?.message ?? null,
  });
  if (!error || (isOwed && order.confirmation_error !== null)) return;

  const text = `${NOT_TOLD} ${order.number}. ${error.message}`;
  const title = `${channel.name} refused a shipment`;
  if (isOwed)
    await logEntry(
      ctx,
      channel.id,
      'problem',
      `Order ${order.number} ${SET_ASIDE}. ${error.message}`,
    );
  else await announceFirst(ctx, channel, { text, mark: NOT_TOLD, title });
}

/** Makes these shipments due again, if their channel refused them or keeps failing on them. */
export async function retryShipments(
  ctx: WriteContext,
  [column, id]: ['id' | 'channel_id', number],
): Promise<void> {
  const retried = await ctx.db
    .updateTable('orders')
    .set({ confirmation: 'due', confirm_after: ctx.now, ...stamp(ctx) })
    .where(column, '=', id)
    .where(isOwned(ctx))
    .where('confirmation_error', 'is not', null)
    .where('status', '=', OrderStatus.Shipped)
    .returning('channel_id')
    .execute();
  for (const { channel_id } of retried)
    ctx.enqueue({ name: 'channel.push', channelId: channel_id });
}

/** Null on success, or the channel's refusal of this one order. */
async function confirm(
  client: ChannelClient,
  order: OrderRow,
  lines: Row<'order_lines'>[],
): Promise<ChannelError | null> {
  if (!client.confirmShipment)
    return new ChannelError('refused', 'This channel does not take shipment confirmations.');
  const tracking = fromJson<Order['detail']['tracking']>(order.tracking).map(
    ({ number, carrier }) => ({ number, carrier }),
  );
  try {
    await client.confirmShipment({
      externalId: order.external_id,
      shippedAt: order.shipped_at ?? order.updated_at,
      tracking,
      lines: lines
        .map(({ external_id, quantity, cancelled }) => ({
          externalId: external_id,
          quantity: quantity - cancelled,
        }))
        .filter(({ quantity }) => quantity > 0),
    });
    return null;
  } catch (error) {
    if (isFault(error, 'refused')) return error;
    throw error;
  }
}
