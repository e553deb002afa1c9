import { notFound } from '../../../domain/refusal.ts';
import type { Channel } from '../../../domain/wire/channel.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { ownedBy, type ReadContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import type { Db } from '../../db/database.ts';
import type { Row } from '../../db/tables.ts';
import { slipOptionsOf } from '../packing/slip-options.ts';

export type ChannelRow = Row<'channels'>;

function isHidden({ type, deleted_at }: ChannelRow): boolean {
  return connectorFor(type).hidden || deleted_at !== null;
}

function isActive(row: ChannelRow): boolean {
  return !isHidden(row) && row.paused === 0 && row.awaits_sign_in === 0;
}

function findChannel(db: Db, id: number): Promise<ChannelRow | undefined> {
  return db.selectFrom('channels').selectAll().where('id', '=', id).executeTakeFirst();
}

/** For jobs, whose channel may have been paused or deleted since they were queued. */
export async function activeChannel(db: Db, id: number): Promise<ChannelRow | undefined> {
  const row = await findChannel(db, id);
  return row && isActive(row) ? row : undefined;
}

/** After a restore, until every channel has been asked once for the orders that came since the backup. */
export async function isCatchingUp(db: Db, accountId: number): Promise<boolean> {
  const behind = await db
    .selectFrom('channels')
    .selectAll()
    .where('account_id', '=', accountId)
    .where('catching_up', '=', 1)
    .execute();
  return behind.some(isActive);
}

/** The channel that a platform is calling about. */
export function channelByToken(db: Db, token: string): Promise<ChannelRow | undefined> {
  return db
    .selectFrom('channels')
    .selectAll()
    .where('webhook_token', '=', token)
    .where('deleted_at', 'is', null)
    .executeTakeFirst();
}

/** Those of every account. */
export async function activeChannels(db: Db): Promise<ChannelRow[]> {
  return (await db.selectFrom('channels').selectAll().execute()).filter(isActive);
}

/** A channel that the seller connected, which the manual one is not. */
export async function channelRow(ctx: ReadContext, id: number): Promise<ChannelRow> {
  const row = await findChannel(ctx.db, id);
  if (row?.account_id !== ctx.accountId || isHidden(row)) throw notFound('channel');
  return row;
}

export async function connectedChannels(ctx: ReadContext): Promise<ChannelRow[]> {
  const rows = await ctx.db
    .selectFrom('channels')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .orderBy('id')
    .execute();
  return rows.filter((row) => !isHidden(row));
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
    hasProperties: connectorFor(row.type).hasProperties === true,
    externalName: row.external_name,
    hidden: isHidden(row),
    awaitsSignIn: row.awaits_sign_in === 1,
    held: row.held_at !== null,
    paused: row.paused === 1,
    repairsDrift: row.repairs_drift === 1,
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
