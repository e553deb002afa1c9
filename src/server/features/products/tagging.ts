import { groupBy } from '../../../domain/collections.ts';
import { invalidField } from '../../../domain/refusal.ts';
import type { ProductChanges } from '../../../domain/wire/product.ts';
import { ownedBy, type ReadContext, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

/** Products without tags are left out. */
export async function tagsOfProducts(
  ctx: ReadContext,
  productIds: readonly number[],
): Promise<Map<number, number[]>> {
  const rows = await inBatches(productIds, (ids) =>
    ctx.db
      .selectFrom('product_tags')
      .select(['product_id', 'tag_id'])
      .where('product_id', 'in', ids)
      .orderBy('product_id')
      .orderBy('tag_id')
      .execute(),
  );
  return new Map(
    Array.from(
      groupBy(rows, (row) => row.product_id),
      ([id, own]) => [id, own.map((row) => row.tag_id)],
    ),
  );
}

/** Only tags that are being put on must exist: taking off one that was deleted does no harm. */
export async function requireTags(
  ctx: ReadContext,
  products: readonly ProductChanges[],
): Promise<void> {
  const wanted = new Set(
    products.flatMap(({ tags = [], tagged = {} }) => [
      ...tags,
      ...Object.entries(tagged).flatMap(([id, on]) => (on ? Number(id) : [])),
    ]),
  );
  const found = await inBatches([...wanted], (ids) =>
    ctx.db.selectFrom('tags').select('account_id').where('id', 'in', ids).execute(),
  );
  if (ownedBy(ctx, found).length < wanted.size)
    throw invalidField('tags', 'One of these tags does not exist.');
}

/** Restates a whole list of tags as the single ones that it adds and removes. */
export async function withSingleTags(
  ctx: ReadContext,
  productId: number,
  { tags, ...changes }: ProductChanges,
): Promise<ProductChanges> {
  if (!tags) return changes;
  const current = (await tagsOfProducts(ctx, [productId])).get(productId) ?? [];
  const tagged = Object.fromEntries([...current, ...tags].map((id) => [id, tags.includes(id)]));
  return { ...changes, tagged: { ...tagged, ...changes.tagged } };
}

export async function addTags(
  ctx: WriteContext,
  pairs: readonly { product_id: number; tag_id: number }[],
): Promise<void> {
  await inBatches(pairs, (batch) =>
    ctx.db
      .insertInto('product_tags')
      .values(batch.map((pair) => ({ account_id: ctx.accountId, ...pair })))
      .onConflict((conflict) => conflict.doNothing())
      .execute(),
  );
}

export async function saveTags(
  ctx: WriteContext,
  productId: number,
  tagged: Record<string, boolean>,
): Promise<void> {
  const ids = Object.keys(tagged).map(Number);
  await addTags(
    ctx,
    ids.filter((id) => tagged[id]).map((tag_id) => ({ product_id: productId, tag_id })),
  );
  await inBatches(
    ids.filter((id) => !tagged[id]),
    (removed) =>
      ctx.db
        .deleteFrom('product_tags')
        .where('product_id', '=', productId)
        .where('tag_id', 'in', removed)
        .execute(),
  );
}
