import type { Permission } from '../../../domain/accounts/permissions.ts';
import { unique } from '../../../domain/collections.ts';
import { PRICING_FIELDS } from '../../../domain/pricing/variables.ts';
import { mergeTags } from '../../../domain/products/changes.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import { ProductStatus } from '../../../domain/products/status.ts';
import { Refusal } from '../../../domain/refusal.ts';
import type { OpeningBalance } from '../../../domain/stock/line-position.ts';
import { type NewProduct, type ProductUpdate } from '../../../domain/wire/product.ts';
import { requirePermission, type Actor, type WriteContext } from '../../context.ts';
import { insertMany } from '../../db/insert-many.ts';
import { dropEmptyGroups } from '../groups/commands.ts';
import { refreshListings } from '../listings/targets.ts';
import { repriceNow } from '../pricing/apply.ts';
import { linkHistory, unlinkHistory } from '../sales-import/links.ts';
import { requireOwnStock } from '../stock/commands.ts';
import { appendToLedger, postMovements } from '../stock/ledger.ts';
import { refreshPacksUsing } from '../stock/packs.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { storedValues } from './custom-values.ts';
import { productRow } from './queries.ts';
import { detailWith, requireFreeSku, requireReferences, saveFields } from './save-fields.ts';
import { addTags } from './tagging.ts';

const FIELD_PERMISSIONS: Partial<Record<string, Permission>> = {
  price: 'PriceEdit',
  cost: 'CostEdit',
  pieceCost: 'CostEdit',
  cost_calc_id: 'CostEdit',
  base_calc_id: 'PriceEdit',
  quantity: 'QuantityEdit',
};

/** Price, cost and quantity have permissions of their own; every other field takes `otherwise`. */
function requireFieldPermissions(
  ctx: { actor: Actor },
  fields: string[],
  otherwise: Permission,
): void {
  // Which permission a calculator field takes is checked with its value.
  const plain = unique(fields).filter((field) => field !== 'calc_fields');
  for (const permission of unique(plain.map((field) => FIELD_PERMISSIONS[field] ?? otherwise))) {
    requirePermission(ctx, permission);
  }
}

export async function createProduct(
  ctx: WriteContext,
  product: NewProduct,
  source: OpeningBalance['source'] = 'shelf',
): Promise<number> {
  await requireFreeSku(ctx, product.sku);
  const [id] = await insertProducts(ctx, [product], source);
  if (id === undefined) throw new Error('The new product was given no id.');
  return id;
}

/** Creates products whose SKUs are known to be free, each with its opening balance. */
export async function insertProducts(
  ctx: WriteContext,
  products: readonly NewProduct[],
  source: OpeningBalance['source'],
): Promise<number[]> {
  const fields = new Set<string>();
  for (const product of products) for (const field in product) fields.add(field);
  requireFieldPermissions(ctx, [...fields], 'ProductCreate');
  await requireReferences(ctx, products);
  const rows = products.map((product) => ({
    account_id: ctx.accountId,
    sku: product.sku,
    sku_key: skuKey(product.sku),
    title: product.title,
    status: product.status ?? ProductStatus.Active,
    status_at: ctx.at,
    price: product.price ?? null,
    cost: product.cost ?? null,
    piece_cost: product.pieceCost ?? null,
    vendor_id: product.vendor_id ?? null,
    vendor_code: product.vendor_code ?? '',
    cost_calc_id: product.cost_calc_id ?? null,
    base_calc_id: product.base_calc_id ?? null,
    calc_fields: storedValues(null, product.calc_fields),
    custom_fields: storedValues(null, product.custom_fields),
    threshold: product.threshold ?? 0,
    zero_qty: product.zero_qty ?? 0,
    on_hand: product.quantity ?? 0,
    quantity: product.quantity ?? 0,
    group_id: product.group_id ?? null,
    attributes: product.attributes ? JSON.stringify(product.attributes) : '{}',
    detail: JSON.stringify(detailWith({}, product)),
    properties: product.properties ? JSON.stringify(product.properties) : '{}',
    field_times: '{}',
    opening_source: source,
    created_at: ctx.at,
    updated_at: ctx.now,
    version: ctx.version,
  }));
  const ids = await insertMany(ctx.db, 'products', rows);
  const created = rows.map(({ on_hand, sku_key }, index) => ({
    id: ids[index] ?? 0,
    on_hand,
    sku_key,
  }));

  // Nothing refers to a new product yet, so there are no packs, orders or listings to bring along.
  await appendToLedger(
    ctx,
    created
      .filter(({ on_hand }) => on_hand !== 0)
      .map(({ id, on_hand }) => ({
        productId: id,
        kind: 'opening',
        change: { onHand: on_hand },
        reason: 'Opening balance',
      })),
  );
  await linkHistory(ctx, created);

  await addTags(
    ctx,
    ids.flatMap((product_id, index) =>
      mergeTags([], products[index] ?? {}).map((tag_id) => ({ product_id, tag_id })),
    ),
  );
  if (rows.some((row) => row.cost_calc_id ?? row.base_calc_id)) await repriceNow(ctx, ids);
  return ids;
}

