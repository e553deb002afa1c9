import { OrderStatus } from '../../../domain/orders/status.ts';
import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { ChannelOrder } from '../../connectors/connector.ts';
import type { WriteContext } from '../../context.ts';
import { orderRow } from '../orders/queries.ts';
import { recordEvent, transition } from '../orders/transition.ts';

/** Purchases are merged only while they are unpaid, which no platform lets them be for this long. */
const MERGE_WINDOW_MS = 30 * DAY_MS;

/** Of the orders that share a line with this one, the newest stands. Those still waiting are cancelled. */
export async function cancelMergedOrders(
  ctx: WriteContext,
  channelId: number,
  orderId: number,
  report: ChannelOrder,
): Promise<void> {
  const sharing = await ctx.db
    .selectFrom('orders')
    .select(['id', 'number', 'status'])
    .where('account_id', '=', ctx.accountId)
    .where('channel_id', '=', channelId)
    .where('created_at', '>', addMs(report.placedAt, -MERGE_WINDOW_MS))
    .where('status', '!=', OrderStatus.Cancelled)
    // An unpaid purchase may be reported after the order that took it over.
    .$if(report.status !== OrderStatus.Waiting, (query) =>
      query.where((eb) => eb('status', '=', OrderStatus.Waiting).or('id', '=', orderId)),
    )
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom('order_lines')
          .select('id')
          .whereRef('order_id', '=', 'orders.id')
          .where(
            'order_lines.external_id',
            'in',
            report.lines.map(({ externalId }) => externalId),
          ),
      ),
    )
    .orderBy('channel_updated_at', 'desc')
    .orderBy('id', 'desc')
    .execute();

  const standing = sharing.find(({ status }) => status !== OrderStatus.Waiting) ?? sharing[0];
  for (const { id } of sharing.filter(
    (each) => each !== standing && each.status === OrderStatus.Waiting,
  )) {
    const order = await orderRow(ctx, id);
    await recordEvent(ctx, order, `Merged into order ${standing?.number ?? ''}`);
    await transition(ctx, order, { to: OrderStatus.Cancelled });
  }
}
