import { addMs, DAY_MS } from '../../../domain/time.ts';
import type { SyncedTable } from '../../../domain/wire/sync.ts';
import { systemActor, write, type WriteContext } from '../../context.ts';
import type { Services } from '../../services.ts';

const TOMBSTONE_LIFETIME_MS = 90 * DAY_MS;

export async function recordDeletion(
  ctx: WriteContext,
  table: SyncedTable,
  id: number,
): Promise<void> {
  await ctx.db
    .insertInto('tombstones')
    .values({
      account_id: ctx.accountId,
      table_name: table,
      row_id: id,
      version: ctx.version,
      created_at: ctx.now,
    })
    .execute();
}

/** A device that has not pulled since a pruned deletion is told to download everything again. */
export async function pruneTombstones(services: Services): Promise<void> {
  const accounts = await services.database.db
    .selectFrom('tombstones')
    .select((eb) => ['account_id', eb.fn.max('version').as('floor')])
    .where('created_at', '<', addMs(services.clock().toISOString(), -TOMBSTONE_LIFETIME_MS))
    .groupBy('account_id')
    .execute();

  for (const { account_id, floor } of accounts) {
    await write(services, systemActor(account_id), async ({ db }) => {
      await db
        .deleteFrom('tombstones')
        .where('account_id', '=', account_id)
        .where('version', '<=', floor)
        .execute();
      await db
        .updateTable('accounts')
        .set({ tombstone_floor: floor })
        .where('id', '=', account_id)
        .execute();
    });
  }
}
