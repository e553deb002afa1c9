import { invalidField, Refusal } from '../../../domain/refusal.ts';
import { addMs } from '../../../domain/time.ts';
import { explained, isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient, Settings, Store } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { TokenStore } from '../../connectors/tokens.ts';
import type { WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Services } from '../../services.ts';
import { recordDeletion } from '../sync/tombstones.ts';
import { connectWith } from './client.ts';
import { saveChannel, type ChannelColumns } from './health.ts';
import { channelRow, type ChannelRow } from './queries.ts';

/** Settings that have been tried. Without a store they are waiting for the seller to sign in. */
export interface Connection {
  store: Store | undefined;
  columns: ChannelColumns;
}

/** Stored secrets are not carried over to another address, which would be a way to read them. */
export function mergeSettings(type: string, stored: Settings, given: Settings): Settings {
  const fields = connectorFor(type).settings;
  const moved = fields.some(
    ({ name, kind }) => kind === 'url' && (given[name] ?? stored[name]) !== stored[name],
  );
  const kept = fields.filter(({ name, kind }) => name in stored && !(moved && kind === 'secret'));
  return { ...Object.fromEntries(kept.map(({ name }) => [name, stored[name] ?? ''])), ...given };
}

/** Whether tokens that were got with one set of settings still go with the other. */
export function haveSameCredentials(type: string, before: Settings, after: Settings): boolean {
  return connectorFor(type).settings.every(
    ({ name, preference }) => preference ?? (before[name] ?? '') === (after[name] ?? ''),
  );
}

export async function tryConnection(
  services: Services,
  channel: Pick<ChannelRow, 'id' | 'account_id' | 'type'>,
  { settings, tokens }: { settings: Settings; tokens: TokenStore },
): Promise<Connection> {
  const names = connectorFor(channel.type).settings.map((field) => field.name);
  const unknown = Object.keys(settings).find((name) => !names.includes(name));
  if (unknown !== undefined) throw invalidField(unknown, 'There is no such setting.');

  // An empty field is one that was left out.
  const filled = Object.fromEntries(
    Object.entries(settings).filter(([, value]) => value.trim() !== ''),
  );
  const store = await explained(() =>
    storeOf(connectWith(services, channel, { settings: filled, tokens })),
  );
  const columns = {
    sealed_settings: services.vault.seal(JSON.stringify(filled)),
    awaits_sign_in: flag(!store),
    external_name: store?.name,
    store_id: store?.id,
    webhook_url: null,
    poll_error: null,
    push_error: null,
    push_retry_at: null,
    set_aside_until: null,
  };
  return { store, columns };
}

async function storeOf({ test, oauth }: ChannelClient): Promise<Store | undefined> {
  try {
    return await test?.();
  } catch (error) {
    if (oauth && isFault(error, 'sign-in')) return undefined;
    throw error;
  }
}

export async function sealedTokens(
  { vault }: Services,
  store: TokenStore,
): Promise<ChannelColumns> {
  const tokens = await store.read();
  return { sealed_tokens: tokens ? vault.seal(JSON.stringify(tokens)) : null };
}

/**
 * Stores a connection, and returns the id of the channel that now has it. A store has one channel,
 * or its orders would each take their stock twice: so a deleted channel comes back, with its orders,
 * in place of a new one for the same store.
 */
export async function saveConnection(
  ctx: WriteContext,
  channelId: number,
  { store, columns }: Connection,
): Promise<number> {
  const channel = await channelRow(ctx, channelId);
  const isNew = channel.store_id === null;
  if (store && !isNew && store.id !== channel.store_id && !connectorFor(channel.type).canMove) {
    const message = `Those credentials are for ${store.name}, which is another store. Add it as a channel of its own.`;
    throw new Refusal('in_use', message);
  }

  const twin = store && (await otherChannelOf(ctx, channel, store));
  if (twin && (twin.deleted_at === null || !isNew))
    throw new Refusal('in_use', `That store is already connected, as ${twin.name}.`);
  if (twin) await replaceWith(ctx, channel, twin.id);

  const id = twin?.id ?? channelId;
  await saveChannel(ctx, id, { ...columns, next_poll_at: addMs(ctx.now, ctx.timing.pollEveryMs) });
  ctx.enqueue({ name: 'channel.poll', channelId: id });
  ctx.enqueue({ name: 'channel.push', channelId: id });
  return id;
}

function otherChannelOf(
  ctx: WriteContext,
  { id, type }: ChannelRow,
  store: Store,
): Promise<ChannelRow | undefined> {
  return ctx.db
    .selectFrom('channels')
    .selectAll()
    .where('account_id', '=', ctx.accountId)
    .where('type', '=', type)
    .where('store_id', '=', store.id)
    .where('id', '!=', id)
    .executeTakeFirst();
}

async function replaceWith(ctx: WriteContext, fresh: ChannelRow, deletedId: number): Promise<void> {
  const { name, enable_push, buffer, max_quantity, slip_options } = fresh;
  await saveChannel(ctx, deletedId, {
    name,
    enable_push,
    buffer,
    max_quantity,
    slip_options,
    paused: 0,
    deleted_at: null,
  });
  await ctx.db.deleteFrom('channels').where('id', '=', fresh.id).execute();
  await recordDeletion(ctx, 'channels', fresh.id);
}
