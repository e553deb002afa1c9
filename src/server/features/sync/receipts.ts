import type { Receipt } from '../../../domain/wire/sync.ts';
import { storableText } from '../../../domain/text.ts';
import type { ReadContext, WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

export async function findReceipts(
  ctx: ReadContext,
  mutationIds: readonly string[],
): Promise<Receipt[]> {
  const rows = await inBatches(mutationIds, (ids) =>
    ctx.db
      .selectFrom('receipts')
      .selectAll()
      .where('account_id', '=', ctx.accountId)
      .where('mutation_id', 'in', ids)
      .execute(),
  );
  return rows.map(({ mutation_id, outcome, code, message, version }) => ({
    id: mutation_id,
    outcome,
    version,
    ...(code !== null && { code }),
    ...(message !== null && { message }),
  }));
}

/** Receipts are kept for good, because a device's entries never expire either. */
export async function storeReceipt(
  ctx: WriteContext,
  result: Omit<Receipt, 'version'>,
): Promise<Receipt> {
  const { id, outcome, code } = result;
  const message = result.message && storableText(result.message, 1000);
  await ctx.db
    .insertInto('receipts')
    .values({
      account_id: ctx.accountId,
      user_id: ctx.actor.userId,
      mutation_id: id,
      outcome,
      code,
      message,
      version: ctx.version,
      created_at: ctx.now,
    })
    .execute();
  return { ...result, message, version: ctx.version };
}
