import { invalidField, notFound } from '../../../domain/refusal.ts';
import { requirePermission, stamp, type ReadContext, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { imageType } from '../../image-type.ts';
import { productRow } from './queries.ts';

export const MAX_PICTURE_BYTES = 2 * 1024 * 1024;

export async function pictureOf(
  ctx: ReadContext,
  productId: number,
): Promise<Row<'product_pictures'>> {
  const picture = await ctx.db
    .selectFrom('product_pictures')
    .selectAll()
    .where('product_id', '=', productId)
    .executeTakeFirst();
  if (picture?.account_id !== ctx.accountId) throw notFound('picture');
  return picture;
}

/** Replaces the product's picture, or with null removes it. */
export async function setPicture(
  ctx: WriteContext,
  productId: number,
  content: Buffer | null,
): Promise<void> {
  requirePermission(ctx, 'ProductEdit');
  await productRow(ctx, productId);
  await ctx.db.deleteFrom('product_pictures').where('product_id', '=', productId).execute();
  const picture_id = content && (await insertPicture(ctx, productId, content));
  await ctx.db
    .updateTable('products')
    .set({ picture_id, ...stamp(ctx) })
    .where('id', '=', productId)
    .execute();
}

async function insertPicture(
  ctx: WriteContext,
  product_id: number,
  content: Buffer,
): Promise<number> {
  const type = imageType(content);
  if (!type) throw invalidField('file', 'The picture must be a PNG, JPEG or WebP image.');
  const { id } = await ctx.db
    .insertInto('product_pictures')
    .values({ account_id: ctx.accountId, product_id, type, content })
    .returning('id')
    .executeTakeFirstOrThrow();
  return id;
}
