import { visibleConfig } from '../../../domain/accounts/config.ts';
import type { VisibleConfig } from '../../../domain/wire/config.ts';
import type { ReadContext } from '../../context.ts';
import { loadConfig } from '../accounts/config.ts';

export async function configsFor(
  ctx: ReadContext,
): Promise<VisibleConfig & Record<string, unknown>> {
  const visible = visibleConfig(await loadConfig(ctx), ctx.actor);
  return { ...visible, ...visible.constants };
}

/** The commonest first. */
export async function shippingMethodsInUse(ctx: ReadContext): Promise<string[]> {
  const rows = await ctx.db
    .selectFrom('orders')
    .select('shipping_method')
    .where('account_id', '=', ctx.accountId)
    .groupBy('shipping_method')
    .orderBy((eb) => eb.fn.countAll(), 'desc')
    .limit(50)
    .execute();
  return rows.flatMap((row) => row.shipping_method ?? []);
}
