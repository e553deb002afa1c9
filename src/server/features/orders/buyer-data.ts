import type { Buyer } from '../../../domain/orders/buyer-identity.ts';
import { buyerText } from '../../../domain/orders/search-text.ts';
import { isOpen } from '../../../domain/orders/status.ts';
import type { ChannelOrder } from '../../connectors/connector.ts';
import type { WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import { hashBuyer } from '../recipients/hashes.ts';
import { addressOf, type OrderRow } from './queries.ts';
import type { OrderChanges } from './transition.ts';

/** An order's buyer as stored: the data itself, what searches look through, and the hashes. */
export async function buyerColumns(ctx: WriteContext, buyer: Buyer): Promise<OrderChanges> {
  return {
    address: buyer.address && JSON.stringify(buyer.address),
    email: buyer.email,
    buyer_search: buyerText(buyer.address, buyer.email),
    hashes: JSON.stringify(await hashBuyer(ctx, buyer)),
    erased_at: null,
  };
}

/** Erased data stays erased, however often the channel repeats it, unless there is more to ship. */
export function staysErased(order: OrderRow): boolean {
  return order.erased_at !== null && !isOpen(order.status);
}

/** An address that a person corrected stands until the channel's own address changes. */
export async function reportedBuyer(
  ctx: WriteContext,
  order: OrderRow,
  report: ChannelOrder,
): Promise<OrderChanges> {
  if (staysErased(order)) return {};
  // Some channels stop showing the buyer of an old order. When ours goes is for the account to say.
  if (!isOpen(order.status) && order.address !== null && !report.address) return {};
  const reported = report.address ? JSON.stringify(report.address) : null;
  const corrected = order.address !== order.reported_address && reported === order.reported_address;
  const address = corrected ? addressOf(order) : (report.address ?? null);
  return {
    ...(await buyerColumns(ctx, { address, email: report.email ?? null })),
    reported_address: reported,
    pick_up: corrected ? order.pick_up : flag(report.pickUp),
    gift_message: report.giftMessage ?? null,
    gift: flag(report.giftMessage !== undefined),
  };
}
