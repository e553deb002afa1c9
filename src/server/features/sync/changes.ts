import { sql, type Expression, type SqlBool } from 'kysely';
import type { Permission } from '../../../domain/accounts/permissions.ts';
import { CLOSED_ORDER_WINDOW_MS } from '../../../domain/sync/limits.ts';
import { addMs } from '../../../domain/time.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Cursor } from './cursor.ts';

/** The order of these is part of every cursor, so add new ones at the end. */
const SOURCES = [
  { table: 'tombstones', needs: null },
  { table: 'channels', needs: null },
  { table: 'products', needs: 'ProductView' },
  { table: 'orders', needs: 'OrderView' },
  { table: 'vendors', needs: 'VendorView' },
  { table: 'purchase_orders', needs: 'PurchaseView' },
  { table: 'calculations', needs: 'CalculatorView' },
  { table: 'recipient_flags', needs: 'OrderView' },
  { table: 'tags', needs: 'ProductView' },
] as const satisfies readonly { table: string; needs: Permission | null }[];

export type Source = (typeof SOURCES)[number]['table'];

export interface Change {
  version: number;
  table: Source;
  rank: number;
  id: number;
}

/** The next changes after a cursor, by version, table and id: a whole batch shares one version. */
export async function changesAfter(
  ctx: ReadContext,
  cursor: Cursor,
  limit: number,
): Promise<Change[]> {
  const [cursorRank, cursorId] = cursor.within ?? [Infinity, 0];
  const changes: Change[] = [];

  for (const [rank, { table, needs }] of SOURCES.entries()) {
    if (needs !== null && !can(ctx, needs)) continue;
    const afterId =
      rank > cursorRank ? 0 : rank === cursorRank ? cursorId : Number.MAX_SAFE_INTEGER;
    const inBlocks = table === 'products' ? cursor.blocks?.upTo : undefined;
    const [version, id] =
      inBlocks !== undefined && inBlocks >= cursor.version
        ? [inBlocks, Number.MAX_SAFE_INTEGER]
        : [cursor.version, afterId];
    // Once the page is full, nothing of a later version can make it in.
    const lastVersion = changes[limit - 1]?.version ?? Number.MAX_SAFE_INTEGER;
    const rows = await ctx.db
      .selectFrom(table)
      .select(['version', 'id'])
      .where('account_id', '=', ctx.accountId)
      .where((eb) => eb(eb.refTuple('version', 'id'), '>', eb.tuple(version, id)))
      .where('version', '<=', lastVersion)
      .$if(table === 'orders', (query) => query.where(mayBeMirrored(ctx, cursor)))
      .orderBy('version')
      .orderBy('id')
      .limit(limit)
      .execute();
    for (const row of rows) changes.push({ version: row.version, table, rank, id: row.id });
    changes.sort((a, b) => a.version - b.version || a.rank - b.rank || a.id - b.id).splice(limit);
  }
  return changes;
}

/** Years of orders that had long been closed when a full download began are none of its business. */
function mayBeMirrored(ctx: ReadContext, { floor }: Cursor): Expression<SqlBool> {
  const since = addMs(ctx.now, -CLOSED_ORDER_WINDOW_MS);
  return sql`(version > ${floor} or closed_at is null or closed_at >= ${since})`;
}
