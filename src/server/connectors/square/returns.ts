import { groupBy } from '../../../domain/collections.ts';
import type { Instant } from '../../../domain/time.ts';
import type { ConnectorTools } from '../tools.ts';
import type { Order } from './order-record.ts';

/** Units of one line of a sale that were given back. */
export interface Returned {
  /** The order that says so. */
  by: string;
  lineUid: string;
  quantity: number;
  at: Instant;
}

type Memory = ConnectorTools['memory'];

const keyOf = (saleId: string): string => `returns/${saleId}`;

export async function returnsOf(memory: Memory, saleId: string): Promise<Returned[]> {
  return JSON.parse((await memory.get(keyOf(saleId))) ?? '[]') as Returned[];
}

/**
 * A return is an order of its own, and the sale never mentions it. So each is remembered under its
 * sale. Gives the ids of the sales that this order returns something of.
 */
export async function rememberReturns(
  memory: Memory,
  { id, state, returns, created_at }: Order,
): Promise<string[]> {
  const bySale = groupBy(returns, ({ source_order_id }) => source_order_id);
  const saleIds = [...bySale.keys()].filter((saleId) => saleId !== undefined);

  for (const saleId of saleIds) {
    const lines = (bySale.get(saleId) ?? []).flatMap(({ return_line_items }) => return_line_items);
    const own = lines.flatMap(({ source_line_item_uid: lineUid, quantity }) =>
      lineUid === undefined || state === 'CANCELED'
        ? []
        : [{ by: id, lineUid, quantity, at: created_at }],
    );
    const others = (await returnsOf(memory, saleId)).filter(({ by }) => by !== id);
    await memory.set(keyOf(saleId), JSON.stringify([...others, ...own]));
  }
  return saleIds;
}
