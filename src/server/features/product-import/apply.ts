import type { ProductFile, ProductItem, RowProblem } from '../../../domain/files/product-file.ts';
import { skuKey } from '../../../domain/sku.ts';
import type { NewProduct, ProductUpdate } from '../../../domain/wire/product.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { differences, insertProducts, updateProduct } from '../products/commands.ts';
import { productsBySku } from '../products/queries.ts';
import { calculatedAmountIn } from '../products/save-fields.ts';

/** Few enough that a batch of updates holds the database for only a moment. */
export const ITEMS_PER_TRANSACTION = 200;

export interface ImportPlan {
  create: NewProduct[];
  update: { id: number; changes: ProductUpdate }[];
  unchanged: number;
  problems: RowProblem[];
}

export type ImportCounts = Record<'created' | 'updated' | 'unchanged' | 'refused', number>;

/** What importing these rows would do. A dry run stops here. */
export async function planImport(
  ctx: ReadContext,
  { layout }: ProductFile,
  items: readonly ProductItem[],
): Promise<ImportPlan> {
  const existing = await productsBySku(
    ctx,
    items.map(({ values }) => values.sku),
  );
  const plan: ImportPlan = { create: [], update: [], unchanged: 0, problems: [] };

  for (const { row, values } of items) {
    const { sku, ...fields } = values;
    const product = existing.get(skuKey(sku));
    if (!product) {
      if (fields.title !== undefined) plan.create.push({ ...values, title: fields.title });
      else
        plan.problems.push({
          row,
          message: `No product has the SKU ${sku}, and a new one needs a title.`,
        });
      continue;
    }

    // A sheet states what is on hand, and part of that is already promised to orders.
    if (layout.quantitySource === 'shelf' && fields.quantity !== undefined)
      fields.quantity -= product.reserved;
    const changes = differences(product, fields);
    const clash = calculatedAmountIn(product, changes);
    if (clash) plan.problems.push({ row, message: clash.message });
    else if (product.is_pack === 1 && changes.quantity !== undefined) {
      plan.problems.push({
        row,
        message: `${sku} is a pack, so its quantity follows from its components.`,
      });
    } else if (Object.keys(changes).length > 0) plan.update.push({ id: product.id, changes });
    else plan.unchanged += 1;
  }
  return plan;
}

export async function applyImport(
  ctx: WriteContext,
  file: ProductFile,
  items: readonly ProductItem[],
): Promise<ImportPlan> {
  const plan = await planImport(ctx, file, items);
  await insertProducts(ctx, plan.create, file.layout.quantitySource);
  for (const { id, changes } of plan.update)
    await updateProduct(ctx, id, changes, 'Set by a file import');
  return plan;
}

export function countsOf({ create, update, unchanged, problems }: ImportPlan): ImportCounts {
  return { created: create.length, updated: update.length, unchanged, refused: problems.length };
}
