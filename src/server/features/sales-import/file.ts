import { createHash } from 'node:crypto';
import type { RowProblem } from '../../../domain/files/cells.ts';
import type { SaleLine } from '../../../domain/files/sales/lines.ts';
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
  contextFor,
  describeSheet,
  prepare,
  tableOf,
  type FileSource,
  type Prepared,
} from '../imports/reading.ts';

/** 132 bits of the hash. */
const FINGERPRINT_LENGTH = 22;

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

function hashOf(identity: string): string {
  return createHash('sha256').update(identity).digest('base64url').slice(0, FINGERPRINT_LENGTH);
}

/** With hashes in place of the identities, which are long. */
export function hashed<Entry extends SaleLine | RowProblem>(entry: Entry): Entry {
  if (!('identity' in entry)) return entry;
  const { identity, identityByTitle } = entry;
  return {
    ...entry,
    identity: hashOf(identity),
    identityByTitle: identityByTitle && hashOf(identityByTitle),
  };
}

export async function inspectSales(source: FileSource): Promise<ReturnType<typeof describeSheet>> {
  const context = await contextFor(source, 'sales');
  return describeSheet(mapSales(await tableOf(source, SALES_FORMAT, context), context));
}

export async function prepareSales(source: FileSource, settings: SalesSettings): Promise<Prepared> {
  const file = await readSalesFile(source, settings);
  if (file.needsDate) throw invalidField('date', NEEDS_DATE);
  return { ...prepare(file, hashed), channel: file.channel };
}
