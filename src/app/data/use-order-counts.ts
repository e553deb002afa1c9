import { useState } from 'react';
import { EXCEPTION_STATUSES, exceptionsOf } from '../../domain/orders/exceptions.ts';
import { PENDING_STATUSES, SHIPPABLE_STATUSES } from '../../domain/orders/status.ts';
import { subjectOf } from '../../domain/sync/overlay.ts';
import { watchOrdersIn } from '../../offline/watched-orders.ts';
import { useMirror } from './context.tsx';

export interface OrderCounts {
  ready: number;
  pending: number;
  /** Orders with something wrong, or with a change that was rejected. */
  exceptions: number;
}

export function useOrderCounts(): OrderCounts | undefined {
  const [readCounted] = useState(() => watchOrdersIn(EXCEPTION_STATUSES));
  return useMirror(async (db) => {
    const orders = await readCounted(db);
    const rejected = (await db.rejections.toArray()).map(({ command }) => subjectOf(command));
    const troubled = [
      ...orders.filter((order) => exceptionsOf(order).length > 0),
      ...rejected.filter(({ table }) => table === 'orders'),
    ];
    return {
      ready: orders.filter(({ status }) => SHIPPABLE_STATUSES.includes(status)).length,
      pending: orders.filter(({ status }) => PENDING_STATUSES.includes(status)).length,
      exceptions: new Set(troubled.map(({ id }) => id)).size,
    };
  }, []);
}
