import { unique } from '../../../domain/collections.ts';
import { skuKey } from '../../../domain/products/sku.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { GroupChanges, GroupNames } from '../../../domain/wire/product.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { productRows } from '../products/queries.ts';
import { loadGroup, variantIds } from './queries.ts';

/** Two lines of products may share a base SKU, or a title, but not both. */
const keyOf = ({ title, base_sku }: GroupNames): string => `${skuKey(base_sku)}\n${skuKey(title)}`;

async function idsByKey(ctx: WriteContext, keys: string[]): Promise<Map<string, number>> {
  const rows = await inBatches(keys, (batch) =>
    ctx.db
      .selectFrom('product_groups')
      .select(['id', 'name_key'])
      .where('account_id', '=', ctx.accountId)
      .where('name_key', 'in', batch)
      .execute(),
  );
  return new Map(rows.map(({ id, name_key }) => [name_key, id]));
}

/** The id of each of these groups, in their order. Those that do not exist yet are made. */
export async function ensureGroups(
  ctx: WriteContext,
  groups: readonly GroupNames[],
): Promise<number[]> {
  const rows = groups.map(({ title, base_sku }) => ({
    account_id: ctx.accountId,
    title,
    base_sku,
    name_key: keyOf({ title, base_sku }),
  }));
  await inBatches(rows, (batch) =>
    ctx.db
      .insertInto('product_groups')
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
  const ids = await idsByKey(ctx, unique(rows.map((row) => row.name_key)));
  return rows.flatMap((row) => ids.get(row.name_key) ?? []);
}

/** Products that were in other groups leave those. Naming a group that exists adds to it. */
export async function groupProducts(
  ctx: WriteContext,
  { product_ids, ...names }: Required<GroupChanges>,
): Promise<number> {
  requirePermission(ctx, 'ProductEdit');
  const [id] = await ensureGroups(ctx, [names]);
  if (id === undefined) throw new Error('The new group was given no id.');
  await moveProducts(ctx, product_ids, id);
  return id;
}

/** `product_ids`, if given, becomes the whole list of its variants. */
export async function updateGroup(
  ctx: WriteContext,
  id: number,
  { product_ids, ...changes }: GroupChanges,
): Promise<void> {
  requirePermission(ctx, 'ProductEdit');
  const { title, base_sku } = { ...(await loadGroup(ctx, id)), ...changes };
  const name_key = keyOf({ title, base_sku });
  if (((await idsByKey(ctx, [name_key])).get(name_key) ?? id) !== id)
    throw invalidField('base_sku', 'Another group has this title and base SKU.');
  await ctx.db
    .updateTable('product_groups')
    .set({ title, base_sku, name_key })
    .where('id', '=', id)
    .execute();

  // The group's names travel inside its variants, so those that stay are stamped too.
  const before = await variantIds(ctx, id);
  const after = new Set(product_ids ?? before);
  await moveProducts(ctx, [...after], id);
  await moveProducts(
    ctx,
    before.filter((productId) => !after.has(productId)),
    null,
  );
}

export async function dissolveGroup(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'ProductEdit');
  await loadGroup(ctx, id);
  await moveProducts(ctx, await variantIds(ctx, id), null);
}

async function moveProducts(
  ctx: WriteContext,
  productIds: readonly number[],
  groupId: number | null,
): Promise<void> {
  const products = await productRows(ctx, productIds);
  if (productIds.some((id) => !products.has(id)))
    throw invalidField('product_ids', 'One of these products does not exist.');
  await inBatches(productIds, (ids) =>
    ctx.db
      .updateTable('products')
      .set({ group_id: groupId, ...stamp(ctx) })
      .where('id', 'in', ids)
      .execute(),
  );
  await dropEmptyGroups(
    ctx,
    Array.from(products.values(), (product) => product.group_id),
  );
}

/** A group goes with its last variant. */
export async function dropEmptyGroups(
  ctx: WriteContext,
  groupIds: readonly (number | null)[],
): Promise<void> {
  await inBatches(unique(groupIds.filter((id) => id !== null)), (ids) =>
    ctx.db
      .deleteFrom('product_groups')
      .where('id', 'in', ids)
      .where((eb) =>
        eb.not(
          eb.exists(
            eb.selectFrom('products').select('id').whereRef('group_id', '=', 'product_groups.id'),
          ),
        ),
      )
      .execute(),
  );
}
