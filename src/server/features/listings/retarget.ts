import type { Mills } from '../../../domain/money.ts';
import { channelQuantity, type Sellable } from '../../../domain/stock/channel-quantity.ts';
import { connectorFor } from '../../connectors/registry.ts';
import type { WriteContext } from '../../context.ts';
import { flag } from '../../db/columns.ts';
import type { Row } from '../../db/tables.ts';
import type { RowChange } from '../../db/update-many.ts';

type ListingColumns = Pick<
  Row<'listings'>,
  | 'id'
  | 'channel_id'
  | 'price'
  | 'max_quantity'
  | 'target_quantity'
  | 'target_price'
  | 'remote_quantity'
  | 'remote_price'
  | 'push_version'
  | 'queued_at'
  | 'price_due'
  | 'price_only_version'
  | 'zeroed_by_hand'
  | 'drastic_at'
  | 'retry_at'
>;

/** A listing whose figures we send, with what its product and its channel bring to them. */
export interface PushedListing
  extends ListingColumns, Sellable, Pick<Row<'channels'>, 'type' | 'buffer'> {
  product_id: number;
  product_price: Mills | null;
  channel_max: number | null;
}

/** What the listing should show now, and the marks that its push goes by. Undefined if nothing new is owed. */
export function retarget(
  ctx: Pick<WriteContext, 'actor' | 'now' | 'version'>,
  listing: PushedListing,
  { resend }: { resend: boolean },
): RowChange<'listings'> | undefined {
  const quantity = quantityOf(listing);
  const price = priceOf(listing);
  const priceChanged = price !== listing.target_price;
  const sameQuantity = quantity === listing.target_quantity && !resend;
  if (sameQuantity && !priceChanged) return undefined;

  const priceDue = priceChanged || listing.price_due === 1;
  const onlyPriceIsOwed =
    sameQuantity &&
    quantity === listing.remote_quantity &&
    [null, listing.price_only_version].includes(listing.push_version);

  // A zero that a sale caused is never kept back: that would oversell.
  const becameZeroByHand = listing.target_quantity !== 0 && ctx.actor.kind !== 'channel';
  const zeroedByHand =
    quantity === 0 &&
    listing.remote_quantity !== 0 &&
    !resend &&
    (becameZeroByHand || listing.zeroed_by_hand === 1);

  const isDrastic = zeroedByHand || (priceDue && price !== listing.remote_price);
  const isNews = priceChanged || (zeroedByHand && becameZeroByHand);
  const drasticSince = isNews ? ctx.now : listing.drastic_at;
  const sellsOut = quantity === 0 && listing.target_quantity !== 0;

  return {
    id: listing.id,
    target_quantity: quantity,
    target_price: price,
    push_version: ctx.version,
    queued_at: listing.push_version === null ? ctx.now : listing.queued_at,
    price_due: flag(priceDue),
    price_only_version: onlyPriceIsOwed ? ctx.version : null,
    zeroed_by_hand: flag(zeroedByHand),
    drastic_at: isDrastic ? drasticSince : null,
    // One that was set aside does not sit out its wait with a 0.
    retry_at: sellsOut && listing.retry_at !== null ? ctx.now : listing.retry_at,
  };
}

function quantityOf(listing: PushedListing): number {
  const limits = {
    buffer: listing.buffer,
    channelMax: listing.channel_max,
    listingMax: listing.max_quantity,
  };
  const ceiling = connectorFor(listing.type).limits.maxQuantity ?? Infinity;
  return Math.min(channelQuantity(listing, limits), ceiling);
}

/** A missing or zero price is never sent: the channel keeps its last good one. */
function priceOf(listing: PushedListing): Mills | null {
  const asking = listing.price ?? listing.product_price;
  return asking !== null && asking > 0 ? asking : listing.target_price;
}
