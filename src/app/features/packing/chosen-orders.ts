import { useMemo } from 'react';
import { useSnapshot } from 'valtio';
import { unique } from '../../../domain/collections.ts';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { inWorkOrder } from '../../../domain/orders/urgency.ts';
import type { Order } from '../../../domain/wire/order.ts';
import type { DeviceDb } from '../../../offline/device-db.ts';
import { readOrdersIn } from '../../../offline/mirror.ts';
import { isPackable } from '../../../offline/packing-station/bench.ts';
import { useApp, useMirror } from '../../data/context.tsx';
import { connection } from '../../state/connection.ts';

/** Order ids joined by commas. The router reads and writes a single one as a number. */
export type OrdersParam = string | number | undefined;

export function idsIn(orders: OrdersParam): number[] | undefined {
  if (orders === undefined) return undefined;
  const ids = String(orders).split(',').map(Number);
  return unique(ids.filter((id) => Number.isSafeInteger(id) && id > 0));
}

/** Every order that waits to be packed, the most urgent first. */
export async function readOrdersToPack(db: DeviceDb): Promise<Order[]> {
  const ready = await readOrdersIn(db, [OrderStatus.Ready]);
  return inWorkOrder(ready.filter(isPackable), new Date().toISOString());
}

/**
 * The ids in the address, or else those of the orders that were Ready when the screen opened. They
 * then stay, so that marking some does not change what is being printed.
 */
export function useChosenIds(orders: OrdersParam): number[] | undefined {
  const { downloaded } = useApp();
  // Until the first sync has ended, the mirror may be as old as the last visit.
  const isSettled = useSnapshot(connection).status !== 'connecting';
  const query = useMemo(
    () => chooser(idsIn(orders), downloaded, isSettled),
    [orders, downloaded, isSettled],
  );
  return useMirror(query, [query]);
}

function chooser(
  given: number[] | undefined,
  downloaded: boolean,
  isSettled: boolean,
): (db: DeviceDb) => Promise<number[] | undefined> {
  let ids = given;
  return async (db) => {
    if (ids || !downloaded) return ids;
    const ready = (await readOrdersToPack(db)).map(({ id }) => id);
    if (isSettled) ids = ready;
    return ready;
  };
}
