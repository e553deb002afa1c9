import { BLOCK_SIZE, blockKeyOf } from '../../../domain/sync/product-block.ts';
import type { PulledBlock } from '../../../domain/wire/sync.ts';
import { can, isOwned, type ReadContext } from '../../context.ts';
import { blockAt } from '../products/blocks.ts';
import type { Cursor } from './cursor.ts';

/** Up to so many changed products, their own rows are less to send than every block that holds one. */
const MAX_SINGLE_PRODUCTS = 5000;

/** Whether a catch-up that starts at this cursor is better begun with blocks. */
export async function needsBlocks(ctx: ReadContext, { version }: Cursor): Promise<boolean> {
  if (!can(ctx, 'ProductView')) return false;
  if (version === 0) return true;
  const beyond = await ctx.db
    .selectFrom('products')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .where('version', '>', version)
    .limit(1)
    .offset(MAX_SINGLE_PRODUCTS)
    .executeTakeFirst();
  return beyond !== undefined;
}

/** The blocks from key `next` on that hold a product newer than `version`, and where any further ones begin. */
export async function blocksAfter(
  ctx: ReadContext,
  { version, next }: { version: number; next: number },
  limit: number,
): Promise<{ blocks: PulledBlock[]; next: number | undefined }> {
  const blocks: PulledBlock[] = [];
  let key = await changedKeyFrom(ctx, next, version);
  while (key !== undefined && blocks.length < limit) {
    blocks.push({ key, json: await blockAt(ctx, key) });
    key = await changedKeyFrom(ctx, key + 1, version);
  }
  return { blocks, next: key };
}

async function changedKeyFrom(
  ctx: ReadContext,
  key: number,
  version: number,
): Promise<number | undefined> {
  const product = await ctx.db
    .selectFrom('products')
    .select('id')
    .where('id', '>=', key * BLOCK_SIZE)
    .where(isOwned(ctx))
    .where('version', '>', version)
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  return product && blockKeyOf(product.id);
}
