import { DEFAULT_CONFIG } from '../../../domain/accounts/config.ts';
import type { Config } from '../../../domain/wire/config.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';

/** The settings that differ from their defaults. */
export async function storedConfig(
  ctx: Pick<ReadContext, 'db' | 'accountId'>,
): Promise<Partial<Config>> {
  const row = await ctx.db
    .selectFrom('accounts')
    .select('config')
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  return fromJson(row.config);
}

export async function loadConfig(ctx: Pick<ReadContext, 'db' | 'accountId'>): Promise<Config> {
  return { ...DEFAULT_CONFIG, ...(await storedConfig(ctx)) };
}
