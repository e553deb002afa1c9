import type { Product } from '../wire/product.ts';

/** Channels are sent 0, whatever the product's status. */
export function isSoldOut({ quantity, zero_qty }: Pick<Product, 'quantity' | 'zero_qty'>): boolean {
  return quantity <= zero_qty;
}

/** A product without a low-stock level is never low. */
export function isLow({ quantity, threshold }: Pick<Product, 'quantity' | 'threshold'>): boolean {
  return threshold > 0 && quantity <= threshold;
}

/** What someone counting the shelf should find: packed boxes are on hand, but not there. */
export function onShelf({ on_hand, packed = 0 }: Pick<Product, 'on_hand' | 'packed'>): number {
  return on_hand - packed;
}
