import { toCsv } from '../../domain/files/csv.ts';
import { productExportRows, type ExportContext } from '../../domain/files/product-export.ts';
import type { Product } from '../../domain/wire/product.ts';
import { inSlices } from './slices.ts';

export async function productsCsv(
  products: readonly Product[],
  context: ExportContext,
): Promise<Blob> {
  const pieces = [toCsv(productExportRows([], context))];
  for await (const slice of inSlices(products))
    pieces.push(toCsv(productExportRows(slice, context).slice(1)));
  return new Blob(pieces);
}
