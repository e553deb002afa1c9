import { unique } from '../../../domain/collections.ts';
import { channelQuantity } from '../../../domain/stock/channel-quantity.ts';
import { connectorFor } from '../../connectors/registry.ts';
import { stamp, type WriteContext } from '../../context.ts';
import { flag, inBatches } from '../../db/columns.ts';
import { updateMany, type RowChange } from '../../db/update-many.ts';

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
  const listings = await inBatches(unique(productIds), (ids) =>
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
      .select(['remote_quantity', 'remote_price', 'zeroed_by_hand', 'drastic_at'])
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

  const changes: RowChange<'listings'>[] = [];
  const queuedProducts: number[] = [];
  for (const listing of listings) {
    const limits = {
      buffer: listing.buffer,
      channelMax: listing.channel_max,
      listingMax: listing.max_quantity,
    };
    const ceiling = connectorFor(listing.type).limits.maxQuantity ?? Infinity;
    const quantity = Math.min(channelQuantity(listing, limits), ceiling);
    const asking = listing.price ?? listing.product_price;
    // A missing or zero price is never sent: the channel keeps its last good one.
    const price = asking !== null && asking > 0 ? asking : listing.target_price;

    const priceChanged = price !== listing.target_price;
    const sameQuantity = quantity === listing.target_quantity && listing.channel_id !== resendTo;
    if (sameQuantity && !priceChanged) continue;
    const hasQuantity =
      sameQuantity &&
      quantity === listing.remote_quantity &&
      [null, listing.price_only_version].includes(listing.push_version);

    const priceDue = priceChanged || listing.price_due === 1;
    // A zero that a sale caused is never kept back: that would oversell.
    const becameZeroByHand = listing.target_quantity !== 0 && ctx.actor.kind !== 'channel';
    const zeroedByHand =
      quantity === 0 &&
      listing.remote_quantity !== 0 &&
      listing.channel_id !== resendTo &&
      (becameZeroByHand || listing.zeroed_by_hand === 1);
    const isDrastic = zeroedByHand || (priceDue && price !== listing.remote_price);
    const isNews = priceChanged || (zeroedByHand && becameZeroByHand);

    changes.push({
      id: listing.id,
      target_quantity: quantity,
      target_price: price,
      push_version: ctx.version,
      queued_at: listing.push_version === null ? ctx.now : listing.queued_at,
      price_due: flag(priceDue),
      price_only_version: hasQuantity ? ctx.version : null,
      zeroed_by_hand: flag(zeroedByHand),
      drastic_at: isDrastic ? (isNews ? ctx.now : listing.drastic_at) : null,
    });
    if (listing.push_version === null) queuedProducts.push(listing.product_id);
    ctx.enqueue({ name: 'channel.push', channelId: listing.channel_id });
  }
  await updateMany(ctx.db, 'listings', changes);
  await touchProducts(ctx, queuedProducts);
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
