import { z } from 'zod';
import type { Instant } from '../../../domain/time.ts';
import { instant } from '../../../domain/wire/scalars.ts';
import type { OrderPage } from '../connector.ts';
import { optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { AmazonApi } from './api.ts';
import { order, toOrder } from './order-mapping.ts';

export const ORDERS = '/orders/2026-01-01/orders';

export function readOrders(records: unknown[], homeCurrency: string): Omit<OrderPage, 'next'> {
  return readEach(records, order, (each) => toOrder(each, homeCurrency), 'orderId');
}

/** A later page is refused unless its filters are exactly the first one's. */
export async function listOrders(
  api: AmazonApi,
  since: Instant,
  paginationToken: string | undefined,
): Promise<OrderPage> {
  const query = {
    lastUpdatedAfter: since,
    marketplaceIds: api.marketplace.id,
    includedData: 'BUYER,RECIPIENT,FULFILLMENT,PROCEEDS,CANCELLATION,PACKAGES',
    maxResultsPerPage: 100,
    paginationToken,
  };
  const page = z.object({
    orders: z.array(z.unknown()),
    lastUpdatedBefore: optional(instant),
    pagination: optional(z.object({ nextToken: optional(z.string()) })),
  });
  const { orders, lastUpdatedBefore, pagination } = await api.call(
    'searchOrders',
    { path: withQuery(ORDERS, query) },
    page,
  );
  return {
    ...readOrders(orders, api.marketplace.currency),
    asOf: lastUpdatedBefore,
    next: pagination?.nextToken,
  };
}
