import { groupBy } from '../../../domain/collections.ts';
import { FlagType } from '../../../domain/orders/flags.ts';
import { notFound } from '../../../domain/refusal.ts';
import type { OrderHash } from '../../../domain/wire/order.ts';
import type { RecipientFlag } from '../../../domain/wire/recipient.ts';
import { can, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';

/** These flags, or without ids all of the account's. */
export async function loadFlags(
  ctx: ReadContext,
  ids?: readonly number[],
): Promise<RecipientFlag[]> {
  const all = ctx.db
    .selectFrom('recipient_flags')
    .select(['id', 'version', 'name', 'type', 'note', 'created_at', 'updated_at'])
    .where('account_id', '=', ctx.accountId)
    .orderBy('id');
  const rows = await (ids
    ? inBatches(ids, (batch) => all.where('id', 'in', batch).execute())
    : all.execute());
  const searches = await inBatches(
    rows.map(({ id }) => id),
    (batch) =>
      ctx.db
        .selectFrom('recipient_searches')
        .selectAll()
        .where('flag_id', 'in', batch)
        .orderBy('id')
        .execute(),
  );
  const byFlag = groupBy(searches, (search) => search.flag_id);

  return rows.map((row) => ({
    ...row,
    name: can(ctx, 'PiiView') ? row.name : undefined,
    searches: (byFlag.get(row.id) ?? []).map(({ id, type, hash, created_at }) => ({
      id,
      type,
      hash,
      created_at,
    })),
  }));
}

export async function loadFlag(ctx: ReadContext, id: number): Promise<RecipientFlag> {
  const [flag] = await loadFlags(ctx, [id]);
  if (!flag) throw notFound('flag');
  return flag;
}

export async function hasDangerFlag(
  ctx: ReadContext,
  hashes: readonly OrderHash[],
): Promise<boolean> {
  if (hashes.length === 0) return false;
  const match = await ctx.db
    .selectFrom('recipient_searches as search')
    .innerJoin('recipient_flags as flag', 'flag.id', 'search.flag_id')
    .select('flag.id')
    .where('search.account_id', '=', ctx.accountId)
    .where(
      'search.hash',
      'in',
      hashes.map(({ hash }) => hash),
    )
    .where('flag.type', '=', FlagType.Danger)
    .executeTakeFirst();
  return match !== undefined;
}
