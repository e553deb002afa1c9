import { OrderStatus } from '../../../domain/orders/status.ts';
import type { AccountConfig } from '../../../domain/wire/sync.ts';
import type { ReadContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';

export interface Config extends AccountConfig {
  after_wait_status: OrderStatus;
  enable_bundles: boolean;
  insert_exact_match: boolean;
}

const DEFAULT_CONFIG: Config = {
  timezone: 'US/Eastern',
  currency: 'USD',
  country: 'USA',
  after_wait_status: OrderStatus.Ready,
  enable_bundles: true,
  insert_exact_match: true,
};

export async function loadConfig(ctx: ReadContext): Promise<Config> {
  const { config } = await ctx.db
    .selectFrom('accounts')
    .select('config')
    .where('id', '=', ctx.accountId)
    .executeTakeFirstOrThrow();
  return { ...DEFAULT_CONFIG, ...fromJson<Partial<Config>>(config) };
}
