import { batchesOf } from '../../domain/collections.ts';
import { toCsv } from '../../domain/files/csv.ts';
import { productExportRows, type ExportContext } from '../../domain/files/product-export.ts';
import type { Product } from '../../domain/wire/product.ts';

const PRODUCTS_BETWEEN_PAUSES = 2000;

/** Written in slices, so that searches are answered meanwhile. */
export async function productsCsv(
  products: readonly Product[],
  context: ExportContext,
): Promise<Blob> {
  const pieces = [toCsv(productExportRows([], context))];
  for (const slice of batchesOf(products, PRODUCTS_BETWEEN_PAUSES)) {
    pieces.push(toCsv(productExportRows(slice, context).slice(1)));
    await new Promise((resume) => setTimeout(resume));
  }
  return new Blob(pieces);
}
