import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { flatten, type Component } from '../../../domain/stock/packs.ts';
import { earlier, later } from '../../../domain/time.ts';
import type { ParsedArgs } from '../../../domain/wire/mutations.ts';
import { MAX_UNITS } from '../../../domain/wire/scalars.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { loadConfig } from '../accounts/config.ts';
import { refreshListings } from '../listings/targets.ts';
import { productRow, productRows } from '../products/queries.ts';
import { postMovements } from './ledger.ts';
import { loadRecipes, packsUsing, refreshPacks } from './packs.ts';
import { isRestatedSince } from './queries.ts';

const MAX_UNITS_IN_PACK = 1_000_000;

export function requireOwnStock(product: Row<'products'>): void {
  if (product.is_pack === 0) return;
  const message = `${product.sku} is a pack and holds no stock. Change its components' stock instead.`;
  throw new Refusal('pack_has_no_stock', message);
}

export async function adjustStock(
  ctx: WriteContext,
  args: ParsedArgs<'stock.adjust'>,
): Promise<void> {
  requirePermission(ctx, 'QuantityEdit');
  const { productId, delta, reason } = args;
  const product = await productRow(ctx, productId);
  requireOwnStock(product);
  if (Math.abs(product.on_hand + delta) > MAX_UNITS) {
    throw invalidField('delta', `Stock cannot go beyond ${MAX_UNITS} units.`);
  }
  await postMovements(ctx, [{ productId, kind: 'adjustment', change: { onHand: delta }, reason }]);
}

/** On hand becomes the count, plus the units then in packed boxes, plus the movements since. */
export async function countStock(
  ctx: WriteContext,
  args: ParsedArgs<'stock.count'>,
): Promise<void> {
  requirePermission(ctx, 'QuantityEdit');
  const { productId, count } = args;
  const product = await productRow(ctx, productId);
  requireOwnStock(product);

  const at = later(earlier(args.countedAt, ctx.now), product.created_at);
  if (await isRestatedSince(ctx, product, at)) {
    throw new Refusal(
      'newer_count',
      `${product.sku} has been counted or imported again since, and that figure stands.`,
    );
  }

  const { onShelf } = await ctx.db
    .selectFrom('stock_movements')
    .select((eb) =>
      eb.fn.sum<number | null>(eb('on_hand_delta', '-', eb.ref('packed_delta'))).as('onShelf'),
    )
    .where('product_id', '=', productId)
    .where('at', '<=', at)
    .executeTakeFirstOrThrow();

  const change = { onHand: count - (onShelf ?? 0) };
  await postMovements(ctx, [{ productId, kind: 'count', change, reason: `Counted ${count}`, at }]);
  await ctx.db
    .updateTable('products')
    .set({ counted_at: at })
    .where('id', '=', productId)
    .execute();
}

/** Makes a product a pack of these components. With none it is an ordinary product again. */
export async function setComponents(
  ctx: WriteContext,
  packId: number,
  components: Component[],
): Promise<void> {
  requirePermission(ctx, 'ProductEdit');
  const pack = await productRow(ctx, packId);
  const isPack = components.length > 0;
  if (!isPack && pack.is_pack === 0) return;

  const outerPacks = await packsUsing(ctx, [packId]);
  if (isPack) await requireSoundRecipe(ctx, pack, components, outerPacks);

  await ctx.db.deleteFrom('product_components').where('pack_id', '=', packId).execute();
  const rows = components.map(({ product_id, quantity }) => ({
    account_id: ctx.accountId,
    pack_id: packId,
    component_id: product_id,
    quantity,
  }));
  if (isPack) await ctx.db.insertInto('product_components').values(rows).execute();
  await requireModestSize(ctx, [packId, ...outerPacks]);

  const figures = { is_pack: flag(isPack), quantity: pack.on_hand - pack.reserved, ...stamp(ctx) };
  await ctx.db.updateTable('products').set(figures).where('id', '=', packId).execute();
  await refreshPacks(ctx, isPack ? [packId, ...outerPacks] : outerPacks);
  await refreshListings(ctx, [packId, ...outerPacks]);
}

async function requireSoundRecipe(
  ctx: WriteContext,
  pack: Row<'products'>,
  components: Component[],
  outerPacks: number[],
): Promise<void> {
  if (!(await loadConfig(ctx)).enable_bundles) {
    throw invalidField('components', 'Packs are switched off for this account.');
  }
  if (pack.on_hand !== 0 || pack.reserved !== 0) {
    throw invalidField(
      'components',
      `${pack.sku} has stock or open orders, so it cannot become a pack.`,
    );
  }

  if (pack.incoming !== 0) {
    throw invalidField('components', `${pack.sku} is on order, so it cannot become a pack.`);
  }

  const ids = components.map((component) => component.product_id);
  const known = await productRows(ctx, ids);
  ids.forEach((id, index) => {
    const field = `components.${index}.product_id`;
    if (!known.has(id)) throw invalidField(field, 'That product does not exist.');
    if (ids.indexOf(id) !== index) throw invalidField(field, 'That product is listed twice.');
    if (id === pack.id || outerPacks.includes(id)) {
      throw invalidField(field, 'A pack cannot contain itself, directly or through another pack.');
    }
  });
}

/** Nested quantities multiply, and a sale must stay far inside what integers hold exactly. */
async function requireModestSize(ctx: WriteContext, packIds: number[]): Promise<void> {
  const recipes = await loadRecipes(ctx, packIds);
  if (packIds.some((id) => Math.max(...flatten(id, recipes).values()) > MAX_UNITS_IN_PACK)) {
    throw invalidField(
      'components',
      `A pack can hold at most ${MAX_UNITS_IN_PACK} of one product.`,
    );
  }
}
