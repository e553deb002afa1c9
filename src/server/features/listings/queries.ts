import { formatOptionalMoney } from '../../../domain/money.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { RemoteListing } from '../../../domain/wire/channel.ts';
import { can, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';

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

export async function unlinkedListings(
  ctx: ReadContext,
  { channelId, afterId, limit }: { channelId?: number; afterId: number; limit: number },
): Promise<RemoteListing[]> {
  const rows = await ctx.db
    .selectFrom('listings')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('product_id', 'is', null)
    .where('id', '>', afterId)
    .$if(channelId !== undefined, (query) => query.where('channel_id', '=', channelId ?? 0))
    .orderBy('id')
    .limit(limit)
    .execute();

  return rows.map((row) => ({
    id: row.id,
    channel: row.channel_id,
    locator: row.locator,
    sku: row.sku,
    title: row.title,
    price: can(ctx, 'PriceView') ? formatOptionalMoney(row.remote_price) : undefined,
    quantity: row.remote_quantity,
    created_at: row.created_at,
  }));
}
