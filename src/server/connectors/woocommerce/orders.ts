import { z } from 'zod';
import { addMs, SECOND_MS, type Instant } from '../../../domain/time.ts';
import { id } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelPage } from '../connector.ts';
import { readEach } from '../read-each.ts';
import { firstWindow, nextWindow, type TimeWindow } from '../time-window.ts';
import type { WooCommerceApi } from './api.ts';
import { gmt, order, toOrder } from './order-mapping.ts';

/** `any` leaves out the trash, and cannot be combined with it. */
type Cursor = TimeWindow & { status: 'any' | 'trash' };

export async function listOrders(
  api: WooCommerceApi,
  since: Instant,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelOrder>> {
  const at: Cursor = cursor
    ? (JSON.parse(cursor) as Cursor)
    : { ...firstWindow(since), status: 'any' };
  const query = {
    status: at.status,
    // The bound is not included, and is in the store's time zone unless it is called GMT.
    modified_after: addMs(at.from, -SECOND_MS).slice(0, 19),
    dates_are_gmt: 'true',
    orderby: 'modified',
    order: 'asc',
    page: at.page,
  };
  const { items: records, hasMore } = await api.page('/orders', query, z.unknown());
  const last = z.object({ date_modified_gmt: gmt }).safeParse(records.at(-1)).data;

  let next: Cursor | undefined;
  if (hasMore) next = { ...nextWindow(at, last?.date_modified_gmt), status: at.status };
  else if (at.status === 'any') next = { ...firstWindow(since), status: 'trash' };
  return { ...(await readOrders(api, records)), next: next && JSON.stringify(next) };
}

export async function fetchOrder(api: WooCommerceApi, orderId: number): Promise<ChannelOrder[]> {
  const record = await api.call('GET', `/orders/${orderId}`, z.unknown());
  return (await readOrders(api, [record])).items;
}

const outline = z.looseObject({ id, status: z.string(), refunds: z.array(z.unknown()) });

async function readOrders(
  api: WooCommerceApi,
  records: unknown[],
): Promise<Omit<ChannelPage<ChannelOrder>, 'next'>> {
  const whole: unknown[] = [];
  for (const record of records) {
    const known = outline.safeParse(record).data;
    // These are baskets, and orders that the seller has only begun to enter.
    if (known?.status === 'checkout-draft' || known?.status === 'auto-draft') continue;
    // An order gives only the amounts of its refunds, and not their units.
    if (known?.refunds.length)
      whole.push({
        ...known,
        refunds: await api.all(`/orders/${known.id}/refunds`, {}, z.unknown()),
      });
    else whole.push(record);
  }
  return readEach(whole, order, toOrder);
}
