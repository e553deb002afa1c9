import { byId } from '../../../domain/collections.ts';
import { CERTAIN, MATCHES_KEPT } from '../../../domain/listings/matcher.ts';
import { formatOptionalMoney } from '../../../domain/money.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import type {
  ImportResult,
  Match,
  RemoteListing,
  ShownMatch,
} from '../../../domain/wire/remote-listing.ts';
import { can, type ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { connectedChannels } from '../channels/queries.ts';
import { variationOf } from '../listings/queries.ts';
import { productRows, productsBySku } from '../products/queries.ts';

interface PageQuery {
  channelId?: number;
  afterId: number;
  limit: number;
}

export function unlinkedRows(
  ctx: ReadContext,
  { channelId, afterId, limit }: PageQuery,
): Promise<Row<'listings'>[]> {
  return ctx.db
    .selectFrom('listings')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('product_id', 'is', null)
    .where('id', '>', afterId)
    .$if(channelId !== undefined, (query) => query.where('channel_id', '=', channelId ?? 0))
    .orderBy('id')
    .limit(limit)
    .execute();
}

export async function unlinkedListings(
  ctx: ReadContext,
  page: PageQuery,
): Promise<RemoteListing[]> {
  const rows = await unlinkedRows(ctx, page);
  const channels = byId(await connectedChannels(ctx));
  const matchesOf = await currentMatches(ctx, can(ctx, 'ProductView') ? rows : []);

  return rows.map((row) => {
    const matches = matchesOf.get(row.id) ?? [];
    return {
      id: row.id,
      channel: row.channel_id,
      type: channels.get(row.channel_id)?.type ?? '',
      locator: row.locator,
      sku: row.sku,
      title: row.title,
      barcode: row.barcode,
      options: variationOf(row)?.options ?? {},
      price: can(ctx, 'PriceView') ? formatOptionalMoney(row.remote_price) : undefined,
      quantity: row.remote_quantity,
      created_at: row.created_at,
      matches,
      match_type: matches[0]?.type ?? 'none',
      import: row.import_result === null ? undefined : fromJson<ImportResult>(row.import_result),
    };
  });
}

/**
 * By listing id. Products have come and gone since the matches were scored, so the deleted ones are
 * left out, and the one with the very same SKU is looked up afresh.
 */
async function currentMatches(
  ctx: ReadContext,
  rows: readonly Row<'listings'>[],
): Promise<Map<number, ShownMatch[]>> {
  const scored = new Map(rows.map(({ id, matches }) => [id, fromJson<Match[]>(matches ?? '[]')]));
  const products = await productRows(
    ctx,
    [...scored.values()].flat().map(({ product_id }) => product_id),
  );
  const bySku = await productsBySku(
    ctx,
    rows.flatMap(({ sku }) => sku ?? []),
  );

  function matchesOf({ id, sku }: Row<'listings'>): ShownMatch[] {
    const same = sku === null ? undefined : bySku.get(skuKey(sku));
    const near = (scored.get(id) ?? []).flatMap((match) => {
      const product = products.get(match.product_id);
      return product && product.id !== same?.id && match.score < CERTAIN
        ? [{ ...match, sku: product.sku, title: product.title }]
        : [];
    });
    if (!same) return near;
    const exact = { product_id: same.id, score: CERTAIN, type: 'sku' as const };
    return [{ ...exact, sku: same.sku, title: same.title }, ...near].slice(0, MATCHES_KEPT);
  }
  return new Map(rows.map((row) => [row.id, matchesOf(row)]));
}
