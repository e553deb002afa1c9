import { z } from 'zod';
import type { Instant } from '../../../domain/time.ts';
import type { OrderPage } from '../connector.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { rememberBuyer } from './account-deletion.ts';
import type { EbayApi } from './api.ts';
import { order, toOrder } from './order-mapping.ts';

export const ORDERS = '/sell/fulfillment/v1/order';

/** The cursor holds the window's fixed end, the offset, and how many orders the window had. */
export async function listOrders(
  api: EbayApi,
  since: Instant,
  cursor: string | undefined,
): Promise<OrderPage> {
  const [until = api.tools.clock().toISOString(), start = '0', before = '0'] =
    cursor?.split('|') ?? [];
  const offset = Number(start);
  const { orders, total, next } = await api.rest(
    withQuery(ORDERS, { filter: `lastmodifieddate:[${since}..${until}]`, limit: 200, offset }),
    z.object({
      orders: z.array(z.unknown()).default([]),
      total: z.int(),
      next: z.string().optional(),
    }),
  );
  // An order that changed has left the window and moved the others up, so the page is read from further back.
  const gone = Math.min(offset, Number(before) - total);
  if (gone > 0) return listOrders(api, since, `${until}|${offset - gone}|${total}`);

  const { items, unreadable } = readEach(orders, order, (read) => read, 'orderId');
  for (const { orderId, buyer } of items) await rememberBuyer(api.tools, buyer?.username, orderId);
  const hasMore = next !== undefined && orders.length > 0;
  return {
    items: items.map(toOrder),
    unreadable,
    asOf: until,
    next: hasMore ? `${until}|${offset + orders.length}|${total}` : undefined,
  };
}
