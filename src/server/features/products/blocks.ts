import { sql, type RawBuilder } from 'kysely';
import { BLOCK_SIZE, type BlockRows } from '../../../domain/sync/product-block.ts';
import { can, isOwned, type ReadContext } from '../../context.ts';
import {
  jsonObject,
  readByColumn,
  trueIf,
  withoutRepeats,
  type Column,
} from '../../db/by-column.ts';
import { fromJson, type JsonText } from '../../db/columns.ts';
import { loadConfig } from '../accounts/config.ts';
import { visibleCalcFields } from './custom-values.ts';

type ColumnsOf<Table extends keyof BlockRows> = Partial<Record<keyof BlockRows[Table], Column>>;

function productColumns(ctx: ReadContext): ColumnsOf<'products'> {
  return {
    id: 'id',
    version: 'version',
    sku: 'sku',
    title: 'title',
    status: 'status',
    status_at: 'nullif(status_at, created_at)',
    quantity: 'quantity',
    on_hand: 'on_hand',
    reserved: 'reserved',
    incoming: 'incoming',
    packed: 'nullif(packed, 0)',
    cost_calc_id: 'cost_calc_id',
    base_calc_id: 'base_calc_id',
    calc_fields: { json: 'calc_fields' },
    custom_fields: { json: 'custom_fields' },
    threshold: 'threshold',
    zero_qty: 'zero_qty',
    detail: { json: 'detail' },
    properties: { json: 'properties' },
    attributes: { json: 'attributes' },
    group_id: 'group_id',
    picture_id: 'picture_id',
    created_at: 'created_at',
    updated_at: 'updated_at',
    ...(can(ctx, 'PriceView') && { price: 'price', price_error: 'price_error' }),
    ...(can(ctx, 'CostView') && {
      cost: 'cost',
      cost_error: 'cost_error',
      pieceCost: 'piece_cost',
    }),
    ...(can(ctx, 'VendorView') && {
      vendor_id: 'vendor_id',
      vendor_code: "nullif(vendor_code, '')",
    }),
  };
}

function listingColumns(ctx: ReadContext): ColumnsOf<'listings'> {
  return {
    id: 'id',
    product_id: 'product_id',
    channel: 'channel_id',
    locator: 'locator',
    quantity: 'remote_quantity',
    calculation_id: 'calculation_id',
    manual_price: trueIf('manual_price = 1'),
    is_push_queued: trueIf('push_version is not null or ticket is not null'),
    disable_push: trueIf('disable_push = 1'),
    max_quantity: 'max_quantity',
    fulfillment: "nullif(fulfillment, 'seller')",
    unmanaged: 'unmanaged',
    has_remote_issues: trueIf('report_issues > 0'),
    error: 'error',
    ...(can(ctx, 'PriceView') && { price: 'price', price_error: 'price_error' }),
  };
}

const TAG_COLUMNS: ColumnsOf<'tags'> = { product_id: 'product_id', tag_id: 'tag_id' };
const GROUP_COLUMNS: ColumnsOf<'groups'> = { id: 'id', title: 'title', base_sku: 'base_sku' };
const COMPONENT_COLUMNS: ColumnsOf<'components'> = {
  product_id: 'pack_id',
  component_id: 'component_id',
  quantity: 'quantity',
};

/** The `ProductBlock` of these products. */
export function blockOf(ctx: ReadContext, ids: readonly number[]): Promise<JsonText> {
  return readBlock(ctx, sql`in (${sql.join(ids)})`);
}

/** The `ProductBlock` of every product whose id has this key. */
export function blockAt(ctx: ReadContext, key: number): Promise<JsonText> {
  return readBlock(ctx, sql`between ${key * BLOCK_SIZE} and ${(key + 1) * BLOCK_SIZE - 1}`);
}

/** Less what this user may not see. */
async function readBlock(ctx: ReadContext, isChosen: RawBuilder<unknown>): Promise<JsonText> {
  const { db } = ctx;
  const chosen = (table: string, id: string): RawBuilder<unknown> =>
    sql`${sql.raw(table)} where ${sql.raw(id)} ${isChosen} and ${isOwned(ctx)}`;
  const read = async (
    columns: Partial<Record<string, Column>>,
    source: RawBuilder<unknown>,
  ): Promise<JsonText> => jsonObject(await readByColumn(db, columns, source));

  const products = await readByColumn(
    db,
    productColumns(ctx),
    sql`${chosen('products', 'id')} order by id`,
  );
  return jsonObject({
    products: jsonObject({
      ...withoutRepeats(products),
      calc_fields: await censored(ctx, products.calc_fields),
    }),
    listings: await read(
      listingColumns(ctx),
      sql`${chosen('listings', 'product_id')} order by product_id, id`,
    ),
    tags: await read(
      TAG_COLUMNS,
      sql`${chosen('product_tags', 'product_id')} order by product_id, tag_id`,
    ),
    components: await read(
      COMPONENT_COLUMNS,
      sql`${chosen('product_components', 'pack_id')} order by pack_id, id`,
    ),
    groups: await read(
      GROUP_COLUMNS,
      sql`product_groups where id in (select group_id from ${chosen('products', 'id')})`,
    ),
  });
}

/** The column of calculator fields' values, without those that are hidden from this user. */
async function censored(ctx: ReadContext, column: JsonText = '[]'): Promise<JsonText> {
  const visible = column === '[]' ? 'all' : visibleCalcFields(ctx, await loadConfig(ctx));
  if (visible === 'all') return column;
  return JSON.stringify(
    fromJson<(Record<string, string> | null)[]>(column).map((values) => {
      const kept = Object.entries(values ?? {}).filter(([name]) => visible.includes(name));
      return kept.length > 0 ? Object.fromEntries(kept) : null;
    }),
  );
}
