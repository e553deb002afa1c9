import type { SelectQueryBuilder } from 'kysely';
import { byId } from '../../../domain/collections.ts';
import type { Instant } from '../../../domain/time.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { Db } from '../../db/database.ts';
import type { Row, Tables } from '../../db/tables.ts';
import type { ChannelRow } from './queries.ts';
import { LASTING_FAILURES } from './set-aside.ts';

type Listing = Row<'listings'>;
type Sendable = SelectQueryBuilder<Tables, 'listings', Listing>;

/** While a large change is held, quantities still follow sales: only prices and zeros by hand are kept back. */
export function sendableListings(
  db: Db,
  channel: ChannelRow,
  { isHeld, sendsPricesApart }: { isHeld: boolean; sendsPricesApart: boolean },
): Sendable {
  return db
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
}

/** The scarcest of those that have been in no failed call. */
export async function nextUntried(sendable: Sendable, channel: ChannelRow): Promise<Listing[]> {
  const { pushBatchSize, pushesSiblingsTogether } = connectorFor(channel.type).limits;
  const untried = sendable.where('batch_limit', 'is', null);
  const scarcest = await untried.orderBy('target_quantity').limit(pushBatchSize).execute();
  return pushesSiblingsTogether ? withSiblings(scarcest, scarcest, untried) : scarcest;
}

/** A part of a batch that failed. Just after a failure it is the least suspect part, and otherwise the scarcest. */
export async function nextSuspects(sendable: Sendable, afterFailure: boolean): Promise<Listing[]> {
  const suspects = sendable.where('batch_limit', '>', 0).where('retry_at', 'is', null);
  const first = await suspects
    .$if(afterFailure, (query) => query.orderBy('batch_limit', 'desc'))
    .orderBy('target_quantity')
    .limit(1)
    .executeTakeFirst();
  if (!first?.batch_limit) return [];
  return suspects
    .where('batch_limit', '=', first.batch_limit)
    .orderBy('target_quantity')
    .limit(first.batch_limit)
    .execute();
}

/** Some that were set aside, and may have failed only with the channel. */
export function nextInDoubt(
  sendable: Sendable,
  channel: ChannelRow,
  now: Instant,
  most: number,
): Promise<Listing[]> {
  return whoseWaitIsOver(sendable, now)
    .where('failures', '<', LASTING_FAILURES)
    .limit(Math.min(most, connectorFor(channel.type).limits.pushBatchSize))
    .execute();
}

/** One that is known to fail. */
export function nextLasting(sendable: Sendable, now: Instant): Promise<Listing[]> {
  return whoseWaitIsOver(sendable, now)
    .where('failures', '>=', LASTING_FAILURES)
    .limit(1)
    .execute();
}

function whoseWaitIsOver(sendable: Sendable, now: Instant): Sendable {
  return sendable
    .where('batch_limit', '=', 1)
    .where('retry_at', '<=', now)
    .orderBy('retry_at')
    .orderBy('target_quantity');
}

/** Variations that may share one price can only be repriced together, whatever has failed before. */
export async function withRepricedSiblings(
  sendable: Sendable,
  channel: ChannelRow,
  listings: Listing[],
): Promise<Listing[]> {
  if (!connectorFor(channel.type).limits.pushesSiblingsTogether) return listings;
  const repriced = listings.filter(({ price_due }) => price_due === 1);
  return withSiblings(listings, repriced, sendable.where('price_due', '=', 1));
}

async function withSiblings(batch: Listing[], of: Listing[], among: Sendable): Promise<Listing[]> {
  const parents = of.flatMap(({ parent_id }) => parent_id ?? []);
  if (parents.length === 0) return batch;
  const siblings = await among.where('parent_id', 'in', parents).execute();
  return [...byId([...batch, ...siblings]).values()];
}
