import { inspectProducts, prepareProducts, refusedProducts } from '../product-import/file.ts';
import { previewProducts } from '../product-import/preview.ts';
import { inspectSales, prepareSales } from '../sales-import/file.ts';
import { previewSales } from '../sales-import/preview.ts';
import type { FileSource } from './reading.ts';

/** All that is done with a file's content. Each only reads, and what it takes and gives can cross to a thread. */
const FILE_WORK = {
  inspectProducts,
  previewProducts,
  prepareProducts,
  refusedProducts,
  inspectSales,
  previewSales,
  prepareSales,
};

export type WorkName = keyof typeof FILE_WORK;
export type WorkInput<Name extends WorkName> = Parameters<(typeof FILE_WORK)[Name]>[1];
export type WorkResult<Name extends WorkName> = Awaited<ReturnType<(typeof FILE_WORK)[Name]>>;

export function perform<Name extends WorkName>(
  name: Name,
  source: FileSource,
  input: WorkInput<Name>,
): Promise<WorkResult<Name>> {
  const work = FILE_WORK[name] as (
    source: FileSource,
    input: WorkInput<Name>,
  ) => Promise<WorkResult<Name>>;
  return work(source, input);
}
