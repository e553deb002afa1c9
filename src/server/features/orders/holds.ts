import type { HoldReason } from '../../../domain/orders/channel-report.ts';
import { isOpen, OPEN_STATUSES, OrderStatus } from '../../../domain/orders/status.ts';
import type { RecipientFlag } from '../../../domain/wire/recipient.ts';
import type { WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import { hasDangerFlag } from '../recipients/queries.ts';
import { hashesOf, orderRow, type OrderRow } from './queries.ts';
import { transition } from './transition.ts';

/** Puts an unshipped order in Check if its buyer has a Danger flag, unless that has happened before. */
export async function holdIfFlagged(ctx: WriteContext, order: OrderRow): Promise<void> {
  const raised = fromJson<HoldReason[]>(order.holds_raised);
  if (!isOpen(order.status) || order.fulfilled_by !== 'seller' || raised.includes('flagged'))
    return;
  if (!(await hasDangerFlag(ctx, hashesOf(order)))) return;
  await transition(ctx, order, {
    to: OrderStatus.Check,
    changes: {
      hold: order.hold ?? 'flagged',
      holds_raised: JSON.stringify([...raised, 'flagged']),
    },
  });
}

export async function holdFlaggedOrders(ctx: WriteContext, flag: RecipientFlag): Promise<void> {
  const open = await ctx.db
    .selectFrom('orders')
    .select(['id', 'hashes'])
    .where('account_id', '=', ctx.accountId)
    .where('status', 'in', OPEN_STATUSES)
    .execute();
  const sought = new Set(flag.searches.map(({ hash }) => hash));
  for (const order of open) {
    if (hashesOf(order).some(({ hash }) => sought.has(hash)))
      await holdIfFlagged(ctx, await orderRow(ctx, order.id));
  }
}
