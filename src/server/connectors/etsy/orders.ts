import { z } from 'zod';
import { SECOND_MS, type Instant } from '../../../domain/time.ts';
import type { OrderPage } from '../connector.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { EtsyApi } from './api.ts';
import { lacksProductData, options, receipt, toOrder } from './order-mapping.ts';
import { page, PAGE_SIZE } from './records.ts';

/**
 * Each page starts at the time where the last one ended. Counting by offset would skip a receipt
 * whenever an earlier one changed between two pages.
 */
export async function listOrders(
  api: EtsyApi,
  since: Instant,
  cursor: string | undefined,
): Promise<OrderPage> {
  const [from = Math.floor(Date.parse(since) / SECOND_MS), offset = 0] =
    cursor?.split(':').map(Number) ?? [];
  const path = `${await api.shopPath()}/receipts`;
  const query = {
    min_last_modified: from,
    sort_on: 'updated',
    sort_order: 'asc',
    limit: PAGE_SIZE,
    offset,
  };
  const { count, results } = await api.call('GET', withQuery(path, query), page);

  const records: unknown[] = [];
  for (const record of results) {
    const { receipt_id, transactions = [] } =
      z.object({ receipt_id: z.int(), transactions: z.array(options) }).safeParse(record).data ??
      {};
    // The list has been seen to leave out what the single receipt has.
    records.push(
      transactions.some(lacksProductData)
        ? await api.call('GET', `${path}/${receipt_id}`, z.unknown())
        : record,
    );
  }

  const last =
    z.object({ updated_timestamp: z.int() }).safeParse(results.at(-1)).data?.updated_timestamp ??
    from;
  const next = last > from ? `${last}:0` : `${from}:${offset + results.length}`;
  const hasMore = results.length > 0 && offset + results.length < count;
  return { ...readEach(records, receipt, toOrder, 'receipt_id'), next: hasMore ? next : undefined };
}
