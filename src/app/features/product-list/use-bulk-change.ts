import { useState } from 'react';
import { batchesOf } from '../../../domain/collections.ts';
import { MAX_BULK_PRODUCTS, type QueuedChanges } from '../../../domain/products/changes.ts';
import type { Product } from '../../../domain/wire/product.ts';
import type { NewChange } from '../../../offline/outbox.ts';
import { readProducts } from '../../../offline/product-store.ts';
import { api, explain, failure, type Failure } from '../../api/client.ts';
import { useApp } from '../../data/context.tsx';
import { useQueue } from '../../data/use-queue.ts';
import { countOf, formatCount } from '../../format.ts';
import { showToast } from '../../state/toasts.ts';

export type BulkChanges = Pick<QueuedChanges, 'status' | 'location' | 'tagged' | 'vendor_id'>;

interface BulkChange {
  apply: (changes: BulkChanges) => Promise<Failure | { success: boolean }>;
  /** Too many for the outbox: it needs the server, and cannot be undone. */
  isLarge: boolean;
  /** How many of a large selection have been changed so far. */
  done: number | undefined;
}

function changeOf({ id, sku }: Product, changes: BulkChanges): NewChange {
  return { label: sku, command: { name: 'product.update', args: { productId: id, changes } } };
}

/** The changes that give a product back what `changes` would take from it. */
function reverseOf(
  product: Product,
  { status, location, tagged, vendor_id }: BulkChanges,
): BulkChanges {
  const had = (id: string): [string, boolean] => [id, product.tags.includes(Number(id))];
  return {
    ...(status !== undefined && { status: product.status }),
    ...(location !== undefined && { location: product.detail.location ?? '' }),
    ...(vendor_id !== undefined && { vendor_id: product.vendor_id ?? null }),
    ...(tagged && { tagged: Object.fromEntries(Object.keys(tagged).map(had)) }),
  };
}

export function useBulkChange(ids: readonly number[]): BulkChange {
  const { workspace } = useApp();
  const queue = useQueue();
  const [done, setDone] = useState<number>();
  const isLarge = ids.length > MAX_BULK_PRODUCTS;

  async function queueAll(changes: BulkChanges): ReturnType<BulkChange['apply']> {
    const products = [...(await readProducts(workspace.db, ids)).values()];
    const success = await queue(...products.map((product) => changeOf(product, changes)));
    const undo = (): void =>
      void queue(...products.map((product) => changeOf(product, reverseOf(product, changes))));
    if (success)
      showToast(`${countOf(products.length, 'product')} changed.`, { label: 'Undo', run: undo });
    return { success };
  }

  async function sendAll(changes: BulkChanges): ReturnType<BulkChange['apply']> {
    let sent = 0;
    for (const product_ids of batchesOf(ids, MAX_BULK_PRODUCTS)) {
      setDone(sent);
      const result = await api('POST', '/api/products/bulk', { product_ids, changes });
      if (!result.success) {
        setDone(undefined);
        const soFar = `${formatCount(sent)} of ${countOf(ids.length, 'product')} changed.`;
        return failure(`${soFar} ${explain(result)} It is safe to repeat this.`);
      }
      sent += product_ids.length;
    }
    showToast(`${countOf(sent, 'product')} changed.`);
    return { success: true };
  }

  return { apply: isLarge ? sendAll : queueAll, isLarge, done };
}
