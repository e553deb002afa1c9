import type { ChannelDetail } from '../../../domain/wire/channel.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { can, type ReadContext } from '../../context.ts';
import type { Services } from '../../services.ts';
import { accountDeletionUrl } from './account-deletion-routes.ts';
import { clientFor, settingsOf } from './client.ts';
import { credentialsExpiry } from './expiry.ts';
import { hasDrifted } from './preview.ts';
import { channelRow, showChannel } from './queries.ts';

/** A channel with its open settings and its health. */
export async function loadChannelDetail(
  services: Services,
  ctx: ReadContext,
  id: number,
): Promise<ChannelDetail> {
  const row = await channelRow(ctx, id);
  const { all, ...listings } = await ctx.db
    .selectFrom('listings')
    .select((eb) => [
      eb.fn.countAll<number>().as('all'),
      eb.fn.count<number>('product_id').as('linked'),
      eb.fn
        .countAll<number>()
        .filterWhere(eb('push_version', 'is not', null).or('ticket', 'is not', null))
        .as('queued'),
      eb.fn.count<number>('error').as('failed'),
      eb.fn.countAll<number>().filterWhere(hasDrifted(eb)).as('drifted'),
    ])
    .where('channel_id', '=', id)
    .executeTakeFirstOrThrow();
  const { shipments } = await ctx.db
    .selectFrom('orders')
    .select((eb) => eb.fn.countAll<number>().as('shipments'))
    .where('channel_id', '=', id)
    .where('confirm_after', 'is not', null)
    .executeTakeFirstOrThrow();
  const settings = settingsOf(services.vault, row) ?? {};
  const hasDeletionNotices =
    Object.keys(settings).length > 0 && clientFor(services, row).accountDeletion !== undefined;
  const { settings: fields, noOrders, limitations } = connectorFor(row.type);
  const open = fields.filter((field) => field.kind !== 'secret');

  return {
    ...showChannel(row),
    settings: Object.fromEntries(open.map(({ name }) => [name, settings[name] ?? ''])),
    noOrders,
    limitations,
    webhook_active: row.webhook_url !== null,
    account_deletion_url:
      hasDeletionNotices && can(ctx, 'ChannelConfig')
        ? accountDeletionUrl(services, row)
        : undefined,
    orders_fetched_at: row.orders_fetched_at,
    pushed_at: row.pushed_at,
    checked_at: row.checked_at,
    credentials_expire_at: credentialsExpiry(services, row) ?? null,
    shipments_queued: shipments,
    listings: { ...listings, unlinked: all - listings.linked },
  };
}