/** Changes only the given fields. Of two changes to a field, the one made later wins. */
export async function updateProduct(
  ctx: WriteContext,
  productId: number,
  update: ProductUpdate,
  reason = 'Quantity edited',
): Promise<void> {
  requireFieldPermissions(ctx, Object.keys(update), 'ProductEdit');
  const product = await productRow(ctx, productId);
  const { quantity, ...changes } = update;

  if (await saveFields(ctx, product, changes)) {
    if (PRICING_FIELDS.some((field) => field in changes)) await repriceNow(ctx, [productId]);
    const packIds = 'isVirtual' in changes ? await refreshPacksUsing(ctx, [productId]) : [];
    await refreshListings(ctx, [productId, ...packIds]);
    if (changes.sku !== undefined) await linkHistory(ctx, [await productRow(ctx, productId)]);
  }
  if (quantity !== undefined && quantity !== product.quantity) {
    requireOwnStock(product);
    const change = { onHand: quantity - product.quantity };
    await postMovements(ctx, [{ productId, kind: 'adjustment', change, reason }]);
  }
}

/** Only a product that nothing refers to can go. Its own opening balance goes with it. */
export async function deleteProduct(ctx: WriteContext, productId: number): Promise<void> {
  requirePermission(ctx, 'ProductDelete');
  const { sku, group_id } = await productRow(ctx, productId);
  const { db } = ctx;
  const uses = {
    'is on an order': db.selectFrom('order_lines').select('id').where('product_id', '=', productId),
    'has listings': db.selectFrom('listings').select('id').where('product_id', '=', productId),
    'is part of a pack': db
      .selectFrom('product_components')
      .select('id')
      .where('component_id', '=', productId),
    'is on a purchase order': db
      .selectFrom('purchase_line_products')
      .select('id')
      .where('product_id', '=', productId),
    'has a stock history': db
      .selectFrom('stock_movements')
      .select('id')
      .where('product_id', '=', productId)
      .where('kind', '!=', 'opening'),
  };
  for (const [use, query] of Object.entries(uses)) {
    if (
      await db
        .selectNoFrom((eb) => eb.lit(1).as('found'))
        .where((eb) => eb.exists(query))
        .executeTakeFirst()
    ) {
      throw new Refusal('in_use', `${sku} ${use}, so it cannot be deleted. Archive it instead.`);
    }
  }
  await unlinkHistory(ctx, productId);
  await db.deleteFrom('stock_movements').where('product_id', '=', productId).execute();
  await db.deleteFrom('products').where('id', '=', productId).execute();
  await dropEmptyGroups(ctx, [group_id]);
  await recordDeletion(ctx, 'products', productId);
}
