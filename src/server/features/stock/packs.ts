import { byId, groupBy, unique } from '../../../domain/collections.ts';
import {
  canMake,
  flatten,
  withoutVirtual,
  type Component,
  type Recipes,
} from '../../../domain/stock/packs.ts';
import { stamp, type ReadContext, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { isVirtual } from '../products/queries.ts';

/** The recipes of these packs and of every pack nested in them. */
export async function loadRecipes(ctx: ReadContext, packIds: readonly number[]): Promise<Recipes> {
  const recipes = new Map<number, Component[]>();
  for (let next = unique(packIds); next.length > 0;) {
    const rows = await inBatches(next, (ids) =>
      ctx.db
        .selectFrom('product_components')
        .select(['pack_id', 'component_id as product_id', 'quantity'])
        .where('pack_id', 'in', ids)
        .execute(),
    );
    for (const [packId, components] of groupBy(rows, (row) => row.pack_id))
      recipes.set(packId, components);
    next = unique(rows.map((row) => row.product_id)).filter((id) => !recipes.has(id));
  }
  return recipes;
}

/** Every pack that holds one of these products, at any depth. */
export async function packsUsing(
  ctx: ReadContext,
  productIds: readonly number[],
): Promise<number[]> {
  const found = new Set<number>();
  for (let next = productIds; next.length > 0;) {
    const rows = await inBatches(next, (ids) =>
      ctx.db
        .selectFrom('product_components')
        .select('pack_id')
        .where('component_id', 'in', ids)
        .execute(),
    );
    next = unique(rows.map((row) => row.pack_id)).filter((id) => !found.has(id));
    for (const id of next) found.add(id);
  }
  return [...found];
}

/** Works out again what these products' packs can make. Returns the packs that changed. */
export async function refreshPacksUsing(
  ctx: WriteContext,
  productIds: readonly number[],
): Promise<number[]> {
  return refreshPacks(ctx, await packsUsing(ctx, productIds));
}

export async function refreshPacks(
  ctx: WriteContext,
  packIds: readonly number[],
): Promise<number[]> {
  const recipes = await loadRecipes(ctx, packIds);
  const packs = packIds.map((id) => ({ id, units: flatten(id, recipes) }));
  const involved = unique(packs.flatMap(({ id, units }) => [id, ...units.keys()]));
  const products = byId(
    await inBatches(involved, (ids) =>
      ctx.db
        .selectFrom('products')
        .select(['id', 'quantity', 'detail'])
        .where('id', 'in', ids)
        .execute(),
    ),
  );
  const quantityOf = (id: number): number => products.get(id)?.quantity ?? 0;

  const changed: number[] = [];
  for (const { id, units } of packs) {
    const quantity = canMake(
      withoutVirtual(units, (part) => isVirtual(products.get(part))),
      quantityOf,
    );
    if (quantity === quantityOf(id)) continue;
    await ctx.db
      .updateTable('products')
      .set({ quantity, ...stamp(ctx) })
      .where('id', '=', id)
      .execute();
    changed.push(id);
  }
  return changed;
}
