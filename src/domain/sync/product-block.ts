import { byId, groupBy } from '../collections.ts';
import { formatMoney, type Mills } from '../money.ts';
import type { Group, Product, ProductListing } from '../wire/product.ts';

/** Raise this when `ProductBlock` changes. A device that reads another format is sent plain products. */
export const BLOCK_FORMAT = 1;

/** Devices are sent, and keep, the products of each run of this many ids together. */
export const BLOCK_SIZE = 256;

export const blockKeyOf = (productId: number): number => Math.floor(productId / BLOCK_SIZE);

type Stored<Row, Amount extends keyof Row> = Omit<Row, Amount> & Partial<Record<Amount, Mills>>;
type Own<Row> = Row & { product_id: number };

/** The rows that products are put together from. */
export interface BlockRows {
  products: Stored<
    Omit<Product, 'listings' | 'tags' | 'components' | 'group'>,
    'price' | 'cost' | 'pieceCost'
  > & { group_id?: number };
  listings: Own<Stored<ProductListing, 'price'>>;
  tags: Own<{ tag_id: number }>;
  components: Own<{ component_id: number; quantity: number }>;
  groups: Group;
}

/** A column that the user may not see is left out, and one that holds only nulls is empty. */
type Columns<Row> = { [Name in keyof Row]?: (Row[Name] | null)[] };

/** Some products by column. The database writes this itself, and it is a third of their plain JSON. */
export type ProductBlock = { [Table in keyof BlockRows]: Columns<BlockRows[Table]> };

/** Products as the API and the mirror show them. */
export function productsIn(block: ProductBlock): Product[] {
  const listings = ownedRows(block.listings);
  const tags = ownedRows(block.tags);
  const components = ownedRows(block.components);
  const groups = byId(rowsOf(block.groups));
  // Null says that there is no such amount, and absence that it is hidden.
  const noPrice = block.products.price && null;
  const noCost = block.products.cost && null;

  return rowsOf(block.products).map((row) => ({
    id: row.id,
    version: row.version,
    sku: row.sku,
    title: row.title,
    status: row.status,
    status_at: row.status_at,
    price: shown(row.price) ?? noPrice,
    cost: shown(row.cost) ?? noCost,
    quantity: row.quantity,
    on_hand: row.on_hand,
    reserved: row.reserved,
    incoming: row.incoming,
    packed: row.packed,
    vendor_id: row.vendor_id,
    vendor_code: row.vendor_code,
    pieceCost: shown(row.pieceCost),
    cost_calc_id: row.cost_calc_id,
    base_calc_id: row.base_calc_id,
    cost_error: row.cost_error,
    price_error: row.price_error,
    calc_fields: row.calc_fields,
    custom_fields: row.custom_fields,
    threshold: row.threshold,
    zero_qty: row.zero_qty,
    detail: row.detail,
    properties: row.properties,
    attributes: row.attributes,
    tags: tags.get(row.id)?.map(({ tag_id }) => tag_id) ?? [],
    group: groups.get(row.group_id ?? 0),
    picture_id: row.picture_id,
    components:
      components
        .get(row.id)
        ?.map(({ component_id, quantity }) => ({ product_id: component_id, quantity })) ?? [],
    listings: listings.get(row.id)?.map(showListing) ?? [],
    created_at: row.created_at,
    updated_at: row.updated_at,
  }));
}

function showListing(row: BlockRows['listings']): ProductListing {
  return {
    id: row.id,
    channel: row.channel,
    locator: row.locator,
    quantity: row.quantity ?? null,
    price: shown(row.price),
    calculation_id: row.calculation_id,
    manual_price: row.manual_price,
    price_error: row.price_error,
    is_push_queued: row.is_push_queued,
    disable_push: row.disable_push,
    max_quantity: row.max_quantity,
    fulfillment: row.fulfillment,
    unmanaged: row.unmanaged,
    has_remote_issues: row.has_remote_issues,
    error: row.error,
  };
}

function shown(amount: Mills | undefined): string | undefined {
  return amount === undefined ? undefined : formatMoney(amount);
}

function ownedRows<Row extends { product_id: number }>(columns: Columns<Row>): Map<number, Row[]> {
  return groupBy(rowsOf(columns), (row) => row.product_id);
}

/** A null becomes an absent field. */
function rowsOf<Row>(columns: Columns<Row>): Row[] {
  const filled = Object.entries<unknown[]>(columns as Record<string, unknown[]>).filter(
    ([, values]) => values.length > 0,
  );
  // Copies of one object share its shape, which makes them far quicker to fill and to read.
  const blank = Object.fromEntries<unknown>(filled.map(([name]) => [name, undefined]));
  const rows = (filled[0]?.[1] ?? []).map(() => ({ ...blank }));
  for (const [name, values] of filled)
    rows.forEach((row, index) => (row[name] = values[index] ?? undefined));
  return rows as Row[];
}
