import { hasCode } from '../products/codes.ts';
import { skuKey } from '../products/sku.ts';
import type { Product } from '../wire/product.ts';
import type { PurchaseLine } from '../wire/purchasing.ts';

export type ScanMatch =
  | { kind: 'unit'; line: PurchaseLine }
  /** One piece out of a case or an assortment. Counting it as the whole would inflate stock. */
  | { kind: 'piece'; line: PurchaseLine }
  | { kind: 'unknown' };

/** Finds the line for a vendor code, SKU or barcode. Of several, the first with room is taken. */
export function matchScan(
  code: string,
  lines: readonly PurchaseLine[],
  products: ReadonlyMap<number, Pick<Product, 'sku' | 'detail'>>,
  hasRoom: (line: PurchaseLine) => boolean,
): ScanMatch {
  const isScanned = (known: string): boolean => known !== '' && skuKey(known) === skuKey(code);
  const holdsScanned = (line: PurchaseLine): boolean =>
    line.products.some(({ product_id }) => {
      const product = products.get(product_id);
      return product && hasCode(product, code);
    });
  const isSingle = ({ products: [first, second] }: PurchaseLine): boolean =>
    first?.quantity === 1 && !second;

  const units = lines.filter((line) =>
    holdsScanned(line) ? isSingle(line) : isScanned(line.code),
  );
  const unit = units.find(hasRoom) ?? units[0];
  if (unit) return { kind: 'unit', line: unit };
  const holder = lines.find(holdsScanned);
  return holder ? { kind: 'piece', line: holder } : { kind: 'unknown' };
}
