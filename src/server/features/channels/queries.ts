import { notFound } from '../../../domain/refusal.ts';
import type { Channel, ChannelDetail } from '../../../domain/wire/channel.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { Settings } from '../../connectors/connector.ts';
import { ownedBy, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import { slipOptionsOf } from '../packing/slip-options.ts';

export type ChannelRow = Row<'channels'>;

/** For jobs, whose channel may have gone with its account since they were queued. */
export function findChannel(db: Db, id: number): Promise<ChannelRow | undefined> {
  return db.selectFrom('channels').selectAll().where('id', '=', id).executeTakeFirst();
}

/** A channel that the seller connected, which the manual one is not. */
export async function channelRow(ctx: ReadContext, id: number): Promise<ChannelRow> {
  const row = await findChannel(ctx.db, id);
  if (row?.account_id !== ctx.accountId || connectorFor(row.type).hidden) throw notFound('channel');
  return row;
}

export async function connectedChannels(ctx: ReadContext): Promise<ChannelRow[]> {
  const rows = await ctx.db
    .selectFrom('channels')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
  return rows.filter((row) => !connectorFor(row.type).hidden);
}

export async function manualChannelId(ctx: ReadContext): Promise<number> {
  const { id } = await ctx.db
    .selectFrom('channels')
    .select('id')
    .where('account_id', '=', ctx.accountId)
    .where('type', '=', 'dummy')
    .executeTakeFirstOrThrow();
  return id;
}

export async function loadChannels(ctx: ReadContext, ids: readonly number[]): Promise<Channel[]> {
  const rows = await inBatches(ids, (batch) =>
    ctx.db.selectFrom('channels').selectAll().where('id', 'in', batch).execute(),
  );
  return ownedBy(ctx, rows).map(showChannel);
}

export function showChannel(row: ChannelRow): Channel {
  return {
    id: row.id,
    version: row.version,
    type: row.type,
    typeName: connectorFor(row.type).name,
    hidden: connectorFor(row.type).hidden,
    internalName: row.name,
    enablePush: row.enable_push === 1,
    buffer: row.buffer,
    maxQuantity: row.max_quantity,
    ...slipOptionsOf(row),
    error: row.push_error ?? row.poll_error,
    created_at: row.created_at,
    updated_at: row.updated_at,
  };
}

export async function showChannelDetail(
  ctx: ReadContext,
  row: ChannelRow,
  settings: Settings,
): Promise<ChannelDetail> {
  const { all, linked, queued, failed } = await ctx.db
    .selectFrom('listings')
    .select(({ fn }) => [
      fn.countAll<number>().as('all'),
      fn.count<number>('product_id').as('linked'),
      fn.count<number>('push_version').as('queued'),
      fn.count<number>('error').as('failed'),
    ])
    .where('channel_id', '=', row.id)
    .executeTakeFirstOrThrow();
  const open = connectorFor(row.type).settings.filter((field) => field.kind !== 'secret');

  return {
    ...showChannel(row),
    settings: Object.fromEntries(open.map(({ name }) => [name, settings[name] ?? ''])),
    webhook_active: row.webhook_url !== null,
    orders_fetched_at: row.orders_fetched_at,
    listings: { linked, unlinked: all - linked, queued, failed },
  };
}
