import { randomUUID } from 'node:crypto';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { Address, OrderUpdate } from '../../../domain/wire/order.ts';
import { requirePermission, type WriteContext } from '../../context.ts';
import { buyerColumns } from './buyer-data.ts';
import { addOrderNote, addTracking, setOrderStatus } from './commands.ts';
import { holdIfFlagged } from './holds.ts';
import { orderRow, type OrderRow } from './queries.ts';
import { recordEvent, transition } from './transition.ts';

/** All of the changes are made, or none. */
export async function updateOrder(
  ctx: WriteContext,
  orderId: number,
  { revision, shippingAddress, note, tracking, status }: OrderUpdate,
): Promise<void> {
  requirePermission(ctx, 'OrderView');
  const order = await orderRow(ctx, orderId);
  requireRevision(order, revision);

  if (shippingAddress) await correctAddress(ctx, order, shippingAddress);
  if (note) await addOrderNote(ctx, { orderId, client_id: randomUUID(), content: note });
  if (tracking) await addTracking(ctx, { orderId, client_id: randomUUID(), ...tracking });
  if (status) await setOrderStatus(ctx, { orderId, to: status });
}

export function requireRevision(order: OrderRow, revision: number | undefined): void {
  if (revision !== undefined && revision !== order.revision)
    throw new Refusal(
      'order_changed',
      "The order's items or address changed meanwhile, so nothing was saved. Look at it again.",
    );
}

/** `holdsPacked` is off where the box is about to get its first label, and so its only address. */
export async function correctAddress(
  ctx: WriteContext,
  order: OrderRow,
  address: Address,
  { holdsPacked = true } = {},
): Promise<void> {
  requirePermission(ctx, 'PiiView');
  if (!isOpen(order.status))
    throw new Refusal('move_not_allowed', 'The address can be changed only until the order ships.');
  if (!address.address) throw invalidField('shippingAddress.address', 'Give the street.');
  if (!address.city) throw invalidField('shippingAddress.city', 'Give the city.');
  if (JSON.stringify(address) === order.address && order.pick_up === 0) return;

  // The slip or label in a packed box still has the old address.
  const packed = holdsPacked && order.status === OrderStatus.Packed;
  await recordEvent(ctx, order, 'Changed the address');
  const saved = await transition(ctx, order, {
    to: packed ? OrderStatus.Check : order.status,
    changes: {
      ...(await buyerColumns(ctx, { address, email: order.email })),
      pick_up: 0,
      revision: order.revision + 1,
      ...(packed && { hold: 'changed_after_packing' }),
    },
  });
  await holdIfFlagged(ctx, saved);
}
