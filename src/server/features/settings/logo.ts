import { invalidField } from '../../../domain/refusal.ts';
import type { WriteContext } from '../../context.ts';
import { imageType } from '../../image-type.ts';

export const MAX_LOGO_BYTES = 1024 * 1024;

export async function storeLogo(ctx: WriteContext, content: Buffer): Promise<number> {
  const type = imageType(content);
  if (!type) throw invalidField('packing_logo', 'The logo must be a PNG, JPEG or WebP image.');

  const row = await ctx.db
    .insertInto('logos')
    .values({ account_id: ctx.accountId, type, content })
    .returning('id')
    .executeTakeFirstOrThrow();
  return row.id;
}
