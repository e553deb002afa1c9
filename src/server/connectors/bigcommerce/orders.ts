import { z } from 'zod';
import { sumOf } from '../../../domain/collections.ts';
import { addMs, DAY_MS, type Instant } from '../../../domain/time.ts';
import { id } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelPage } from '../connector.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { firstWindow, nextWindow, type TimeWindow } from '../time-window.ts';
import type { BigCommerceApi } from './api.ts';
import { mailDate, order, Status, toOrder } from './order-mapping.ts';

/** With their lines, this many make a page of some hundred kilobytes. */
const ORDERS_PER_PAGE = 50;
/** An order's lines and addresses would otherwise take calls of their own. */
const WITH_PARTS = { include: 'consignments.line_items', consignment_structure: 'object' };

export async function listOrders(
  api: BigCommerceApi,
  since: Instant,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelOrder>> {
  const at = cursor ? (JSON.parse(cursor) as TimeWindow) : firstWindow(since);
  const query = {
    ...WITH_PARTS,
    min_date_modified: `${at.from.slice(0, 19)}+00:00`,
    sort: 'date_modified:asc',
    limit: ORDERS_PER_PAGE,
    page: at.page,
  };
  const records = await api.call('GET', withQuery('/v2/orders', query), z.array(z.unknown()));
  const last = z.object({ date_modified: mailDate }).safeParse(records.at(-1)).data;
  const next = records.length > 0 ? JSON.stringify(nextWindow(at, last?.date_modified)) : undefined;
  return { ...(await readOrders(api, records)), next };
}

export async function fetchOrder(api: BigCommerceApi, orderId: number): Promise<ChannelOrder[]> {
  const record = await api.call('GET', withQuery(`/v2/orders/${orderId}`, WITH_PARTS), z.unknown());
  return (await readOrders(api, [record])).items;
}

const consigned = z
  .array(z.looseObject({ line_items: z.array(z.looseObject({ id, quantity: z.number() })) }))
  .default([]);

const outline = z.looseObject({
  id,
  status_id: z.number(),
  date_modified: mailDate,
  items_total: z.number(),
  items_shipped: z.number(),
  consignments: z
    .object({ shipping: consigned, pickups: consigned, downloads: consigned })
    .optional()
    .catch(undefined),
});
type Outline = z.output<typeof outline>;

async function readOrders(
  api: BigCommerceApi,
  records: unknown[],
): Promise<Omit<ChannelPage<ChannelOrder>, 'next'>> {
  const whole: unknown[] = [];
  for (const record of records) {
    const known = outline.safeParse(record).data;
    if (!known) whole.push(record);
    else if (known.status_id !== Status.Incomplete)
      whole.push({
        ...known,
        ...(await partsOf(api, known)),
        shipments: await recentShipments(api, known),
      });
  }
  return readEach(whole, order, toOrder);
}

/** Where the consignments do not hold every unit, as with a gift certificate, the order's own lists are read. */
async function partsOf(
  api: BigCommerceApi,
  { id, items_total, consignments }: Outline,
): Promise<{ lines: unknown[]; addresses: unknown[] }> {
  const lines = Object.values(consignments ?? {}).flatMap((kind) =>
    kind.flatMap((each) => each.line_items),
  );
  if (consignments && sumOf(lines, ({ quantity }) => quantity) === items_total)
    return { lines, addresses: consignments.shipping };
  return {
    lines: await api.allOfV2(`/v2/orders/${id}/products`, z.unknown()),
    addresses: await api.allOfV2(`/v2/orders/${id}/shipping_addresses`, z.unknown()),
  };
}

/** Tracking costs a call for each order, which is too much of the quota for weeks of history. */
async function recentShipments(
  api: BigCommerceApi,
  { id, items_shipped, date_modified }: Outline,
): Promise<unknown[]> {
  const isRecent = date_modified > addMs(api.tools.clock().toISOString(), -DAY_MS);
  if (items_shipped === 0 || !isRecent) return [];
  return api.call('GET', `/v2/orders/${id}/shipments`, z.array(z.unknown()));
}
