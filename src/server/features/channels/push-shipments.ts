import { OrderStatus } from '../../../domain/orders/status.ts';
import type { Instant } from '../../../domain/time.ts';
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
import { announceFirst } from './health.ts';
import { mayBeItsOwn, type Tally } from './push-tally.ts';
import type { ChannelRow } from './queries.ts';
import { mayRetry, setAside, type Failure } from './set-aside.ts';

/** Few enough that a long run of shipments does not keep a sold-out listing waiting. */
const SHIPMENTS_PER_ROUND = 5;
const NOT_TOLD = 'The channel has not taken the shipment of order';

/** Tells the channel of the next few shipped orders, and returns how many it tried. */
export async function confirmNextShipments(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  tally: Tally,
  signal: AbortSignal,
): Promise<number> {
  if (tally.seemsDown) return 0;
  const now = services.clock().toISOString();
  const due = await services.database.db
    .selectFrom('orders')
    .selectAll()
    .where('channel_id', '=', channel.id)
    .where('confirm_after', '<=', now)
    .$if(!mayRetry(channel, tally, now), (query) => query.where('confirmation_error', 'is', null))
    .orderBy((eb) => eb('confirmation_error', 'is not', null))
    .orderBy('confirm_after')
    .limit(SHIPMENTS_PER_ROUND)
    .execute();

  for (const [index, order] of due.entries()) {
    const lines = await read(services, channelActor(channel), (ctx) => lineRows(ctx, [order.id]));
    const startedAtMs = performance.now();
    const outcome = await confirm(client, order, lines).catch((error: unknown) => {
      if (signal.aborted || !mayBeItsOwn(error)) throw error;
      return { error, tookMs: performance.now() - startedAtMs };
    });
    const hasFailed = outcome !== null && 'error' in outcome;
    await write(services, channelActor(channel), async (ctx) => {
      const current = await orderRow(ctx, order.id);
      const changedMeanwhile =
        current.confirm_after !== order.confirm_after || current.tracking !== order.tracking;
      if (changedMeanwhile) return;
      if (hasFailed) await setShipmentAside(ctx, channel, order, outcome);
      else await recordAnswer(ctx, channel, order, outcome);
    });
    if (hasFailed) {
      tally.failed(outcome.error, { wasSetAside: order.confirmation_error !== null });
      // It may have taken long, so the quantities go before the next.
      return index + 1;
    }
    tally.answered();
  }
  return due.length;
}

async function recordAnswer(
  ctx: WriteContext,
  channel: ChannelRow,
  order: OrderRow,
  refusal: ChannelError | null,
): Promise<void> {
  await saveOrder(ctx, order.id, {
    confirmation: refusal ? 'failed' : 'sent',
    confirm_after: null,
    confirmation_error: refusal?.message ?? null,
    confirmation_failures: 0,
  });
  if (!refusal) return;
  const text = `${NOT_TOLD} ${order.number}. ${refusal.message}`;
  const title = `${channel.name} refused a shipment`;
  await announceFirst(ctx, channel, { text, mark: NOT_TOLD, title });
}

async function setShipmentAside(
  ctx: WriteContext,
  channel: ChannelRow,
  order: OrderRow,
  failure: Failure,
): Promise<void> {
  const item = {
    name: `Order ${order.number}`,
    failures: order.confirmation_error === null ? 0 : order.confirmation_failures,
  };
  const { failures, retryAt } = await setAside(ctx, channel, item, failure);
  await saveOrder(ctx, order.id, {
    confirm_after: retryAt,
    confirmation_error: failure.error.message,
    confirmation_failures: failures,
  });
}

/** Has the shipments that are due wait, while quantities go on. */
export async function postponeShipments(
  ctx: WriteContext,
  channelId: number,
  until: Instant,
): Promise<void> {
  await ctx.db
    .updateTable('orders')
    .set({ confirm_after: until })
    .where('channel_id', '=', channelId)
    .where('confirm_after', '<', until)
    .execute();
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
