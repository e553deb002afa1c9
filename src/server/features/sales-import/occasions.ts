import { groupBy } from '../../../domain/collections.ts';
import type { SaleLine } from '../../../domain/files/sales/lines.ts';
import { orderKeyOf } from '../../../domain/files/sales/order-key.ts';
import { isSaleLine, type SalesEntry, type SalesFile } from '../../../domain/files/sales/read.ts';
import { ENTRIES_PER_CHUNK } from '../imports/reading.ts';

// An occasion is an order, or for lines without one, a moment and amounts. Its lines are matched
// together, so no chunk or batch may part them.

export function orderKeyIn({ order }: SaleLine): string | null {
  return order === null ? null : orderKeyOf(order);
}

export function occasionOf(line: SaleLine): string {
  const { day, minute, quantity, total } = line;
  const orderKey = orderKeyIn(line);
  return orderKey === null ? `@${minute ?? day ?? ''} ${quantity} ${total}` : `#${orderKey}`;
}

export function shareOccasion(a: SalesEntry, b: SalesEntry): boolean {
  return isSaleLine(a) && isSaleLine(b) && occasionOf(a) === occasionOf(b);
}

/** The file's entries and cancelled lines, with those of an occasion side by side in one chunk. */
export function* chunksOf({ entries, cancelled }: SalesFile): Generator<SalesEntry[]> {
  const occasions = groupBy(entries.concat(cancelled), (entry) =>
    isSaleLine(entry) ? occasionOf(entry) : entry,
  );
  let chunk: SalesEntry[] = [];
  for (const occasion of occasions.values()) {
    for (const entry of occasion) chunk.push(entry);
    if (chunk.length < ENTRIES_PER_CHUNK) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}
