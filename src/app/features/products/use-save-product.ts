import type { QueuedChanges } from '../../../domain/products/changes.ts';
import type { Product } from '../../../domain/wire/product.ts';
import { useQueue } from '../../data/use-queue.ts';
import { showToast } from '../../state/toasts.ts';

type Save = (changes: QueuedChanges, undo?: QueuedChanges) => Promise<{ success: boolean }>;

/** Queues only the given fields, so that a form never writes back what somebody else changed. */
export function useSaveProduct({ id, sku }: Pick<Product, 'id' | 'sku'>): Save {
  const queue = useQueue();
  const save: Save = async (changes, undo) => {
    const args = { productId: id, changes };
    const success = await queue({ label: sku, command: { name: 'product.update', args } });
    if (success) showToast(`${sku} saved.`, undo && { label: 'Undo', run: () => void save(undo) });
    return { success };
  };
  return save;
}
