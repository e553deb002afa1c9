import type { z } from 'zod';
import { OrderStatus } from '../../../domain/orders/status.ts';
import type { ChannelListing, ChannelOrder } from '../connector.ts';
import type * as protocol from './protocol.ts';

const STATUSES = new Map<string, OrderStatus>([
  ['pending', OrderStatus.Waiting],
  ['paid', OrderStatus.Ready],
  ['on_hold', OrderStatus.Check],
  ['shipped', OrderStatus.Shipped],
  ['handed_over', OrderStatus.Fulfilled],
  ['cancelled', OrderStatus.Cancelled],
  ['returned', OrderStatus.Returned],
  ['partially_returned', OrderStatus.PartiallyReturned],
]);

export function toListing(listing: z.output<typeof protocol.listing>): ChannelListing {
  const { id, sku, price, quantity, barcode, variant_of: parent, options = {} } = listing;
  const title = listing.title ?? id;
  return {
    locator: id,
    sku: sku ?? null,
    title,
    price: price ?? null,
    quantity: quantity ?? null,
    fulfillment: 'seller',
    barcode,
    variation: parent && { parentId: parent.id, parentTitle: parent.title ?? title, options },
  };
}

export function toOrder(order: z.output<typeof protocol.order>): ChannelOrder {
  const status = STATUSES.get(order.status) ?? OrderStatus.Unknown;
  const nothingToShip = status === OrderStatus.Ready && order.lines.every((line) => line.digital);
  const { line1, line2, region, postal_code, ...sameNames } = order.address ?? {};

  return {
    externalId: order.id,
    number: order.number,
    portal: 'oblivia',
    status: nothingToShip ? OrderStatus.Virtual : status,
    cancelRequested: order.cancel_requested,
    fulfilledBy: 'seller',
    currency: order.currency,
    placedAt: order.created_at,
    updatedAt: order.updated_at,
    shippedAt: order.shipped_at,
    shipAfter: order.ship_after,
    shipBy: order.ship_by,
    pickUp: order.pick_up,
    email: order.email,
    giftMessage: order.gift_message,
    address: line1
      ? { ...sameNames, address: line1, address2: line2, state: region, postalCode: postal_code }
      : undefined,
    shippingMethod: order.shipping_method,
    shippingPaid: order.shipping_paid,
    tracking: order.tracking,
    lines: order.lines.map((line) => ({
      externalId: line.id,
      locator: line.listing_id,
      sku: line.sku,
      title: line.title ?? '',
      personalisation: line.personalisation,
      virtual: line.digital,
      price: line.price,
      total: line.total,
      quantity: line.quantity,
      cancelled: line.cancelled_quantity,
      shippedInPart: line.shipped_quantity,
    })),
  };
}
