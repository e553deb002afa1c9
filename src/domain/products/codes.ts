import type { Product } from '../wire/product.ts';
import { skuKey } from './sku.ts';

/** Whether a scanned code is the product's SKU or one of its barcodes. */
export function hasCode({ sku, detail }: Pick<Product, 'sku' | 'detail'>, code: string): boolean {
  return [sku, ...(detail.barcodes ?? [])].some((known) => skuKey(known) === skuKey(code));
}
