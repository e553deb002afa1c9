import { byId, unique } from '../../../domain/collections.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { Group } from '../../../domain/wire/product.ts';
import { ownedBy, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

export async function loadGroups(
  ctx: ReadContext,
  ids: readonly number[],
): Promise<Map<number, Group>> {
  const rows = await inBatches(unique(ids), (batch) =>
    ctx.db.selectFrom('product_groups').selectAll().where('id', 'in', batch).execute(),
  );
  return byId(ownedBy(ctx, rows).map(({ id, title, base_sku }) => ({ id, title, base_sku })));
}

export async function loadGroup(ctx: ReadContext, id: number): Promise<Group> {
  const group = (await loadGroups(ctx, [id])).get(id);
  if (!group) throw notFound('group');
  return group;
}

export async function variantIds(ctx: ReadContext, groupId: number): Promise<number[]> {
  const rows = await ctx.db
    .selectFrom('products')
    .select('id')
    .where('group_id', '=', groupId)
    .orderBy('id')
    .execute();
  return rows.map(({ id }) => id);
}
