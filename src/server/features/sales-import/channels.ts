import { skuKey } from '../../../domain/products/sku.ts';
import { invalidField, notFound, Refusal } from '../../../domain/refusal.ts';
import type { MetricsChannel } from '../../../domain/wire/import.ts';
import { requirePermission, type ReadContext, type WriteContext } from '../../context.ts';

/** A metrics channel only groups imported sales. Nothing is ever sent to one or fetched from it. */
export function metricsChannels(ctx: ReadContext): Promise<MetricsChannel[]> {
  return ctx.db
    .selectFrom('metrics_channels')
    .select(['id', 'name', 'created_at'])
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
}

export async function loadMetricsChannel(ctx: ReadContext, id: number): Promise<MetricsChannel> {
  const channel = (await metricsChannels(ctx)).find((own) => own.id === id);
  if (!channel) throw notFound('metrics channel');
  return channel;
}

export async function channelNamed(
  ctx: ReadContext,
  name: string,
): Promise<MetricsChannel | undefined> {
  return (await metricsChannels(ctx)).find((own) => skuKey(own.name) === skuKey(name));
}

export async function ensureMetricsChannel(ctx: WriteContext, name: string): Promise<number> {
  requirePermission(ctx, 'MetricsCreate');
  const values = { account_id: ctx.accountId, name, created_at: ctx.now };
  const channel =
    (await channelNamed(ctx, name)) ??
    (await ctx.db
      .insertInto('metrics_channels')
      .values(values)
      .returning('id')
      .executeTakeFirstOrThrow());
  return channel.id;
}

export async function renameMetricsChannel(
  ctx: WriteContext,
  id: number,
  name: string,
): Promise<MetricsChannel> {
  requirePermission(ctx, 'MetricsCreate');
  const channel = await loadMetricsChannel(ctx, id);
  if (((await channelNamed(ctx, name))?.id ?? id) !== id)
    throw invalidField('name', 'Another metrics channel has this name.');
  await ctx.db.updateTable('metrics_channels').set({ name }).where('id', '=', id).execute();
  return { ...channel, name };
}

export async function deleteMetricsChannel(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'MetricsDelete');
  const { name } = await loadMetricsChannel(ctx, id);
  if (
    await ctx.db.selectFrom('imports').select('id').where('channel_id', '=', id).executeTakeFirst()
  )
    throw new Refusal('in_use', `${name} still has imports. Delete those first.`);
  await ctx.db.deleteFrom('metrics_channels').where('id', '=', id).execute();
}
