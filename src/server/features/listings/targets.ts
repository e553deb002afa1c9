import { unique } from '../../../domain/collections.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { inBatches } from '../../db/columns.ts';
import { updateMany, type RowChange } from '../../db/update-many.ts';
import { retarget, type PushedListing } from './retarget.ts';

export interface RefreshOptions {
  /** This channel has changed its own figures, by a sale, so it is told again even if ours did not move. */
  resendTo?: number;
}

/** Works out what each listing of these products should show, and queues a push where that changed. */
export async function refreshListings(
  ctx: WriteContext,
  productIds: readonly number[],
  { resendTo }: RefreshOptions = {},
): Promise<void> {
  const changes: RowChange<'listings'>[] = [];
  const queuedProducts: number[] = [];
  for (const listing of await pushedListings(ctx, productIds)) {
    const change = retarget(ctx, listing, { resend: listing.channel_id === resendTo });
    if (!change) continue;
    changes.push(change);
    if (listing.push_version === null) queuedProducts.push(listing.product_id);
    ctx.enqueue({ name: 'channel.push', channelId: listing.channel_id });
  }
  await updateMany(ctx.db, 'listings', changes);
  await touchProducts(ctx, queuedProducts);
}

function pushedListings(
  ctx: WriteContext,
  productIds: readonly number[],
): Promise<PushedListing[]> {
  return inBatches(unique(productIds), (ids) =>
    ctx.db
      .selectFrom('listings')
      .innerJoin('products', 'products.id', 'listings.product_id')
      .innerJoin('channels', 'channels.id', 'listings.channel_id')
      .select(['listings.id', 'channel_id', 'listings.price', 'listings.max_quantity'])
      .select([
        'target_quantity',
        'target_price',
        'push_version',
        'queued_at',
        'price_due',
        'price_only_version',
      ])
      .select(['remote_quantity', 'remote_price', 'zeroed_by_hand', 'drastic_at', 'retry_at'])
      .select([
        'products.id as product_id',
        'status',
        'quantity',
        'zero_qty',
        'products.price as product_price',
      ])
      .select(['type', 'buffer', 'channels.max_quantity as channel_max'])
      .where('listings.product_id', 'in', ids)
      .where('disable_push', '=', 0)
      .where('fulfillment', '=', 'seller')
      .where('unmanaged', 'is', null)
      .execute(),
  );
}

/** Listings travel inside their product, so devices learn of a change when the product is stamped. */
export async function touchProducts(
  ctx: WriteContext,
  ids: readonly (number | null)[],
): Promise<void> {
  const { version } = stamp(ctx);
  await inBatches(unique(ids.filter((id) => id !== null)), (batch) =>
    ctx.db
      .updateTable('products')
      .set({ version })
      .where('id', 'in', batch)
      .where('version', '!=', version)
      .execute(),
  );
}
