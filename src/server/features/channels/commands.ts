import { OPEN_STATUSES } from '../../../domain/orders/status.ts';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import type { ChannelChanges, NewChannel } from '../../../domain/wire/channel.ts';
import type { Settings } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { storedTokens, trialTokens } from '../../connectors/tokens.ts';
import {
  read,
  requirePermission,
  stamp,
  write,
  type Actor,
  type WriteContext,
} from '../../context.ts';
import { flag, type Flag } from '../../db/columns.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { audit, fromTo } from '../audit/record.ts';
import { refreshListings, touchProducts } from '../listings/targets.ts';
import { mergeSlipOptions } from '../packing/slip-options.ts';
import { settingsOf } from './client.ts';
import {
  haveSameCredentials,
  mergeSettings,
  saveConnection,
  sealedTokens,
  tryConnection,
  type Connection,
} from './connection.ts';
import { logEntry, saveChannel } from './health.ts';
import { approveChanges } from './large-changes.ts';
import { forgetSecrets } from './memory.ts';
import { retryShipments } from './push-shipments.ts';
import { channelRow, showChannel, type ChannelRow } from './queries.ts';

const optionalFlag = (value: boolean | undefined): Flag | undefined =>
  value === undefined ? undefined : flag(value);

/** Nothing is stored until the store has accepted the settings. Pushing starts switched off. */
export async function createChannel(
  services: Services,
  actor: Actor,
  input: NewChannel,
): Promise<number> {
  requirePermission({ actor }, 'ChannelCreate');
  const { type, internalName, settings } = input;
  if (connectorFor(type).hidden) throw invalidField('type', `Unsupported channel type: ${type}`);
  const connection = await tryAfresh(
    services,
    { id: 0, account_id: actor.accountId, type },
    settings,
  );

  return write(services, actor, async (ctx) => {
    const { id } = await ctx.db
      .insertInto('channels')
      .values({
        account_id: ctx.accountId,
        type,
        name: internalName,
        enable_push: flag(input.enablePush ?? false),
        paused: optionalFlag(input.paused),
        repairs_drift: optionalFlag(input.repairsDrift),
        buffer: input.buffer,
        max_quantity: input.maxQuantity,
        slip_options: mergeSlipOptions(input),
        webhook_token: randomToken(),
        created_at: ctx.now,
        ...stamp(ctx),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    const summary = `Connected (${connectorFor(type).name})`;
    await audit(ctx, { area: 'channels', subject: internalName, summary });
    return saveConnection(ctx, id, connection);
  });
}

/** Tries credentials with none of the tokens that came before them, and keeps those that they bring. */
async function tryAfresh(
  services: Services,
  channel: Pick<ChannelRow, 'id' | 'account_id' | 'type'>,
  settings: Settings,
): Promise<Connection> {
  const tokens = trialTokens();
  const { store, columns } = await tryConnection(services, channel, { settings, tokens });
  return { store, columns: { ...columns, ...(await sealedTokens(services, tokens)) } };
}

function tryChanged(services: Services, channel: ChannelRow, given: Settings): Promise<Connection> {
  const stored = settingsOf(services.vault, channel) ?? {};
  const settings = mergeSettings(channel.type, stored, given);
  return haveSameCredentials(channel.type, stored, settings)
    ? tryConnection(services, channel, {
        settings,
        tokens: storedTokens(services, 'channels', channel.id),
      })
    : tryAfresh(services, channel, settings);
}

/** Returns the channel's id, which changes if its store turns out to be that of a deleted channel. */
export async function updateChannel(
  services: Services,
  actor: Actor,
  id: number,
  changes: ChannelChanges,
): Promise<number> {
  requirePermission({ actor }, 'ChannelConfig');
  const channel = await read(services, actor, (ctx) => channelRow(ctx, id));
  const connection = changes.settings && (await tryChanged(services, channel, changes.settings));

  return write(services, actor, async (ctx) => {
    await saveChannel(ctx, id, {
      name: changes.internalName,
      enable_push: optionalFlag(changes.enablePush),
      paused: optionalFlag(changes.paused),
      repairs_drift: optionalFlag(changes.repairsDrift),
      buffer: changes.buffer,
      max_quantity: changes.maxQuantity,
      slip_options: mergeSlipOptions(changes, await channelRow(ctx, id)),
      push_retry_at: null,
    });
    if (changes.buffer !== undefined || changes.maxQuantity !== undefined)
      await refreshListings(ctx, await linkedProductIds(ctx, id));
    // Whoever starts the sending has been shown what it will change.
    if (changes.enablePush && channel.enable_push === 0) await approveChanges(ctx, id);

    const summary = describeChanges(channel, changes);
    await audit(ctx, { area: 'channels', subject: channel.name, summary });
    await logEntry(ctx, id, 'info', `${actor.name}: ${summary}`);
    if (changes.paused === false) await resumeWithOrders(ctx, id);
    else ctx.enqueue({ name: 'channel.push', channelId: id });
    return connection ? saveConnection(ctx, id, connection) : id;
  });
}

/** What was sold during a pause must be known before any quantity is sent, or it would be put back on sale. */
async function resumeWithOrders(ctx: WriteContext, id: number): Promise<void> {
  await saveChannel(ctx, id, { orders_first: 1 });
  ctx.enqueue({ name: 'channel.poll', channelId: id });
}

async function linkedProductIds(ctx: WriteContext, channelId: number): Promise<number[]> {
  const listings = await ctx.db
    .selectFrom('listings')
    .select('product_id')
    .where('channel_id', '=', channelId)
    .execute();
  return listings.flatMap((listing) => listing.product_id ?? []);
}

/** Its credentials and links go. The row stays, because its orders still name it. */
export async function deleteChannel(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'ChannelDelete');
  const { name, push_error, awaits_sign_in } = await channelRow(ctx, id);
  const unfinished = await ctx.db
    .selectFrom('orders')
    .select('number')
    .where('channel_id', '=', id)
    .where('status', 'in', OPEN_STATUSES)
    .executeTakeFirst();
  if (unfinished) {
    const message = `${name} has open orders, such as ${unfinished.number}. Ship or cancel them first, or pause the channel.`;
    throw new Refusal('in_use', message);
  }
  const untold = await ctx.db
    .selectFrom('orders')
    .select('number')
    .where('channel_id', '=', id)
    .where('confirm_after', 'is not', null)
    .where('confirmation_error', 'is', null)
    .executeTakeFirst();
  // One that can no longer be reached must not be impossible to delete.
  if (untold && push_error === null && awaits_sign_in === 0) {
    const message = `${name} has not been told yet that order ${untold.number} shipped. Resume it if it is paused, and try again in a minute.`;
    throw new Refusal('in_use', message);
  }

  await touchProducts(ctx, await linkedProductIds(ctx, id));
  await ctx.db.deleteFrom('listings').where('channel_id', '=', id).execute();
  await forgetSecrets(ctx.db, id);
  await saveChannel(ctx, id, {
    deleted_at: ctx.now,
    enable_push: 0,
    sealed_settings: null,
    sealed_tokens: null,
    webhook_token: randomToken(),
    next_poll_at: null,
    held_at: null,
    poll_error: null,
    push_error: null,
  });
  await audit(ctx, { area: 'channels', subject: name, summary: 'Deleted' });
}

/** Tries everything again now: orders, waiting pushes, and the listings and shipments that were refused. */
export async function syncNow(ctx: WriteContext, id: number): Promise<void> {
  requirePermission(ctx, 'ChannelConfig');
  const channel = await channelRow(ctx, id);
  if (channel.paused === 1)
    throw new Refusal('channel_unavailable', `${channel.name} is paused. Resume it first.`);
  const refused = await ctx.db
    .updateTable('listings')
    .set((eb) => ({
      push_version: ctx.version,
      queued_at: ctx.now,
      retry_at: eb.case().when('retry_at', 'is not', null).then(ctx.now).else(null).end(),
    }))
    .where('channel_id', '=', id)
    .where('error', 'is not', null)
    .where('product_id', 'is not', null)
    .where('disable_push', '=', 0)
    .where('fulfillment', '=', 'seller')
    .where('unmanaged', 'is', null)
    .returning('product_id')
    .execute();
  await touchProducts(
    ctx,
    refused.map((listing) => listing.product_id),
  );
  await retryShipments(ctx, ['channel_id', id]);
  await saveChannel(ctx, id, { push_retry_at: null, set_aside_until: null });
  ctx.enqueue({ name: 'channel.poll', channelId: id });
  ctx.enqueue({ name: 'channel.push', channelId: id });
}

const LABELS = {
  internalName: 'Name',
  enablePush: 'Send stock and prices',
  paused: 'Paused',
  repairsDrift: 'Repair differences',
  buffer: 'Units to keep back',
  maxQuantity: 'Highest quantity',
  orderTitle: 'Slip title',
  packingLogo: 'Slip logo',
  storeAddress: 'Store address on slips',
  packingCustomInfo: 'Slip text',
  packingFooter: 'Slip footer',
};

/** Says which connection settings changed, and never to what. */
function describeChanges(channel: ChannelRow, { settings, ...options }: ChannelChanges): string {
  const before = showChannel(channel);
  const parts = (Object.keys(options) as (keyof typeof LABELS)[]).map((name) =>
    fromTo(LABELS[name], before[name], options[name]),
  );
  return [
    ...parts,
    ...(settings ? [`Connection: ${Object.keys(settings).join(', ')} changed`] : []),
  ].join('. ');
}
