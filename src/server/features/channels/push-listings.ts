import { addMs } from '../../../domain/time.ts';
import { isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient, ListingResult, ListingUpdate } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { write, type WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import { updateMany } from '../../db/update-many.ts';
import type { Services } from '../../services.ts';
import { touchProducts } from '../listings/targets.ts';
import { channelActor } from './client.ts';
import {
  nextInDoubt,
  nextLasting,
  nextSuspects,
  nextUntried,
  sendableListings,
  withRepricedSiblings,
} from './due-listings.ts';
import { holdLargeChange } from './large-changes.ts';
import { fetchOrders } from './poll.ts';
import { storeResults } from './push-results.ts';
import { mayBeItsOwn, type Tally } from './push-tally.ts';
import type { ChannelRow } from './queries.ts';
import { announceRefusedZeros } from './refused-zeros.ts';
import { hasSuspects, mayRetry, setAside, type Failure } from './set-aside.ts';

type Listing = Row<'listings'>;
type Push = NonNullable<ChannelClient['pushListings']>;

interface Due extends Listing {
  update: ListingUpdate;
  /** Its price is waiting for a person or for its own turn, so it stays due. */
  isPartial: boolean;
}

/**
 * Sends a batch of due listings, the scarcest first, then a part of a batch that failed, and then some
 * that were set aside. Returns how many it tried.
 */
export async function pushNextListings(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  tally: Tally,
  signal: AbortSignal,
): Promise<number> {
  const { pushListings } = client;
  if (!pushListings) return 0;
  const { db } = services.database;
  const now = services.clock().toISOString();
  const { pushEveryMs } = connectorFor(channel.type).limits;
  const isCollecting =
    pushEveryMs && channel.pushed_at && addMs(channel.pushed_at, pushEveryMs) > now;
  const anySuspects = await hasSuspects(db, channel.id);
  if (isCollecting && !anySuspects) return 0;

  const isHeld = await holdLargeChange(services, channel);
  const sendsPricesApart = client.pushPrices !== undefined;
  const sendable = sendableListings(db, channel, { isHeld, sendsPricesApart });

  const send = async (batch: Listing[], wasSetAside = false): Promise<number> => {
    if (batch.length === 0 || tally.seemsDown) return 0;
    const due = (await withRepricedSiblings(sendable, channel, batch)).map((listing) =>
      toDue(listing, sendsPricesApart || (isHeld && listing.drastic_at !== null)),
    );
    const startedAtMs = performance.now();
    const outcome = await pushApart(
      pushListings,
      due.map(({ update }) => update),
    ).catch((error: unknown) => {
      if (signal.aborted || !mayBeItsOwn(error)) throw error;
      return { error, tookMs: performance.now() - startedAtMs };
    });
    if ('error' in outcome) {
      tally.failed(outcome.error, { wasSetAside });
      await write(services, channelActor(channel), (ctx) =>
        batch.length > 1 ? halve(ctx, batch) : setListingsAside(ctx, channel, due, outcome),
      );
    } else {
      tally.answered({ wasSetAside });
      await takeResults(services, channel, client, due, outcome);
    }
    return due.length;
  };

  let tried = isCollecting ? 0 : await send(await nextUntried(sendable, channel));
  if (!anySuspects) return tried;
  tried += await send(await nextSuspects(sendable, tally.error !== undefined));
  if (!mayRetry(channel, tally, now)) return tried;
  const inDoubt = await send(await nextInDoubt(sendable, channel, now, tally.retrySize), true);
  // Those that are known to fail keep none of those waiting, and are not shut out by one that fails too.
  if (inDoubt > 0 && !tally.error) return tried + inDoubt;
  return tried + inDoubt + (await send(await nextLasting(sendable, now), true));
}

function toDue(listing: Listing, priceWaits: boolean): Due {
  const isPartial = priceWaits && listing.price_due === 1 && listing.target_price !== null;
  const price =
    listing.price_due === 1 && !isPartial ? (listing.target_price ?? undefined) : undefined;
  const { locator, sku, target_quantity, remote_quantity } = listing;
  const reference = fromJson<ListingUpdate['reference']>(listing.reference);
  const update = {
    locator,
    sku,
    reference,
    price,
    quantity: target_quantity ?? 0,
    lastQuantity: remote_quantity,
  };
  return { ...listing, update, isPartial };
}

/** The size is kept on the rows, so that the search for the failing one goes on after a pause or a restart. */
function halve({ db }: WriteContext, batch: Listing[]): Promise<void> {
  const batch_limit = Math.ceil(batch.length / 2);
  return updateMany(
    db,
    'listings',
    batch.map(({ id }) => ({ id, batch_limit, retry_at: null })),
  );
}

/** One listing, with any siblings that it cannot go without. */
async function setListingsAside(
  ctx: WriteContext,
  channel: ChannelRow,
  listings: Listing[],
  failure: Failure,
): Promise<void> {
  const [first] = listings;
  if (!first) return;
  // It may have sold out while the call was under way.
  const current = await ctx.db
    .selectFrom('listings')
    .select('target_quantity')
    .where('id', '=', first.id)
    .executeTakeFirst();
  const isSoldOut = current?.target_quantity === 0;
  const item = { name: `Listing ${first.locator}`, failures: first.failures, isSoldOut };
  const { failures, retryAt } = await setAside(ctx, channel, item, failure);
  const changes = { error: failure.error.message, batch_limit: 1, failures, retry_at: retryAt };
  await updateMany(
    ctx.db,
    'listings',
    listings.map(({ id }) => ({ id, ...changes })),
  );
  await touchProducts(
    ctx,
    listings.map(({ product_id }) => product_id),
  );
  ctx.emit({ type: 'channel-update', id: channel.id });
}

async function takeResults(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  due: Due[],
  results: ListingResult[],
): Promise<void> {
  // A figure that we did not expect is a sale that we have not seen. It must be known before the next try.
  if (results.some(({ foundQuantity }) => foundQuantity !== undefined))
    await fetchOrders(services, channel, client);

  await announceRefusedZeros(services, channel, due, results);
  const pushed_at = services.clock().toISOString();
  await storeResults(services, channel, due, results, recordResult, { pushed_at });
}

/** A call that is refused whole is halved until the listing at fault stands alone. */
async function pushApart(push: Push, updates: ListingUpdate[]): Promise<ListingResult[]> {
  try {
    return await push(updates);
  } catch (error) {
    if (!isFault(error, 'refused')) throw error;
    if (updates.length === 1)
      return updates.map(({ locator }) => ({ locator, error: error.message }));
    const half = updates.length >> 1;
    return [
      ...(await pushApart(push, updates.slice(0, half))),
      ...(await pushApart(push, updates.slice(half))),
    ];
  }
}

/** A refused listing is not sent again until something about it changes; its price then goes too. */
async function recordResult(
  ctx: WriteContext,
  { update, isPartial, ...sent }: Due,
  { error, foundQuantity, reference, ticket }: Partial<ListingResult>,
): Promise<void> {
  const listing = ctx.db.updateTable('listings').where('id', '=', sent.id);
  const accepted = {
    remote_quantity: update.quantity,
    remote_price: update.price,
    error: null,
    ticket,
    queued_at: ctx.now,
    price_only_version: isPartial ? sent.push_version : null,
  };
  const answered = foundQuantity === undefined ? accepted : { remote_quantity: foundQuantity };
  const outcome = error === undefined ? answered : { error };
  await listing
    .set({
      ...outcome,
      batch_limit: null,
      failures: 0,
      retry_at: null,
      reference: reference && JSON.stringify(reference),
      updated_at: ctx.now,
    })
    .execute();
  if (error === undefined && (isPartial || foundQuantity !== undefined)) return;

  // If it changed again while the call was under way, it stays due. So does its price, until a ticket is decided.
  await listing
    .set({
      push_version: null,
      zeroed_by_hand: 0,
      ...(error === undefined && ticket === undefined && { price_due: 0 as const }),
    })
    .where('push_version', '=', sent.push_version)
    .execute();
}
