import { byId } from '../collections.ts';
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

/**
 * A column that the user may not see is left out, and one that holds only nulls is empty. A value
 * that all the products have may stand once.
 */
type Columns<Row> = {
  [Name in keyof Row]: undefined extends Row[Name] ? (Row[Name] | null)[] : Row[Name][];
};

/** Some products by column. The database writes this itself, and it is half the size of their plain JSON. */
export type ProductBlock = { [Table in keyof BlockRows]: Columns<BlockRows[Table]> };

/**
 * Products as the API and the mirror show them. All have one shape, and equal amounts, times, brands,
 * attributes and empty lists are shared, which keeps a large catalogue small in memory.
 */
export function productsIn(block: ProductBlock): Product[] {
  const { products: all } = block;
  const amount = amountReader();
  const text = remembered((each: string) => each);
  const attributes = sharedAlike<Product['attributes']>();
  const none: never[] = [];
  const listings = listingsIn(block, amount);
  const tags = byProduct(block.tags, (at) => cell(block.tags.tag_id, at));
  const components = componentsIn(block);
  const groups = groupsIn(block);
  for (const detail of all.detail) if (detail.brand) detail.brand = text(detail.brand);

  return all.id.map((id, at) => ({
    id,
    version: cell(all.version, at),
    sku: cell(all.sku, at),
    title: cell(all.title, at),
    status: cell(all.status, at),
    status_at: optional(all.status_at, at),
    // Null says that there is no such amount, and absence that it is hidden.
    price: all.price && (amount(all.price, at) ?? null),
    cost: all.cost && (amount(all.cost, at) ?? null),
    quantity: cell(all.quantity, at),
    on_hand: cell(all.on_hand, at),
    reserved: cell(all.reserved, at),
    incoming: cell(all.incoming, at),
    packed: optional(all.packed, at),
    vendor_id: optional(all.vendor_id, at),
    vendor_code: optional(all.vendor_code, at),
    pieceCost: amount(all.pieceCost, at),
    cost_calc_id: optional(all.cost_calc_id, at),
    base_calc_id: optional(all.base_calc_id, at),
    cost_error: optional(all.cost_error, at),
    price_error: optional(all.price_error, at),
    calc_fields: optional(all.calc_fields, at),
    custom_fields: optional(all.custom_fields, at),
    threshold: cell(all.threshold, at),
    zero_qty: cell(all.zero_qty, at),
    detail: cell(all.detail, at),
    properties: cell(all.properties, at),
    attributes: attributes(cell(all.attributes, at)),
    tags: tags.get(id) ?? none,
    group: groups.get(optional(all.group_id, at) ?? 0),
    picture_id: optional(all.picture_id, at),
    components: components.get(id) ?? none,
    listings: listings.get(id) ?? none,
    created_at: text(cell(all.created_at, at)),
    updated_at: text(cell(all.updated_at, at)),
  }));
}

/** Few listings have any of these, and room for them in each would more than double its size. */
const RARE_LISTING_FIELDS = [
  'calculation_id',
  'manual_price',
  'price_error',
  'is_push_queued',
  'disable_push',
  'max_quantity',
  'fulfillment',
  'unmanaged',
  'has_remote_issues',
  'error',
] as const;

function listingsIn(
  { listings: all }: ProductBlock,
  amount: AmountReader,
): Map<number, ProductListing[]> {
  const inUse = RARE_LISTING_FIELDS.filter((name) => all[name]?.length);
  return byProduct(all, (at) => {
    const listing: ProductListing = {
      id: cell(all.id, at),
      channel: cell(all.channel, at),
      locator: cell(all.locator, at),
      quantity: optional(all.quantity, at) ?? null,
      price: amount(all.price, at),
    };
    for (const name of inUse) {
      const value = all[name]?.[at] ?? null;
      if (value !== null) Object.assign(listing, { [name]: value });
    }
    return listing;
  });
}

function componentsIn({ components: all }: ProductBlock): Map<number, Product['components']> {
  return byProduct(all, (at) => ({
    product_id: cell(all.component_id, at),
    quantity: cell(all.quantity, at),
  }));
}

function groupsIn({ groups: all }: ProductBlock): Map<number, Group> {
  return byId(
    all.id.map((id, at) => ({ id, title: cell(all.title, at), base_sku: cell(all.base_sku, at) })),
  );
}

/** Each product's rows lie side by side. */
function byProduct<Row>(
  { product_id: owners }: { product_id: number[] },
  rowAt: (at: number) => Row,
): Map<number, Row[]> {
  const rows = owners.map((_id, at) => rowAt(at));
  const owned = new Map<number, Row[]>();
  let start = 0;
  owners.forEach((id, at) => {
    if (owners[at + 1] === id) return;
    owned.set(id, rows.slice(start, at + 1));
    start = at + 1;
  });
  return owned;
}

function cell<Value>(column: Value[], at: number): Value {
  return column[column.length === 1 ? 0 : at] as Value;
}

function optional<Value>(column: (Value | null)[] | undefined, at: number): Value | undefined {
  return column !== undefined && column.length > 0 ? (cell(column, at) ?? undefined) : undefined;
}

type AmountReader = (
  column: (Mills | null | undefined)[] | undefined,
  at: number,
) => string | undefined;

function amountReader(): AmountReader {
  const format = remembered<Mills>(formatMoney);
  return (column, at) => {
    const mills = optional(column, at);
    return mills === undefined ? undefined : format(mills);
  };
}

function remembered<Key>(textOf: (key: Key) => string): (key: Key) => string {
  const known = new Map<Key, string>();
  return (key) => {
    let text = known.get(key);
    if (text === undefined) known.set(key, (text = textOf(key)));
    return text;
  };
}

function sharedAlike<Value>(): (value: Value) => Value {
  const known = new Map<string, Value>();
  return (value) => {
    const key = JSON.stringify(value);
    if (!known.has(key)) known.set(key, value);
    return known.get(key) ?? value;
  };
}
