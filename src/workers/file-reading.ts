import { choicesOf, openTable, type Sheet } from '../domain/files/mapping.ts';
import {
  mapProducts,
  productFormat,
  readProducts,
  type ProductContext,
} from '../domain/files/products/read.ts';
import {
  mapSales,
  NEEDS_DATE,
  readSales,
  SALES_FORMAT,
  type SalesContext,
} from '../domain/files/sales/read.ts';
import type { Table } from '../domain/files/table.ts';
import { Refusal } from '../domain/refusal.ts';
import type { FileKind, ProductSettings, SalesSettings, Totals } from '../domain/wire/import.ts';

const SAMPLES = { count: 3, length: 60, rowsSearched: 200 };

export type FileContext = ProductContext & SalesContext;
export type FileSettings = ProductSettings & SalesSettings;

/** What the file leaves open, under the name of the setting that answers it. */
export interface Question {
  setting: string;
  message: string;
}

/** All that crosses to the page, however long the file is. */
export interface Reading {
  layoutName: string;
  /** Its layout is known, or its mapping saved, or each of its columns has found a field. */
  isEvident: boolean;
  savedMappingId: number | undefined;
  rowCount: number;
  columns: { header: string; field: string | null; samples: string[] }[];
  fields: { id: string; label: string; withheld: boolean }[];
  warnings: string[];
  outcome: { read: Totals; currency: string } | { question: Question };
}

export function open(kind: FileKind, bytes: Uint8Array, context: FileContext): Promise<Table> {
  return openTable(bytes, kind === 'products' ? productFormat(context) : SALES_FORMAT, context);
}

export function readingOf(
  kind: FileKind,
  table: Table,
  context: FileContext,
  settings: FileSettings,
): Reading {
  if (kind === 'products') {
    const sheet = mapProducts(table, context, settings.columns);
    return summarise(sheet, () => ({
      ...readProducts(sheet, context, settings),
      currency: context.currency,
    }));
  }
  const sheet = mapSales(table, context, settings.columns);
  return summarise(sheet, () => {
    const file = readSales(sheet, context, settings);
    if (file.needsDate) throw new Refusal('invalid_input', NEEDS_DATE, { date: [NEEDS_DATE] });
    return file;
  });
}

export function questionIn(refusal: Refusal): Question {
  const [setting = 'file', messages = [refusal.message]] =
    Object.entries(refusal.errors ?? {})[0] ?? [];
  return { setting, message: messages.join(' ') };
}

function summarise(
  sheet: Sheet,
  read: () => { read: Totals; currency: string; warnings: string[] },
): Reading {
  const { table, layout, fields, savedMappingId } = sheet;
  const top = table.rows.slice(0, SAMPLES.rowsSearched);
  const choices = choicesOf(sheet);
  const columns = table.header.map((header, at) => {
    const values = new Set(top.map(({ cells }) => cells[at]?.slice(0, SAMPLES.length) ?? ''));
    values.delete('');
    return { header, field: choices[header] ?? null, samples: [...values].slice(0, SAMPLES.count) };
  });
  const facts = {
    layoutName: layout.name,
    isEvident:
      layout.signature.length > 0 ||
      savedMappingId !== undefined ||
      columns.every(({ field }) => field !== null),
    savedMappingId,
    rowCount: table.rows.length,
    columns,
    fields: fields.map(({ id, label, withheld }) => ({
      id,
      label,
      withheld: withheld !== undefined,
    })),
  };

  try {
    const file = read();
    return {
      ...facts,
      warnings: file.warnings,
      outcome: { read: file.read, currency: file.currency },
    };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...facts, warnings: sheet.warnings, outcome: { question: questionIn(error) } };
  }
}
