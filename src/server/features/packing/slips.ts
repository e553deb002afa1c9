import { setImmediate } from 'node:timers/promises';
import { byId } from '../../../domain/collections.ts';
import { isOpen, ORDER_STATUS_NAMES, type OrderStatus } from '../../../domain/orders/status.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { Order } from '../../../domain/wire/order.ts';
import { read, write, type Actor, type ReadContext, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { setOrderStatus } from '../orders/commands.ts';
import { loadOrders, orderRow } from '../orders/queries.ts';

/** In the order asked for. One that does not exist refuses the whole call. */
export async function ordersForSlips(ctx: ReadContext, ids: readonly number[]): Promise<Order[]> {
  const orders = byId(await loadOrders(ctx, ids));
  return ids.map((id) => {
    const order = orders.get(id);
    if (!order) throw new Refusal('not_found', `There is no order with the id ${id}.`);
    return order;
  });
}

export async function markOne(ctx: WriteContext, orderId: number, to: OrderStatus): Promise<void> {
  const { status } = await orderRow(ctx, orderId);
  // Shipped to Packed is a legal move, but printing a slip again must not take a parcel back.
  if (!isOpen(status) && isOpen(to)) {
    const message = `It is ${ORDER_STATUS_NAMES[status]}, so it was not marked ${ORDER_STATUS_NAMES[to]}.`;
    throw new Refusal('move_not_allowed', message);
  }
  await setOrderStatus(ctx, { orderId, to });
}

export function markPrinted(
  services: Services,
  actor: Actor,
  ids: readonly number[],
  to: OrderStatus,
): Promise<string[]> {
  return markEach(services, actor, ids, (ctx, id) => markOne(ctx, id, to));
}

/** Each order is marked or refused alone. Gives a sentence for each that was refused. */
export async function markEach(
  services: Services,
  actor: Actor,
  ids: readonly number[],
  mark: (ctx: WriteContext, orderId: number) => Promise<void>,
): Promise<string[]> {
  const refusals: string[] = [];
  for (const { id, number } of await read(services, actor, (ctx) => ordersForSlips(ctx, ids))) {
    try {
      await write(services, actor, (ctx) => mark(ctx, id));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusals.push(`Order ${number}: ${error.message}`);
    }
    await setImmediate();
  }
  return refusals;
}
