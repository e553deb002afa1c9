import { PENDING_STATUSES, SHIPPABLE_STATUSES } from '../../domain/orders/status.ts';
import { readOrdersIn } from '../../offline/mirror.ts';
import { useMirror } from './context.tsx';

export interface OrderCounts {
  ready: number;
  pending: number;
}

export function useOrderCounts(): OrderCounts | undefined {
  return useMirror(async (db) => {
    const open = await readOrdersIn(db, [...SHIPPABLE_STATUSES, ...PENDING_STATUSES]);
    const ready = open.filter(({ status }) => SHIPPABLE_STATUSES.includes(status)).length;
    return { ready, pending: open.length - ready };
  }, []);
}
