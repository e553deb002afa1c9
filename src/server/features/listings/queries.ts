import { formatOptionalMoney } from '../../../domain/money.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { ApiListing } from '../../../domain/wire/product-api.ts';
import type { ChannelListing } from '../../connectors/connector.ts';
import { can, ownedBy, type ReadContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

export type Variation = NonNullable<ChannelListing['variation']>;

export function variationOf({ variation }: Row<'listings'>): Variation | undefined {
  return variation === null ? undefined : fromJson<Variation>(variation);
}

export async function listingRow(ctx: ReadContext, id: number): Promise<Row<'listings'>> {
  const row = await ctx.db
    .selectFrom('listings')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('id', '=', id)
    .executeTakeFirst();
  if (!row) throw notFound('listing');
  return row;
}

export async function listingsByLocator(
  ctx: ReadContext,
  channelId: number,
  locators: readonly string[],
): Promise<Map<string, Row<'listings'>>> {
  const rows = await inBatches(locators, (batch) =>
    ctx.db
      .selectFrom('listings')
      .selectAll()
      .where('channel_id', '=', channelId)
      .where('locator', 'in', batch)
      .execute(),
  );
  return new Map(rows.map((row) => [row.locator, row]));
}

export function showLinkedListing(ctx: ReadContext, row: Row<'listings'>): ApiListing {
  return {
    id: row.id,
    product_id: row.product_id,
    channel: row.channel_id,
    locator: row.locator,
    price: can(ctx, 'PriceView') ? formatOptionalMoney(row.price) : undefined,
    push: row.target_quantity,
    quantity: row.remote_quantity,
    max_quantity: row.max_quantity,
    error: row.error,
    linked: row.product_id !== null,
    disable_push: row.disable_push === 1,
    is_push_queued: (row.push_version ?? row.ticket) !== null,
    has_remote_reports: row.report_issues !== null,
    has_remote_issues: Boolean(row.report_issues),
    fulfillment: row.fulfillment,
    calculation_id: row.calculation_id,
    calculationId: row.calculation_id,
    created_at: row.created_at,
    updated_at: row.updated_at,
  };
}

export async function listingsOfProducts(
  ctx: ReadContext,
  productIds: readonly number[],
): Promise<ApiListing[]> {
  const rows = await inBatches(productIds, (ids) =>
    ctx.db.selectFrom('listings').selectAll().where('product_id', 'in', ids).execute(),
  );
  return ownedBy(ctx, rows).map((row) => showLinkedListing(ctx, row));
}

export async function linkedListings(
  ctx: ReadContext,
  { productId, afterId, limit }: { productId?: number; afterId: number; limit: number },
): Promise<ApiListing[]> {
  const rows = await ctx.db
    .selectFrom('listings')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('product_id', productId === undefined ? 'is not' : '=', productId ?? null)
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map((row) => showLinkedListing(ctx, row));
}
