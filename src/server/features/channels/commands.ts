import type { Updateable } from 'kysely';
import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { addMs } from '../../../domain/time.ts';
import type { ChannelChanges, NewChannel } from '../../../domain/wire/channel.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type { ChannelClient, Settings } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import {
  read,
  requirePermission,
  stamp,
  write,
  type Actor,
  type WriteContext,
} from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Tables } from '../../db/tables.ts';
import { randomToken } from '../../secrets.ts';
import type { Services } from '../../services.ts';
import { audit, fromTo } from '../audit/record.ts';
import { refreshListings } from '../listings/targets.ts';
import { notify } from '../notifications/notify.ts';
import { mergeSlipOptions } from '../packing/slip-options.ts';
import { connectWith, settingsOf } from './client.ts';
import { channelRow, connectedChannels, showChannel, type ChannelRow } from './queries.ts';

export async function saveChannel(
  ctx: WriteContext,
  id: number,
  changes: Updateable<Tables['channels']>,
): Promise<void> {
  await ctx.db
    .updateTable('channels')
    .set({ ...changes, ...stamp(ctx) })
    .where('id', '=', id)
    .execute();
  ctx.emit({ type: 'channel-update', id });
}

export function announceProblem(
  ctx: WriteContext,
  { id, name }: ChannelRow,
  text: string,
): Promise<void> {
  const link = { path: `/account/channels/${id}`, label: 'Open the channel' };
  return notify(ctx, {
    type: 'danger',
    title: `${name} has a problem`,
    text,
    link,
    audience: 'ChannelConfig',
  });
}

/** Gives the store's name, or refuses with the reason that it could not be reached. */
export async function testConnection(connect: () => ChannelClient): Promise<string> {
  try {
    return (await connect().test?.())?.name ?? '';
  } catch (error) {
    throw error instanceof ChannelError ? new Refusal('channel_unavailable', error.message) : error;
  }
}

/** Nothing is stored until the store has accepted the settings. Pushing starts switched off. */
export async function createChannel(
  services: Services,
  actor: Actor,
  input: NewChannel,
): Promise<number> {
  requirePermission({ actor }, 'ChannelCreate');
  if (connectorFor(input.type).hidden)
    throw invalidField('type', `Unsupported channel type: ${input.type}`);
  const sealed = await provenSettings(services, input.type, input.settings);

  return write(services, actor, async (ctx) => {
    await requireNewStore(services, ctx, { id: 0, type: input.type }, input.settings);
    const { id } = await ctx.db
      .insertInto('channels')
      .values({
        account_id: ctx.accountId,
        type: input.type,
        name: input.internalName,
        enable_push: flag(input.enablePush ?? false),
        buffer: input.buffer,
        max_quantity: input.maxQuantity,
        slip_options: mergeSlipOptions(input),
        sealed_settings: sealed,
        webhook_token: randomToken(),
        next_poll_at: addMs(ctx.now, ctx.timing.pollEveryMs),
        created_at: ctx.now,
        ...stamp(ctx),
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    await audit(ctx, {
      area: 'channels',
      subject: input.internalName,
      summary: `Connected (${connectorFor(input.type).name})`,
    });
    ctx.enqueue({ name: 'channel.poll', channelId: id });
    ctx.emit({ type: 'channel-update', id });
    return id;
  });
}

export async function updateChannel(
  services: Services,
  actor: Actor,
  id: number,
  changes: ChannelChanges,
): Promise<void> {
  requirePermission({ actor }, 'ChannelConfig');
  const channel = await read(services, actor, (ctx) => channelRow(ctx, id));
  const settings =
    changes.settings &&
    mergeSettings(channel.type, settingsOf(services.vault, channel) ?? {}, changes.settings);
  const sealed = settings && (await provenSettings(services, channel.type, settings));

  await write(services, actor, async (ctx) => {
    if (settings) await requireNewStore(services, ctx, channel, settings);
    await saveChannel(ctx, id, {
      name: changes.internalName,
      enable_push: changes.enablePush === undefined ? undefined : flag(changes.enablePush),
      buffer: changes.buffer,
      max_quantity: changes.maxQuantity,
      slip_options: mergeSlipOptions(changes, await channelRow(ctx, id)),
      push_retry_at: null,
      ...(sealed && {
        sealed_settings: sealed,
        webhook_url: null,
        poll_error: null,
        push_error: null,
      }),
    });
    if (changes.buffer !== undefined || changes.maxQuantity !== undefined) {
      const listings = await ctx.db
        .selectFrom('listings')
        .select('product_id')
        .where('channel_id', '=', id)
        .execute();
      await refreshListings(
        ctx,
        listings.flatMap((listing) => listing.product_id ?? []),
      );
    }
    await audit(ctx, {
      area: 'channels',
      subject: channel.name,
      summary: describeChanges(channel, changes),
    });
    if (sealed) ctx.enqueue({ name: 'channel.poll', channelId: id });
    ctx.enqueue({ name: 'channel.push', channelId: id });
  });
}

/** Two channels for one store would each bring its orders, and reserve their stock twice. */
async function requireNewStore(
  services: Services,
  ctx: WriteContext,
  { id, type }: Pick<ChannelRow, 'id' | 'type'>,
  settings: Settings,
): Promise<void> {
  const { storeId } = connectWith(services, type, settings);
  for (const other of await connectedChannels(ctx)) {
    const theirs = other.id !== id && other.type === type && settingsOf(ctx.vault, other);
    if (
      theirs &&
      storeId !== undefined &&
      connectWith(services, type, theirs).storeId === storeId
    ) {
      throw new Refusal('in_use', `That store is already connected, as ${other.name}.`);
    }
  }
}

/** Says which connection settings changed, and never to what. */
function describeChanges(channel: ChannelRow, { settings, ...options }: ChannelChanges): string {
  const before = showChannel(channel);
  const labels = {
    internalName: 'Name',
    enablePush: 'Send stock and prices',
    buffer: 'Units to keep back',
    maxQuantity: 'Highest quantity',
    orderTitle: 'Slip title',
    packingLogo: 'Slip logo',
    storeAddress: 'Store address on slips',
    packingCustomInfo: 'Slip text',
    packingFooter: 'Slip footer',
  };
  const parts = (Object.keys(options) as (keyof typeof labels)[]).map((name) =>
    fromTo(labels[name], before[name], options[name]),
  );
  return [
    ...parts,
    ...(settings ? [`Connection: ${Object.keys(settings).join(', ')} changed`] : []),
  ].join('. ');
}

/** Stored secrets are not carried over to another address, which would be a way to read them. */
function mergeSettings(type: string, stored: Settings, given: Settings): Settings {
  const fields = connectorFor(type).settings;
  const moved = fields.some(
    ({ name, kind }) => kind === 'url' && (given[name] ?? stored[name]) !== stored[name],
  );
  const kept = fields.filter(({ name, kind }) => name in stored && !(moved && kind === 'secret'));
  return { ...Object.fromEntries(kept.map(({ name }) => [name, stored[name] ?? ''])), ...given };
}

async function provenSettings(
  services: Services,
  type: string,
  settings: Settings,
): Promise<string> {
  const names = connectorFor(type).settings.map((field) => field.name);
  const unknown = Object.keys(settings).find((name) => !names.includes(name));
  if (unknown !== undefined) throw invalidField(unknown, 'There is no such setting.');

  await testConnection(() => connectWith(services, type, settings));
  return services.vault.seal(JSON.stringify(settings));
}
