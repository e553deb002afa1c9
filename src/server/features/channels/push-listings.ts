import { byId } from '../../../domain/collections.ts';
import { addMs } from '../../../domain/time.ts';
import { isFault } from '../../connectors/channel-error.ts';
import type { ChannelClient, ListingResult, ListingUpdate } from '../../connectors/connector.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { WriteContext } from '../../context.ts';
import { fromJson } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { holdLargeChange } from './large-changes.ts';
import { fetchOrders } from './poll.ts';
import { storeResults } from './push-results.ts';
import type { ChannelRow } from './queries.ts';
import { announceRefusedZeros } from './refused-zeros.ts';
import { isServerError, keepsFailing, sendLast, setListingAside } from './set-aside.ts';

type Listing = Row<'listings'>;
type Push = NonNullable<ChannelClient['pushListings']>;

/** Sends one batch of due listings, the scarcest first, and returns how many were answered. */
export async function pushNextListings(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
): Promise<number> {
  const { pushEveryMs } = connectorFor(channel.type).limits;
  const readyAt = pushEveryMs && channel.pushed_at && addMs(channel.pushed_at, pushEveryMs);
  if (!client.pushListings || (readyAt && readyAt > services.clock().toISOString())) return 0;
  const due = await nextDue(services, channel, client.pushPrices !== undefined);
  return due.length === 0 ? 0 : pushBatch(services, channel, client, client.pushListings, due);
}

/** Where the channel's server keeps failing, the batch is halved until it goes through or one listing is left. */
async function pushBatch(
  services: Services,
  channel: ChannelRow,
  client: ChannelClient,
  push: Push,
  due: Due[],
): Promise<number> {
  let results: ListingResult[];
  try {
    results = await pushApart(
      push,
      due.map(({ update }) => update),
    );
  } catch (error) {
    const [first] = due;
    if (!first || !isServerError(error)) throw error;
    if (first.retry_at === null && !keepsFailing(channel)) throw error;
    if (due.length === 1) {
      await setListingAside(services, channel, first, error);
      return 0;
    }
    await sendLast(services, channel, due);
    return pushBatch(services, channel, client, push, due.slice(0, due.length >> 1));
  }
  // A figure that we did not expect is a sale that we have not seen. It must be known before the next try.
  if (results.some(({ foundQuantity }) => foundQuantity !== undefined))
    await fetchOrders(services, channel, client);

  await announceRefusedZeros(services, channel, due, results);
  const pushed_at = services.clock().toISOString();
  await storeResults(services, channel, due, results, recordResult, { pushed_at });
  return due.length;
}

interface Due extends Listing {
  update: ListingUpdate;
  /** Its price is waiting for a person or for its own turn, so it stays due. */
  isPartial: boolean;
}

/** While a large change waits, quantities still follow sales: only prices and zeros by hand are kept back. */
async function nextDue(
  services: Services,
  channel: ChannelRow,
  sendsPricesApart: boolean,
): Promise<Due[]> {
  const isHeld = await holdLargeChange(services, channel);
  const { pushBatchSize, pushesSiblingsTogether } = connectorFor(channel.type).limits;
  const sendable = services.database.db
    .selectFrom('listings')
    .selectAll()
    .where('channel_id', '=', channel.id)
    .where('push_version', 'is not', null)
    .$if(sendsPricesApart, (query) =>
      query.where((eb) =>
        eb(eb.fn.coalesce('price_only_version', eb.lit(0)), '!=', eb.ref('push_version')),
      ),
    )
    .$if(isHeld, (query) =>
      query.where((eb) => {
        const moves = eb(
          eb.fn.coalesce('remote_quantity', eb.lit(-1)),
          '!=',
          eb.ref('target_quantity'),
        );
        return eb('drastic_at', 'is', null).or(moves.and('zeroed_by_hand', '=', 0));
      }),
    );
  const batchOf = (query: typeof sendable): Promise<Listing[]> =>
    query.orderBy('target_quantity').limit(pushBatchSize).execute();
  const usual = sendable.where('retry_at', 'is', null);
  let scarcest = await batchOf(usual);
  if (scarcest.length === 0)
    scarcest = await batchOf(sendable.where('retry_at', '<=', services.clock().toISOString()));
  const parents = pushesSiblingsTogether
    ? scarcest.flatMap(({ parent_id }) => parent_id ?? [])
    : [];
  const siblings =
    parents.length > 0 ? await usual.where('parent_id', 'in', parents).execute() : [];
  const listings = [...byId([...scarcest, ...siblings]).values()];

  return listings.map((listing) => {
    const priceWaits = sendsPricesApart || (isHeld && listing.drastic_at !== null);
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
  });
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
