import { multiplyMoney, type Mills } from '../../../domain/money.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type { ChannelOrderLine } from '../../connectors/connector.ts';
import type { WriteContext } from '../../context.ts';
import { flag, inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { listingsByLocator } from '../listings/queries.ts';
import { isVirtual, productRows, productsBySku } from '../products/queries.ts';
import { unitCosts } from '../products/unit-costs.ts';
import { staysErased } from './buyer-data.ts';
import { lineRows, type LineRow, type OrderRow } from './queries.ts';

/** Makes an order's lines agree with its channel's. Returns whether what is to be packed changed. */
export async function storeLines(
  ctx: WriteContext,
  order: OrderRow,
  reported: readonly ChannelOrderLine[],
): Promise<boolean> {
  const unreported = new Set(await lineRows(ctx, [order.id]));
  const added: ChannelOrderLine[] = [];
  let changed = false;

  for (const sent of reported) {
    const line = staysErased(order) ? { ...sent, personalisation: undefined } : sent;
    const stored = [...unreported].find(
      (row) => row.external_id === line.externalId && !isSwap(row, line),
    );
    if (!stored) added.push(line);
    else {
      unreported.delete(stored);
      changed = (await updateLine(ctx, stored, figuresOf(line, stored))) || changed;
    }
  }
  for (const dropped of unreported) {
    const cancelled = Math.max(0, dropped.quantity - dropped.shipped);
    const figures = {
      ...dropped,
      cancelled,
      total: cancelled > 0 ? multiplyMoney(dropped.price, dropped.shipped) : dropped.total,
    };
    changed = (await updateLine(ctx, dropped, figures)) || changed;
  }
  await insertLines(ctx, order, added);
  return changed || added.length > 0;
}

/** The same line id for another item. A listing id that has merely gone, with its listing, is no swap. */
function isSwap(row: LineRow, line: ChannelOrderLine): boolean {
  if (row.locator !== null && line.locator !== undefined) return row.locator !== line.locator;
  return row.sku !== null && line.sku !== undefined && skuKey(row.sku) !== skuKey(line.sku);
}

type Figures = Pick<
  LineRow,
  | 'title'
  | 'personalisation'
  | 'price'
  | 'total'
  | 'quantity'
  | 'cancelled'
  | 'shipped'
  | 'shipped_in_part'
>;

/** Cancelled units are not paid for. A channel's own total is for all that were ordered. */
function keptTotal({ price, total, quantity, cancelled }: ChannelOrderLine): Mills {
  const kept = Math.max(0, quantity - cancelled);
  if (total === undefined) return multiplyMoney(price, kept);
  return kept === quantity ? total : ((Math.round((total * kept) / quantity / 10) * 10) as Mills);
}

/** Units that have shipped stay shipped, whatever the channel says later. */
function figuresOf(line: ChannelOrderLine, stored?: LineRow): Figures {
  return {
    title: line.title || (stored?.title ?? line.sku ?? '-'),
    personalisation: line.personalisation ?? null,
    price: line.price,
    total: keptTotal(line),
    quantity: line.quantity,
    cancelled: Math.min(line.cancelled, line.quantity),
    shipped: Math.max(Math.min(line.shippedInPart, line.quantity), stored?.shipped ?? 0),
    shipped_in_part: Math.max(
      Math.min(line.shippedInPart, line.quantity),
      stored?.shipped_in_part ?? 0,
    ),
  };
}

async function updateLine(ctx: WriteContext, stored: LineRow, figures: Figures): Promise<boolean> {
  const { title, personalisation, price, total, quantity, cancelled, shipped, shipped_in_part } =
    figures;
  await ctx.db
    .updateTable('order_lines')
    .set({ title, personalisation, price, total, quantity, cancelled, shipped, shipped_in_part })
    .where('id', '=', stored.id)
    .execute();
  const toShip = quantity - cancelled - shipped;
  return (
    toShip !== stored.quantity - stored.cancelled - stored.shipped ||
    (toShip > 0 && personalisation !== stored.personalisation)
  );
}

async function insertLines(
  ctx: WriteContext,
  order: OrderRow,
  lines: readonly ChannelOrderLine[],
): Promise<void> {
  const productOf = await matchProducts(ctx, order.channel_id, lines);
  const costOf = await unitCosts(ctx, lines.map(productOf));
  const rows = lines.map((line) => ({
    account_id: ctx.accountId,
    order_id: order.id,
    external_id: line.externalId,
    product_id: productOf(line)?.id ?? null,
    unit_cost: costOf(productOf(line)),
    locator: line.locator ?? null,
    sku: line.sku ?? null,
    is_virtual: flag(line.virtual || isVirtual(productOf(line))),
    ...figuresOf({ ...line, title: line.title || (productOf(line)?.title ?? '') }),
  }));
  await inBatches(rows, (batch) => ctx.db.insertInto('order_lines').values(batch).execute());
}

/** A line belongs to its listing's product, else to the product with its SKU, else to none yet. */
async function matchProducts(
  ctx: WriteContext,
  channelId: number,
  lines: readonly ChannelOrderLine[],
): Promise<(line: ChannelOrderLine) => Row<'products'> | undefined> {
  const listings = await listingsByLocator(
    ctx,
    channelId,
    lines.flatMap((line) => line.locator ?? []),
  );
  const linked = await productRows(
    ctx,
    [...listings.values()].flatMap((listing) => listing.product_id ?? []),
  );
  const viaListing = (line: ChannelOrderLine): Row<'products'> | undefined =>
    linked.get(listings.get(line.locator ?? '')?.product_id ?? 0);

  const bySku = await productsBySku(
    ctx,
    lines.flatMap((line) => (viaListing(line) ? [] : (line.sku ?? []))),
  );
  const isKeptApart = (line: ChannelOrderLine): boolean =>
    listings.get(line.locator ?? '')?.unlinked_by_hand === 1;
  return (line) =>
    viaListing(line) ?? (isKeptApart(line) ? undefined : bySku.get(skuKey(line.sku ?? '')));
}
