import type { Order } from '../../../domain/wire/order.ts';
import { isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { read, write } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { lineRows, orderRow, type OrderRow } from '../orders/queries.ts';
import { saveOrder } from '../orders/transition.ts';
import { channelActor } from './client.ts';
import type { ChannelRow } from './queries.ts';

/** Few enough that a long run of shipments does not keep a sold-out listing waiting. */
const SHIPMENTS_PER_ROUND = 5;

/** Tells the channel of the next few shipped orders, and returns how many there were. */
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

  for (const order of due) {
    const lines = await read(services, channelActor(channel), (ctx) => lineRows(ctx, [order.id]));
    const error = await confirm(client, order, lines);
    await write(services, channelActor(channel), async (ctx) => {
      const current = await orderRow(ctx, order.id);
      const changedMeanwhile =
        current.confirm_after !== order.confirm_after || current.tracking !== order.tracking;
      if (changedMeanwhile) return;
      const confirmation = error === null ? 'sent' : 'failed';
      await saveOrder(ctx, order.id, {
        confirmation,
        confirm_after: null,
        confirmation_error: error,
      });
    });
  }
  return due.length;
}

/** Null on success, or the reason why the channel refused this one order. */
async function confirm(
  client: ChannelClient,
  order: OrderRow,
  lines: Row<'order_lines'>[],
): Promise<string | null> {
  if (!client.confirmShipment) return 'This channel does not take shipment confirmations.';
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
    if (isFault(error, 'refused')) return error.message;
    throw error;
  }
}
