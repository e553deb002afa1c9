import { addMs, MINUTE_MS } from '../../../domain/time.ts';
import { ChannelError } from '../../connectors/channel-error.ts';
import type {
  ChannelClient,
  ListingResult,
  PriceResults,
  PriceUpdate,
} from '../../connectors/connector.ts';
import { write, type WriteContext } from '../../context.ts';
import type { Row } from '../../db/tables.ts';
import type { Services } from '../../services.ts';
import { channelActor } from './client.ts';
import { announceIfRepeated } from './health.ts';
import { holdLargeChange } from './large-changes.ts';
import { storeResults } from './push-results.ts';
import type { ChannelRow } from './queries.ts';

const MOST_PRICES = 10_000;
const RETRY_MS = 6 * MINUTE_MS;

type Listing = Pick<Row<'listings'>, 'id' | 'product_id' | 'push_version'> & PriceUpdate;

/** For a channel that rations prices: sends those that are due, unless its pause is still running. */
export async function pushNextPrices(
  services: Services,
  channel: ChannelRow,
  { pushPrices }: ChannelClient,
  signal: AbortSignal,
): Promise<void> {
  if (!pushPrices || (channel.prices_after ?? '') > services.clock().toISOString()) return;
  const due = await duePrices(services, channel);
  if (due.length === 0) return;

  const updates = due.map(({ locator, price }) => ({ locator, price }));
  const { results, pauseMs } = await pushPrices(updates).catch(async (error: unknown) => {
    if (signal.aborted || !(error instanceof ChannelError)) throw error;
    return afterFailure(services, channel, updates, error);
  });
  const now = services.clock().toISOString();
  const columns = {
    prices_after: addMs(now, pauseMs),
    ...(results.length > 0 && { pushed_at: now }),
  };
  const sent = new Set(results.map(({ locator }) => locator));
  await storeResults(
    services,
    channel,
    due.filter(({ locator }) => sent.has(locator)),
    results,
    recordPrice,
    columns,
  );
}

async function duePrices(services: Services, channel: ChannelRow): Promise<Listing[]> {
  const isHeld = await holdLargeChange(services, channel);
  const rows = await services.database.db
    .selectFrom('listings')
    .select(['id', 'product_id', 'push_version', 'locator', 'target_price'])
    .where('channel_id', '=', channel.id)
    .where('push_version', 'is not', null)
    .whereRef('price_only_version', '=', 'push_version')
    // An earlier price that is still being processed could overwrite this one.
    .where('ticket', 'is', null)
    .$if(isHeld, (query) => query.where('drastic_at', 'is', null))
    .orderBy('push_version')
    .limit(MOST_PRICES)
    .execute();
  return rows.flatMap(({ target_price: price, ...row }) =>
    price === null ? [] : { ...row, price },
  );
}

/** The prices wait by themselves, so that quantities keep going. The failed call may have used up its allowance. */
async function afterFailure(
  services: Services,
  channel: ChannelRow,
  updates: PriceUpdate[],
  error: ChannelError,
): Promise<PriceResults> {
  const pauseMs = error.retryAfterMs ?? RETRY_MS;
  if (error.fault === 'refused')
    return { results: updates.map(({ locator }) => ({ locator, error: error.message })), pauseMs };
  if (error.fault !== 'unavailable') throw error;
  await write(services, channelActor(channel), (ctx) =>
    announceIfRepeated(ctx, channel, {
      text: `Prices wait. ${error.message}`,
      mark: 'Prices wait',
      lasting: 'Sending prices keeps failing.',
    }),
  );
  return { results: [], pauseMs };
}

async function recordPrice(
  ctx: WriteContext,
  sent: Listing,
  { error, ticket }: Partial<ListingResult>,
): Promise<void> {
  const listing = ctx.db.updateTable('listings').where('id', '=', sent.id);
  const outcome =
    error === undefined ? { remote_price: sent.price, error: null, ticket } : { error };
  await listing.set({ ...outcome, updated_at: ctx.now }).execute();
  const isDone = error === undefined && ticket === undefined;
  // If it changed again while the call was under way, it stays due.
  await listing
    .set({ push_version: null, ...(isDone && { price_due: 0 as const }) })
    .where('push_version', '=', sent.push_version)
    .execute();
}
