import { DEFAULT_CONFIG } from '../../../domain/accounts/config.ts';
import { batchesOf } from '../../../domain/collections.ts';
import type { RowProblem } from '../../../domain/files/cells.ts';
import type { Format, Layout } from '../../../domain/files/layout.ts';
import {
  choicesOf,
  openTable,
  type MappingContext,
  type Sheet,
} from '../../../domain/files/mapping.ts';
import type { ProductContext } from '../../../domain/files/products/read.ts';
import type { SalesContext, SalesFile } from '../../../domain/files/sales/read.ts';
import type { Table } from '../../../domain/files/table.ts';
import type { ColumnChoices, FileKind, Totals, UploadAnswer } from '../../../domain/wire/import.ts';
import { read, type Actor, type ReadContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { loadConfig } from '../accounts/config.ts';
import { savedMappings } from './mappings.ts';
import { inSharedMemory } from './shared-memory.ts';

/** Stands for an account with default settings and nothing in it, which a dry run may be read against. */
export const NO_ACCOUNT = 0;
export const ENTRIES_PER_CHUNK = 2000;

const SAMPLE_ROWS = 5;
const SAMPLE_CELL_LENGTH = 200;

/** A file, and who is reading it where. */
export interface FileSource {
  place: Pick<Services, 'database' | 'clock'>;
  actor: Actor;
  bytes: Uint8Array;
}

/** Lets a file's previews use what was parsed at its upload, for as long as its bytes are kept. */
const parsed = new WeakMap<Uint8Array, { key: string; table: Promise<Table> }>();

export function tableOf(
  { bytes }: FileSource,
  format: Format<Layout>,
  context: MappingContext,
  chosen: ColumnChoices = {},
): Promise<Table> {
  // These name the columns that the header row is looked for by.
  const key = JSON.stringify([format.plain.id, context, Object.keys(chosen)]);
  const last = parsed.get(bytes);
  const table = last?.key === key ? last.table : openTable(bytes, format, context, chosen);
  parsed.set(bytes, { key, table });
  return table;
}

/** A file that has been read, ready to be stored for the task that imports it. */
export interface Prepared {
  layout: string;
  read: Totals;
  mapping: ColumnChoices;
  warnings: string[];
  /** For sales, the name of the metrics channel. */
  channel?: string;
  /** For sales, their first and last day. */
  period?: SalesFile['period'];
  /** Its entries, as JSON lists of `ENTRIES_PER_CHUNK` unless `chunkLengths` says otherwise. */
  chunks: Uint8Array[];
  chunkLengths?: number[];
}

export function contextFor(
  { place, actor }: FileSource,
  kind: FileKind,
): Promise<ProductContext & SalesContext> {
  return read(place, actor, async (ctx: ReadContext) => ({
    ...(ctx.accountId === NO_ACCOUNT ? DEFAULT_CONFIG : await loadConfig(ctx)),
    permissions: actor.permissions,
    savedMappings: await savedMappings(ctx, kind),
  }));
}

interface ReadFile {
  sheet: Sheet;
  read: Totals;
  warnings: string[];
}

export function outline({ sheet, read: totals, warnings }: ReadFile): Omit<Prepared, 'chunks'> {
  return { layout: sheet.layout.id, read: totals, mapping: choicesOf(sheet), warnings };
}

export function prepare<Entry>(
  file: ReadFile & { entries: Iterable<Entry> },
  stored: (entry: Entry) => object,
): Prepared {
  const batches = batchesOf(file.entries, ENTRIES_PER_CHUNK);
  return { ...outline(file), chunks: Array.from(batches, (batch) => chunkOf(batch.map(stored))) };
}

export function chunkOf(entries: readonly object[]): Uint8Array {
  return inSharedMemory([JSON.stringify(entries)]);
}

export function describeSheet(sheet: Sheet): Omit<UploadAnswer, 'file_id' | 'file_name'> {
  const { header, rows } = sheet.table;
  return {
    row_count: rows.length,
    layout: sheet.layout.id,
    columns: header,
    mapping: choicesOf(sheet),
    samples: rows
      .slice(0, SAMPLE_ROWS)
      .map(({ cells }) =>
        Object.fromEntries(
          header.map((name, at) => [name, cells[at]?.slice(0, SAMPLE_CELL_LENGTH) ?? '']),
        ),
      ),
    warnings: sheet.warnings,
  };
}

export function byRow(a: RowProblem, b: RowProblem): number {
  return a.row - b.row;
}
