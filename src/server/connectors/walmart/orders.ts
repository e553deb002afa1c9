import { z } from 'zod';
import { addMs, DAY_MS, HOUR_MS, later, type Instant } from '../../../domain/time.ts';
import type { OrderPage } from '../connector.ts';
import { optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { unlessNothingFound, type WalmartApi } from './api.ts';
import type { OwnSku } from './listings.ts';
import { toOrder } from './order-mapping.ts';
import { order } from './order-record.ts';

/** One search reaches back 180 days at most, and shows no more orders than this. */
const [OLDEST_MS, MOST_ORDERS] = [179 * DAY_MS, 20_000];

const search = z.object({
  shipNodeType: z.enum(['SellerFulfilled', 'WFSFulfilled']),
  from: z.string(),
  to: z.string().optional(),
  /** Walmart's cursor, which is the whole query of the next page. */
  query: z.string().optional(),
});
type Search = z.output<typeof search>;

const page = z.object({
  list: z.object({
    meta: z.object({
      totalCount: z.int().default(0),
      nextCursor: optional(z.string().startsWith('?')),
    }),
    elements: z.object({ order: z.array(z.unknown()).default([]) }).prefault({}),
  }),
});

/** Our cursor is the list of searches that are left to make. */
export async function listOrders(
  api: WalmartApi,
  ownSku: OwnSku,
  since: Instant,
  cursor: string | undefined,
): Promise<OrderPage> {
  const now = api.tools.clock().toISOString();
  // Left to itself, Walmart shows only the seller-fulfilled orders that were placed in the last week.
  const everything = search.shape.shipNodeType.options.map((shipNodeType): Search => ({
    shipNodeType,
    from: addMs(now, -OLDEST_MS),
  }));
  const [current, ...rest] = cursor ? z.array(search).parse(JSON.parse(cursor)) : everything;
  if (!current) return { items: [], unreadable: [], next: undefined };

  const { shipNodeType, from, to, query } = current;
  const filters = {
    lastModifiedStartDate: later(since, addMs(now, -OLDEST_MS)),
    createdStartDate: from,
    createdEndDate: to,
    shipNodeType,
    limit: 200,
  };
  const path = query ? `/v3/orders${query}` : withQuery('/v3/orders', filters);
  const { meta, elements } =
    (await api.call('orders', { path }, page).catch(unlessNothingFound))?.list ?? {};

  const halves = !query && (meta?.totalCount ?? 0) >= MOST_ORDERS && halvesOf(current, now);
  const nextPage = meta?.nextCursor ? [{ ...current, query: meta.nextCursor }] : [];
  const left = [...(halves === false ? nextPage : halves), ...rest];
  return {
    ...readOrders(elements?.order ?? [], shipNodeType === 'WFSFulfilled', ownSku),
    next: left.length > 0 ? JSON.stringify(left) : undefined,
  };
}

function halvesOf(whole: Search, now: Instant): Search[] | false {
  const spanMs = Date.parse(whole.to ?? now) - Date.parse(whole.from);
  const middle = addMs(whole.from, spanMs / 2);
  return (
    spanMs > HOUR_MS && [
      { ...whole, to: middle },
      { ...whole, from: middle },
    ]
  );
}

export function readOrders(
  records: unknown[],
  isWfs: boolean,
  ownSku: OwnSku,
): Omit<OrderPage, 'next'> {
  return readEach(records, order, (each) => toOrder(each, isWfs, ownSku), 'purchaseOrderId');
}
