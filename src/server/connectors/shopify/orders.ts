import { z } from 'zod';
import type { Instant } from '../../../domain/time.ts';
import { MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import type { ChannelOrder, ChannelPage } from '../connector.ts';
import { readEach } from '../read-each.ts';
import { connection, type ShopifyApi } from './api.ts';
import { order, toOrder } from './order-mapping.ts';

const LINES = `pageInfo { hasNextPage endCursor }
  nodes {
    id sku name quantity currentQuantity unfulfilledQuantity nonFulfillableQuantity requiresShipping
    variant { id }
    customAttributes { key value }
    originalUnitPriceSet { shopMoney { amount } }
    discountAllocations { allocatedAmountSet { shopMoney { amount } } }
  }`;

const ORDER = `id name test sourceName createdAt updatedAt cancelledAt email currencyCode requiresShipping
  displayFinancialStatus displayFulfillmentStatus
  customAttributes { key value }
  shippingAddress { name company address1 address2 city provinceCode zip countryCodeV2 phone }
  shippingLine { title }
  totalShippingPriceSet { shopMoney { amount } }
  fulfillments(first: 10) { status createdAt trackingInfo { company number } }
  fulfillmentOrders(first: 1) { nodes { fulfillBy deliveryMethod { methodType } } }
  lineItems(first: 7) { ${LINES} }`;

// Orders times lines must keep a query's cost under Shopify's 1,000 points.
const ORDERS = `query Orders($filter: String!, $after: String) {
  orders(first: 10, after: $after, sortKey: UPDATED_AT, query: $filter) {
    pageInfo { hasNextPage endCursor }
    nodes { ${ORDER} }
  }
}`;
const ONE_ORDER = `query OneOrder($id: ID!) { order(id: $id) { ${ORDER} } }`;
const MORE_LINES = `query MoreLines($id: ID!, $after: String) {
  order(id: $id) { lineItems(first: 100, after: $after) { ${LINES} } }
}`;

/** An order's lines have pages of their own. */
async function withAllLines(api: ShopifyApi, record: unknown): Promise<unknown> {
  const known = z.looseObject({ id: z.string(), lineItems: connection }).safeParse(record).data;
  if (!known) return record;
  const nodes = [...known.lineItems.nodes];
  for (
    let after = known.lineItems.pageInfo;
    after !== undefined && nodes.length <= MAX_ORDER_LINES;
  ) {
    const more = await api.run(
      MORE_LINES,
      { id: known.id, after },
      z.object({ order: z.object({ lineItems: connection }) }),
    );
    nodes.push(...more.order.lineItems.nodes);
    after = more.order.lineItems.pageInfo;
  }
  return { ...known, lineItems: { nodes } };
}

async function readOrders(
  api: ShopifyApi,
  records: unknown[],
): Promise<Omit<ChannelPage<ChannelOrder>, 'next'>> {
  const whole: unknown[] = [];
  for (const record of records) whole.push(await withAllLines(api, record));
  return readEach(whole, order, toOrder, 'name');
}

export async function listOrders(
  api: ShopifyApi,
  since: Instant,
  after: string | undefined,
): Promise<ChannelPage<ChannelOrder>> {
  const filter = `updated_at:>='${since.slice(0, 19)}Z'`;
  const { orders } = await api.run(ORDERS, { filter, after }, z.object({ orders: connection }));
  return { ...(await readOrders(api, orders.nodes)), next: orders.pageInfo };
}

/** One that cannot be read is left to the next poll, which reports it. */
export async function fetchOrder(api: ShopifyApi, id: string): Promise<ChannelOrder[]> {
  const found = await api.run(ONE_ORDER, { id }, z.object({ order: z.unknown() }));
  return found.order ? (await readOrders(api, [found.order])).items : [];
}
