import { DEFAULT_CONFIG } from '../../src/domain/accounts/config.ts';
import { ALL_PERMISSIONS } from '../../src/domain/accounts/permissions.ts';
import { openTable } from '../../src/domain/files/mapping.ts';
import { openProducts, readProducts } from '../../src/domain/files/products/read.ts';
import {
  isSaleLine,
  mapSales,
  readSales,
  SALES_FORMAT,
} from '../../src/domain/files/sales/read.ts';

const ACCOUNT = { ...DEFAULT_CONFIG, permissions: ALL_PERMISSIONS, savedMappings: [] };

function sorted(file, isGood) {
  return {
    ...file,
    layout: file.sheet.layout.id,
    items: file.entries.filter(isGood),
    problems: file.entries.filter((entry) => !isGood(entry)),
  };
}

export async function readProductFile(content, settings = {}, account = {}) {
  const context = { ...ACCOUNT, ...account };
  const file = readProducts(
    await openProducts(Buffer.from(content), context, settings.columns),
    context,
    settings,
  );
  return sorted({ ...file, entries: [...file.entries] }, (entry) => 'values' in entry);
}

export async function readSalesFile(content, settings = {}, account = {}) {
  const context = { ...ACCOUNT, ...account };
  const table = await openTable(Buffer.from(content), SALES_FORMAT, context, settings.columns);
  const file = readSales(mapSales(table, context, settings.columns), context, settings);
  return sorted(file, isSaleLine);
}
