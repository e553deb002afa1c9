import { groupBy, unique } from '../../../domain/collections.ts';
import type { RowProblem } from '../../../domain/files/cells.ts';
import type { SaleLine } from '../../../domain/files/sales/lines.ts';
import { matchLines } from '../../../domain/files/sales/matching.ts';
import { isSaleLine, type SalesEntry } from '../../../domain/files/sales/read.ts';
import type { Sighting, Witness } from '../../../domain/files/sales/sightings.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { SalesPreview } from '../../../domain/wire/import.ts';
import type { ReadContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { byRow } from '../imports/reading.ts';
import { productsBySku } from '../products/queries.ts';
import { orderFinder } from './links.ts';
import { occasionOf, orderKeyIn } from './occasions.ts';
import {
  columnsOf,
  revisionsOf,
  storedLines,
  type Revision,
  type StoredLine,
} from './stored-lines.ts';

type NewLine = Omit<Row<'sales_lines'>, 'id'>;

export interface SalesPlan {
  /** The lines that are not stored yet. A cancelled one is stored too, for an older file to find. */
  fresh: NewLine[];
  /** The others, with what this file says of them. */
  known: { line: StoredLine; seen: Sighting }[];
  revisions: Revision[];
  counts: SalesPreview['counts'];
  problems: RowProblem[];
}

/** What importing these entries would do now. They must hold all of their occasions' lines. */
export async function planSales(
  ctx: ReadContext,
  by: Witness,
  entries: readonly SalesEntry[],
): Promise<SalesPlan> {
  const sales = entries.filter(isSaleLine);
  // Without an order number, two channels may well have sold the same thing on the same day.
  const occasions = groupBy(sales, (line) =>
    line.order === null ? `${by.channel_id}${occasionOf(line)}` : occasionOf(line),
  );
  const stored = await linesOf(ctx, [...occasions.keys()]);

  const unknown: Unknown[] = [];
  const known: SalesPlan['known'] = [];
  for (const [occasion, lines] of occasions) {
    const orderKey = lines[0] ? orderKeyIn(lines[0]) : null;
    const sightings = lines.map((line) => sightingIn(line, by));
    const partners = matchLines(orderKey, sightings, stored.get(occasion) ?? []);
    sightings.forEach((seen, index) => {
      const line = partners[index];
      if (!line) return void unknown.push({ seen, orderKey, occasion });
      line.sightings.push(seen);
      known.push({ line, seen });
    });
  }

  const fresh = await newLines(ctx, unknown);
  const revisions = await revisionsOf(
    ctx,
    known.map(({ line }) => line),
  );
  const counting = fresh.filter(({ is_cancelled }) => is_cancelled === 0);
  const ordered = counting.filter(({ order_id }) => order_id !== null).length;
  const revised = revisions.filter(({ line }) => !line.wording.isCancelled);

  return {
    fresh,
    known,
    revisions,
    counts: {
      created: counting.length - ordered,
      repeated: known.filter(({ seen }) => !seen.isCancelled).length,
      updated: revised.filter(isCorrection).length,
      cancelled: revised.filter(({ agreed }) => agreed.isCancelled).length,
      ordered,
      refused: entries.length - sales.length,
    },
    problems: entries
      .flatMap((entry) => {
        const message = isSaleLine(entry) ? entry.warning : entry.message;
        return message ? { row: entry.row, message } : [];
      })
      .sort(byRow),
  };
}

interface Unknown {
  seen: Sighting;
  orderKey: string | null;
  occasion: string;
}

function sightingIn(line: SaleLine, by: Witness): Sighting {
  const { day, minute = null, isZoned = false, isCancelled = false } = line;
  const { sku, title, quantity, total, currency } = line;
  return {
    day: day ?? '',
    minute,
    isZoned,
    sku,
    title,
    quantity,
    total,
    currency,
    isCancelled,
    by,
  };
}

function isCorrection({ line: { row }, agreed }: Revision): boolean {
  const takesAnotherSku = row.sku_key !== (agreed.sku && skuKey(agreed.sku));
  return !agreed.isCancelled && (takesAnotherSku || row.total !== agreed.total);
}

async function linesOf(
  ctx: ReadContext,
  occasions: readonly string[],
): Promise<Map<string, StoredLine[]>> {
  const account_id = ctx.accountId;
  const numbered = await storedLines(
    ctx,
    occasions.flatMap((occasion) => (occasion.startsWith('#') ? occasion.slice(1) : [])),
    (keys) => (eb) => eb.and({ account_id }).and('order_key', 'in', keys),
  );
  const others = await storedLines(
    ctx,
    occasions.filter((occasion) => !occasion.startsWith('#')),
    (keys) => (eb) =>
      eb.and({ account_id }).and('order_key', 'is', null).and('fingerprint', 'in', keys),
  );
  return groupBy(numbered.concat(others), ({ row }) =>
    row.order_key === null ? row.fingerprint : `#${row.order_key}`,
  );
}

async function newLines(ctx: ReadContext, lines: readonly Unknown[]): Promise<NewLine[]> {
  const products = await productsBySku(ctx, unique(lines.flatMap(({ seen }) => seen.sku ?? [])));
  const orderOf = await orderFinder(
    ctx,
    lines.flatMap(({ orderKey }) => orderKey ?? []),
  );
  return lines.map(({ seen, orderKey: order_key, occasion }) => {
    const columns = columnsOf(seen);
    return Object.assign(columns, {
      account_id: ctx.accountId,
      channel_id: seen.by.channel_id,
      product_id: products.get(columns.sku_key ?? '')?.id ?? null,
      order_id: orderOf({ order_key, day: seen.day, quantity: seen.quantity }),
      order_key,
      fingerprint: order_key === null ? occasion : '',
    });
  });
}
