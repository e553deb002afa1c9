import { byId, groupBy, unique } from '../../../domain/collections.ts';
import { formatMoney, formatOptionalMoney } from '../../../domain/money.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { Product, ProductDetail, ProductListing } from '../../../domain/wire/product.ts';
import { can, ownedBy, type ReadContext } from '../../context.ts';
import { fromJson, inBatches } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { loadConfig } from '../accounts/config.ts';
import { loadGroups } from '../groups/queries.ts';
import { showValues, visibleCalcFields } from './custom-values.ts';
import { tagsOfProducts } from './tagging.ts';

type ProductRow = Row<'products'>;

const SHOWN_COLUMNS = [
  'id',
  'account_id',
  'version',
  'sku',
  'title',
  'status',
  'price',
  'cost',
  'quantity',
  'on_hand',
  'reserved',
  'incoming',
  'vendor_id',
  'vendor_code',
  'piece_cost',
  'cost_calc_id',
  'base_calc_id',
  'cost_error',
  'price_error',
  'calc_fields',
  'custom_fields',
  'threshold',
  'zero_qty',
  'status_at',
  'packed',
  'is_pack',
  'group_id',
  'picture_id',
  'attributes',
  'detail',
  'properties',
  'created_at',
  'updated_at',
] as const;

const LISTING_COLUMNS = [
  'id',
  'product_id',
  'channel_id',
  'locator',
  'remote_quantity',
  'price',
  'calculation_id',
  'manual_price',
  'price_error',
  'push_version',
  'ticket',
  'disable_push',
  'max_quantity',
  'fulfillment',
  'unmanaged',
  'report_issues',
  'error',
] as const;

export async function productRows(
  ctx: ReadContext,
  ids: readonly number[],
): Promise<Map<number, ProductRow>> {
  const rows = await inBatches(unique(ids), (batch) =>
    ctx.db.selectFrom('products').selectAll().where('id', 'in', batch).execute(),
  );
  return byId(ownedBy(ctx, rows));
}

export async function productRow(ctx: ReadContext, id: number): Promise<ProductRow> {
  const row = (await productRows(ctx, [id])).get(id);
  if (!row) throw notFound('product');
  return row;
}

/** The products with these SKUs, under their `skuKey`. */
export async function productsBySku(
  ctx: ReadContext,
  skus: readonly string[],
): Promise<Map<string, ProductRow>> {
  const rows = await inBatches(unique(skus.map(skuKey)), (keys) =>
    ctx.db
      .selectFrom('products')
      .selectAll()
      .where('account_id', '=', ctx.accountId)
      .where('sku_key', 'in', keys)
      .execute(),
  );
  return new Map(rows.map((row) => [row.sku_key, row]));
}

export async function productIdsAfter(
  ctx: ReadContext,
  afterId: number,
  limit: number,
): Promise<number[]> {
  const rows = await ctx.db
    .selectFrom('products')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute();
  return rows.map((row) => row.id);
}

export async function loadProduct(ctx: ReadContext, id: number): Promise<Product> {
  const [product] = await loadProducts(ctx, [id]);
  if (!product) throw notFound('product');
  return product;
}

/** Products as the API and the mirror show them, less what this user may not see. */
export function loadProducts(ctx: ReadContext, ids: readonly number[]): Promise<Product[]> {
  const [showPrice, showCost] = [can(ctx, 'PriceView'), can(ctx, 'CostView')];

  const showVendor = can(ctx, 'VendorView');
  return inBatches(ids, async (batch) => {
    const found = await ctx.db
      .selectFrom('products')
      .select(SHOWN_COLUMNS)
      .where('id', 'in', batch)
      .orderBy('id')
      .execute();
    const rows = ownedBy(ctx, found);
    const hasValues = rows.some((row) => row.calc_fields !== null);
    const calcFields = hasValues ? visibleCalcFields(ctx, await loadConfig(ctx)) : [];
    const listings = groupBy(
      await ctx.db
        .selectFrom('listings')
        .select(LISTING_COLUMNS)
        .where('product_id', 'in', batch)
        .orderBy('id')
        .execute(),
      (listing) => listing.product_id,
    );
    const components = await componentsOf(
      ctx,
      rows.filter((row) => row.is_pack === 1).map((row) => row.id),
    );

    const tags = await tagsOfProducts(ctx, batch);
    const groups = await loadGroups(
      ctx,
      rows.flatMap((row) => row.group_id ?? []),
    );

    return rows.map((row) => ({
      id: row.id,
      version: row.version,
      sku: row.sku,
      title: row.title,
      status: row.status,
      status_at: row.status_at === row.created_at ? undefined : row.status_at,
      price: showPrice ? formatOptionalMoney(row.price) : undefined,
      cost: showCost ? formatOptionalMoney(row.cost) : undefined,
      quantity: row.quantity,
      on_hand: row.on_hand,
      reserved: row.reserved,
      incoming: row.incoming,
      packed: row.packed || undefined,
      vendor_id: showVendor ? (row.vendor_id ?? undefined) : undefined,
      vendor_code: (showVendor && row.vendor_code) || undefined,
      pieceCost: showCost && row.piece_cost !== null ? formatMoney(row.piece_cost) : undefined,
      cost_calc_id: row.cost_calc_id ?? undefined,
      base_calc_id: row.base_calc_id ?? undefined,
      cost_error: showCost ? (row.cost_error ?? undefined) : undefined,
      price_error: showPrice ? (row.price_error ?? undefined) : undefined,
      ...showValues(row, calcFields),
      threshold: row.threshold,
      zero_qty: row.zero_qty,
      detail: fromJson<ProductDetail>(row.detail),
      properties: fromJson<Record<string, string>>(row.properties),
      attributes: fromJson<Record<string, string>>(row.attributes),
      tags: tags.get(row.id) ?? [],
      group: groups.get(row.group_id ?? 0),
      picture_id: row.picture_id ?? undefined,
      components: (components.get(row.id) ?? []).map(({ product_id, quantity }) => ({
        product_id,
        quantity,
      })),
      listings: (listings.get(row.id) ?? []).map((listing) => showListing(listing, showPrice)),
      created_at: row.created_at,
      updated_at: row.updated_at,
    }));
  });
}

async function componentsOf(
  ctx: ReadContext,
  packIds: number[],
): Promise<Map<number, Product['components']>> {
  const rows = await inBatches(packIds, (ids) =>
    ctx.db
      .selectFrom('product_components')
      .select(['pack_id', 'component_id as product_id', 'quantity'])
      .where('pack_id', 'in', ids)
      .orderBy('id')
      .execute(),
  );
  return groupBy(rows, (row) => row.pack_id);
}

function showListing(
  row: Pick<Row<'listings'>, (typeof LISTING_COLUMNS)[number]>,
  showPrice: boolean,
): ProductListing {
  return {
    id: row.id,
    channel: row.channel_id,
    locator: row.locator,
    quantity: row.remote_quantity,
    price: showPrice && row.price !== null ? formatMoney(row.price) : undefined,
    calculation_id: row.calculation_id ?? undefined,
    manual_price: row.manual_price === 1 || undefined,
    price_error: showPrice ? (row.price_error ?? undefined) : undefined,
    is_push_queued: (row.push_version ?? row.ticket) !== null || undefined,
    disable_push: row.disable_push === 1 || undefined,
    max_quantity: row.max_quantity ?? undefined,
    fulfillment: row.fulfillment === 'marketplace' ? row.fulfillment : undefined,
    unmanaged: row.unmanaged ?? undefined,
    has_remote_issues: Boolean(row.report_issues) || undefined,
    error: row.error ?? undefined,
  };
}
