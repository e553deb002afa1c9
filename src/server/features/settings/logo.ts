import { invalidField, notFound } from '../../../domain/refusal.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import { imageType } from '../../image-type.ts';
import { slipOptionsOf } from '../packing/slip-options.ts';

export const MAX_LOGO_BYTES = 1024 * 1024;

export async function loadLogo(ctx: ReadContext, id: number): Promise<Row<'logos'>> {
  const logo = await ctx.db.selectFrom('logos').selectAll().where('id', '=', id).executeTakeFirst();
  if (logo?.account_id !== ctx.accountId) throw notFound('logo');
  return logo;
}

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

/** Keeps the account's logo, and those of its channels. */
export async function deleteUnusedLogos(
  ctx: WriteContext,
  accountLogo: number | null,
): Promise<void> {
  const channels = await ctx.db
    .selectFrom('channels')
    .select('slip_options')
    .where('account_id', '=', ctx.accountId)
    .execute();
  const used = [accountLogo ?? 0, ...channels.flatMap((each) => slipOptionsOf(each).ownLogo ?? [])];
  await ctx.db
    .deleteFrom('logos')
    .where('account_id', '=', ctx.accountId)
    .where('id', 'not in', used)
    .execute();
}
