import { tagsBelow } from '../../../domain/products/tag-tree.ts';
import { invalidField, notFound } from '../../../domain/refusal.ts';
import type { Tag, TagFields } from '../../../domain/wire/account.ts';
import { requirePermission, stamp, type WriteContext } from '../../context.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { listTags } from './queries.ts';

export const MAX_TAGS = 2000;

function tagIn(tags: readonly Tag[], id: number): Tag {
  const tag = tags.find((candidate) => candidate.id === id);
  if (!tag) throw notFound('tag');
  return tag;
}

function requirePlace(
  others: readonly Tag[],
  { name, parent_id }: Pick<Tag, 'name' | 'parent_id'>,
): void {
  if (parent_id !== null && !others.some(({ id }) => id === parent_id))
    throw invalidField('parent_id', 'That tag does not exist.');
  if (
    others.some(
      (other) => other.parent_id === parent_id && other.name.toLowerCase() === name.toLowerCase(),
    )
  ) {
    throw invalidField('name', `There is already a tag named ${name} in that place.`);
  }
}

export async function createTag(
  ctx: WriteContext,
  { name, description = '', parent_id = null }: TagFields,
): Promise<Tag> {
  requirePermission(ctx, 'ReportConfig');
  const tags = await listTags(ctx);
  if (tags.length >= MAX_TAGS) throw invalidField('name', `An account can have ${MAX_TAGS} tags.`);
  requirePlace(tags, { name, parent_id });
  const values = {
    account_id: ctx.accountId,
    name,
    description,
    parent_id,
    created_at: ctx.now,
    ...stamp(ctx),
  };
  return ctx.db.insertInto('tags').values(values).returningAll().executeTakeFirstOrThrow();
}

export async function updateTag(
  ctx: WriteContext,
  id: number,
  changes: Partial<TagFields>,
): Promise<Tag> {
  requirePermission(ctx, 'ReportConfig');
  const tags = await listTags(ctx);
  const changed = { ...tagIn(tags, id), ...changes };
  if ([changed, ...tagsBelow(tags, id)].some((inside) => inside.id === changed.parent_id)) {
    throw invalidField('parent_id', 'A tag cannot be moved inside itself.');
  }
  requirePlace(
    tags.filter((tag) => tag.id !== id),
    changed,
  );
  return ctx.db
    .updateTable('tags')
    .set({ ...changes, ...stamp(ctx) })
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** Returns the ids of the tags that were deleted. */
export async function deleteTag(
  ctx: WriteContext,
  id: number,
  mode: 'recursive' | 'moveChildren',
): Promise<number[]> {
  requirePermission(ctx, 'ReportConfig');
  const tags = await listTags(ctx);
  const { parent_id } = tagIn(tags, id);
  if (mode === 'moveChildren') {
    const others = tags.filter((tag) => tag.id !== id);
    for (const child of tags.filter((tag) => tag.parent_id === id))
      requirePlace(others, { ...child, parent_id });
    await ctx.db
      .updateTable('tags')
      .set({ parent_id, ...stamp(ctx) })
      .where('parent_id', '=', id)
      .execute();
  }
  const ids = [id, ...(mode === 'recursive' ? tagsBelow(tags, id).map((tag) => tag.id) : [])];
  await ctx.db
    .updateTable('products')
    .set(stamp(ctx))
    .where(
      'id',
      'in',
      ctx.db.selectFrom('product_tags').select('product_id').where('tag_id', 'in', ids),
    )
    .execute();
  await ctx.db.deleteFrom('tags').where('id', 'in', ids).execute();
  for (const gone of ids) await recordDeletion(ctx, 'tags', gone);
  return ids;
}
