import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient } from '../../connectors/connector.ts';
import { write, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { resendListingsOf } from '../orders/intake.ts';
import { channelActor } from './client.ts';
import { announceIfRepeated } from './health.ts';
import type { ChannelRow } from './queries.ts';

/** Few enough that a run of new orders does not keep a sold-out listing waiting. */
const ORDERS_PER_ROUND = 5;

/** In the transaction that stores the order, so that none is acknowledged and then lost. */
export async function oweAcknowledgement(
  ctx: WriteContext,
  channelId: number,
  orderId: number,
): Promise<void> {
  await ctx.db
    .updateTable('orders')
    .set({ acknowledge_after: ctx.now })
    .where('id', '=', orderId)
    .execute();
  ctx.enqueue({ name: 'channel.push', channelId });
}

/** Tells the channel that the next few orders have arrived, and returns how many it told it of. */
export async function acknowledgeNextOrders(
  services: Services,
  channel: ChannelRow,
  { acknowledgeOrder }: ChannelClient,
  signal: AbortSignal,
): Promise<number> {
  if (!acknowledgeOrder) return 0;
  const due = await services.database.db
    .selectFrom('orders')
    .select(['id', 'external_id', 'number'])
    .where('channel_id', '=', channel.id)
    .where('acknowledge_after', '<=', services.clock().toISOString())
    .orderBy('acknowledge_after')
    .limit(ORDERS_PER_ROUND)
    .execute();

  for (const [done, { id, external_id, number }] of due.entries()) {
    const failure = await acknowledgeOrder(external_id).catch((error: unknown) => {
      if (signal.aborted || !(error instanceof ChannelError)) throw error;
      return error;
    });
    const isOwed = failure instanceof ChannelError && failure.fault !== 'refused';

    await write(services, channelActor(channel), async (ctx) => {
      const acknowledge_after = isOwed ? addMs(ctx.now, failure.retryAfterMs ?? MINUTE_MS) : null;
      await ctx.db.updateTable('orders').set({ acknowledge_after }).where('id', '=', id).execute();
      if (failure) {
        const text = `Order ${number} was not acknowledged. ${failure.message}`;
        await announceIfRepeated(ctx, channel, {
          text,
          mark: 'not acknowledged',
          lasting: 'Acknowledging orders keeps failing.',
        });
      } else {
        // Until now the channel may have been deducting the order's units from what it was sent.
        await resendListingsOf(ctx, channel.id, id);
      }
    });
    // The quantities go next, whatever is wrong with acknowledging.
    if (isOwed) return done;
  }
  return due.length;
}
