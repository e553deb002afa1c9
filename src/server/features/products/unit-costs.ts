import { sumOf, unique } from '../../../domain/collections.ts';
import type { Mills } from '../../../domain/money.ts';
import { flatten } from '../../../domain/stock/packs.ts';
import type { ReadContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { loadRecipes } from '../stock/packs.ts';
import { productRows } from './queries.ts';

type Costed = Pick<Row<'products'>, 'id' | 'cost' | 'is_pack'>;

/** Gives what one of each of these products costs now. A pack without a cost of its own has that of its components. */
export async function unitCosts(
  ctx: ReadContext,
  products: readonly (Costed | undefined)[],
): Promise<(product: Costed | undefined) => Mills | null> {
  const packIds = products.flatMap((each) => (each?.is_pack && each.cost === null ? each.id : []));
  const recipes = await loadRecipes(ctx, packIds);
  const components = await productRows(
    ctx,
    unique([...recipes.values()].flat().map(({ product_id }) => product_id)),
  );

  return (product) => {
    if (product?.cost !== null || !recipes.has(product.id)) return product?.cost ?? null;
    const cost = sumOf(
      [...flatten(product.id, recipes)],
      ([id, units]) => (components.get(id)?.cost ?? NaN) * units,
    );
    return Number.isNaN(cost) ? null : (cost as Mills);
  };
}
