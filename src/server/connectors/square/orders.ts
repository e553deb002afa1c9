import { z } from 'zod';
import { batchesOf, unique } from '../../../domain/collections.ts';
import type { Instant } from '../../../domain/time.ts';
import type { ChannelOrder, ChannelPage } from '../connector.ts';
import { prose } from '../fields.ts';
import { readEach } from '../read-each.ts';
import { listOf, type SquareApi } from './api.ts';
import { objectsOf } from './catalogue.ts';
import type { Location } from './location.ts';
import { toOrder } from './order-mapping.ts';
import { order } from './order-record.ts';
import { rememberReturns, returnsOf } from './returns.ts';

const ORDERS_PER_CALL = 100;

type Orders = Omit<ChannelPage<ChannelOrder>, 'next'>;

const page = z.object({ orders: listOf(z.unknown()), cursor: z.string().optional() });
const withSku = z.object({ item_variation_data: z.object({ sku: prose(200) }) });

/** By the time of the last change: a till that was offline hands in sales that were made days ago. */
export async function listOrders(
  api: SquareApi,
  location: Location,
  since: Instant,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelOrder>> {
  const query = {
    filter: { date_time_filter: { updated_at: { start_at: since } } },
    sort: { sort_field: 'UPDATED_AT', sort_order: 'ASC' },
  };
  const payload = { location_ids: [location.id], limit: ORDERS_PER_CALL, cursor, query };
  const answer = await api.call('POST', '/orders/search', page, payload);
  return { ...(await readOrders(api, location, answer.orders)), next: answer.cursor };
}

export async function fetchOrder(
  api: SquareApi,
  location: Location,
  id: string,
): Promise<ChannelOrder[]> {
  return (await readOrders(api, location, await recordsOf(api, [id]))).items;
}

/** One that does not exist is left out. */
async function recordsOf(api: SquareApi, ids: readonly string[]): Promise<unknown[]> {
  const records: unknown[] = [];
  for (const order_ids of batchesOf(ids, ORDERS_PER_CALL))
    records.push(...(await api.call('POST', '/orders/batch-retrieve', page, { order_ids })).orders);
  return records;
}

/** The sales among these records, and the sales that their returns are about. An exchange is both. */
async function readOrders(api: SquareApi, location: Location, records: unknown[]): Promise<Orders> {
  const { memory } = api.tools;
  const isNoDraft = (record: unknown): boolean =>
    !z.object({ state: z.literal('DRAFT') }).safeParse(record).success;
  const listed = readEach(records.filter(isNoDraft), order, (each) => each);
  const sourceIds: string[] = [];
  for (const each of listed.items) sourceIds.push(...(await rememberReturns(memory, each)));
  const missing = unique(sourceIds).filter((id) => !listed.items.some((each) => each.id === id));
  const sources = readEach(await recordsOf(api, missing), order, (each) => each);

  const sales = [...listed.items, ...sources.items].filter(
    ({ location_id, line_items }) =>
      location_id === location.id && line_items.some(({ quantity }) => quantity > 0),
  );
  // A line has no SKU. With it, a sale takes stock even before its listing has been imported.
  const variations = await objectsOf(
    api,
    sales.flatMap(({ line_items }) => line_items.flatMap((line) => line.catalog_object_id ?? [])),
    true,
  );
  const skuOf = (id: string): string | undefined =>
    withSku.safeParse(variations.get(id)).data?.item_variation_data.sku;

  const items: ChannelOrder[] = [];
  for (const sale of sales)
    items.push(
      toOrder(sale, {
        currency: location.currency,
        skuOf,
        returns: await returnsOf(memory, sale.id),
      }),
    );
  return { items, unreadable: [...listed.unreadable, ...sources.unreadable] };
}
