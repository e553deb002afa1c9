import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { addMs, HOUR_MS } from '../../../domain/time.ts';
import {
  read,
  requirePermission,
  write,
  type ReadContext,
  type WriteContext,
} from '../../context.ts';
import type { Tables } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { audit } from '../audit/record.ts';
import { channelActor } from './client.ts';
import { announceProblem, logEntry, saveChannel } from './health.ts';
import { channelRow, type ChannelRow } from './queries.ts';

/** A change is large if it zeroes or reprices this share of a channel's listings, and at least this many. */
const [LARGE_SHARE, LARGE_COUNT] = [0.25, 20];
/** Bulk work commits in batches, so what was sent this recently counts toward the same change. */
const ONE_CHANGE_MS = HOUR_MS;

type Listings = ExpressionBuilder<Tables, 'listings'>;

async function countListings(
  ctx: ReadContext,
  channelId: number,
  which: (eb: Listings) => Expression<SqlBool>,
): Promise<number> {
  const { count } = await ctx.db
    .selectFrom('listings')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('channel_id', '=', channelId)
    .where(which)
    .executeTakeFirstOrThrow();
  return count;
}

async function mustWait(ctx: ReadContext, { id, held_at }: ChannelRow): Promise<number | false> {
  const drastic = (eb: Listings): Expression<SqlBool> => eb('drastic_at', 'is not', null);
  const waiting = await countListings(ctx, id, (eb) =>
    eb.and([drastic(eb), eb('push_version', 'is not', null)]),
  );
  if (waiting === 0) return false;
  if (held_at !== null) return waiting;

  const since = addMs(ctx.now, -ONE_CHANGE_MS);
  const all = await countListings(ctx, id, (eb) =>
    eb.and([drastic(eb), eb('push_version', 'is not', null).or('drastic_at', '>', since)]),
  );
  if (all < LARGE_COUNT) return false;
  const linked = await countListings(ctx, id, (eb) => eb('product_id', 'is not', null));
  return all >= linked * LARGE_SHARE && waiting;
}

/** Whether zeros and prices have to wait for a person. The wait ends by itself if the change is undone. */
export async function holdLargeChange(services: Services, channel: ChannelRow): Promise<boolean> {
  const actor = channelActor(channel);
  const isSettled = (waiting: number | false, { held_at }: ChannelRow): boolean =>
    (waiting !== false) === (held_at !== null);
  if (isSettled(await read(services, actor, (ctx) => mustWait(ctx, channel)), channel))
    return channel.held_at !== null;

  // Asked again under the account's lock, because somebody may have approved it meanwhile.
  return write(services, actor, async (ctx) => {
    const current = await channelRow(ctx, channel.id);
    const waiting = await mustWait(ctx, current);
    if (isSettled(waiting, current)) return waiting !== false;
    await saveChannel(ctx, channel.id, { held_at: waiting === false ? null : ctx.now });
    if (waiting !== false) {
      const text =
        'A change would zero or reprice a large share of its listings. It waits until you confirm it.';
      await announceProblem(ctx, channel, text, `Confirm a large change on ${channel.name}`);
    }
    return waiting !== false;
  });
}

export async function approveChanges(ctx: WriteContext, channelId: number): Promise<void> {
  await ctx.db
    .updateTable('listings')
    .set({ drastic_at: null })
    .where('channel_id', '=', channelId)
    .where('drastic_at', 'is not', null)
    .execute();
  await saveChannel(ctx, channelId, { held_at: null });
  ctx.enqueue({ name: 'channel.push', channelId });
}

export async function confirmLargeChange(ctx: WriteContext, channelId: number): Promise<void> {
  requirePermission(ctx, 'ChannelConfig');
  const { name } = await channelRow(ctx, channelId);
  await approveChanges(ctx, channelId);
  await audit(ctx, { area: 'channels', subject: name, summary: 'Confirmed a large change' });
  await logEntry(ctx, channelId, 'info', `${ctx.actor.name} confirmed a large change.`);
}
