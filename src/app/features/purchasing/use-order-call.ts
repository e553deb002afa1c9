import type { PurchaseOrder } from '../../../domain/wire/purchasing.ts';
import { api, type Result } from '../../api/client.ts';
import { useMirrored } from '../../data/use-mirrored.ts';

type Answer = Result<{ purchaseOrder: PurchaseOrder }>;

/** Calls a route that changes a purchase order, and ends once the screen can show the change. */
export function useOrderCall(): (method: string, path: string, body?: object) => Promise<Answer> {
  const mirrored = useMirrored();
  return async (method, path, body) => {
    const result: Answer = await api(method, path, body);
    if (result.success) await mirrored(result.purchaseOrder);
    return result;
  };
}
