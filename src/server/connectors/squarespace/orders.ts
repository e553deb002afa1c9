import { addMs, MINUTE_MS, type Instant } from '../../../domain/time.ts';
import type { ChannelOrder, ChannelPage } from '../connector.ts';
import { readEach } from '../read-each.ts';
import type { SquarespaceApi } from './api.ts';
import { order, PAYMENT_STATES, toOrder } from './order-mapping.ts';

/** A list must have an end. It lies ahead, so that a slow clock here hides no new order. */
const END_AHEAD_MS = 5 * MINUTE_MS;

export async function listOrders(
  api: SquarespaceApi,
  since: Instant,
  cursor: string | undefined,
): Promise<ChannelPage<ChannelOrder>> {
  const filters = {
    modifiedAfter: since,
    modifiedBefore: addMs(api.tools.clock().toISOString(), END_AHEAD_MS),
    paymentStates: [...PAYMENT_STATES.keys()].join(),
  };
  const { records, next } = await api.page('/1.0/commerce/orders', 'result', filters, cursor);
  const { items, unreadable } = readEach(records, order, (read) => read, 'orderNumber');
  return { items: items.filter(({ testmode }) => !testmode).map(toOrder), unreadable, next };
}
