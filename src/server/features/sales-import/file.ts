import {
  mapSales,
  NEEDS_DATE,
  readSales,
  SALES_FORMAT,
  type SalesFile,
} from '../../../domain/files/sales/read.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { SalesSettings } from '../../../domain/wire/import.ts';
import {
  chunkOf,
  contextFor,
  describeSheet,
  outline,
  tableOf,
  type FileSource,
  type Prepared,
} from '../imports/reading.ts';
import { chunksOf } from './occasions.ts';

export async function readSalesFile(
  source: FileSource,
  settings: SalesSettings,
): Promise<SalesFile & { channel: string }> {
  const context = await contextFor(source, 'sales');
  const table = await tableOf(source, SALES_FORMAT, context, settings.columns);
  const sheet = mapSales(table, context, settings.columns);
  return {
    ...readSales(sheet, context, settings),
    channel: settings.channel ?? sheet.layout.channel,
  };
}

export async function inspectSales(source: FileSource): Promise<ReturnType<typeof describeSheet>> {
  const context = await contextFor(source, 'sales');
  return describeSheet(mapSales(await tableOf(source, SALES_FORMAT, context), context));
}

export async function prepareSales(source: FileSource, settings: SalesSettings): Promise<Prepared> {
  const file = await readSalesFile(source, settings);
  if (file.needsDate) throw invalidField('date', NEEDS_DATE);
  const chunks: Uint8Array[] = [];
  const chunkLengths: number[] = [];
  for (const entries of chunksOf(file)) {
    chunks.push(chunkOf(entries));
    chunkLengths.push(entries.length);
  }
  return { ...outline(file), channel: file.channel, period: file.period, chunks, chunkLengths };
}
