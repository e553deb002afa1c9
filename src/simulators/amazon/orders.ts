import { discountOn } from '../order-parts.ts';
import type { ShopOrder } from '../shop.ts';

const STATUSES: Partial<Record<string, string>> = {
  pending: 'PENDING',
  paid: 'UNSHIPPED',
  cancelled: 'CANCELLED',
  on_hold: 'UNFULFILLABLE',
};

const usd = (amount: string | number): object => ({ amount: String(amount), currencyCode: 'USD' });

const discountOf = (value: object): object => ({
  type: 'DISCOUNT',
  subtotal: value,
  detailedBreakdowns: [{ subtype: 'ITEM', value }],
});

/** A pending order has neither prices nor an address yet. */
export function orderOf(order: ShopOrder, isFba: boolean): object {
  const { address, shipped_at, tracking = [] } = order;
  const isPending = order.status === 'pending';
  const isBegun = order.status === 'paid' && order.lines.some((line) => line.shipped_quantity);
  const orderItems = order.lines.map((line, place) => ({
    orderItemId: line.id,
    quantityOrdered: line.quantity,
    product: {
      sellerSku: line.sku ?? undefined,
      title: line.title ?? undefined,
      price: isPending ? undefined : { unitPrice: usd(line.price) },
    },
    proceeds: {
      breakdowns: [
        ...(place === 0 && order.shipping_paid
          ? [{ type: 'SHIPPING', subtotal: usd(order.shipping_paid) }]
          : []),
        ...(line.total ? [discountOf(usd(discountOn(line) / 1000))] : []),
      ],
    },
    cancellation: order.cancel_requested
      ? { cancellationRequest: { requester: 'BUYER' } }
      : undefined,
    fulfillment: { quantityFulfilled: shipped_at ? line.quantity : (line.shipped_quantity ?? 0) },
  }));
  const deliveryAddress = address && {
    name: address.name ?? undefined,
    addressLine1: address.line1 ?? undefined,
    city: address.city ?? undefined,
    stateOrRegion: address.region ?? undefined,
    postalCode: address.postal_code ?? undefined,
    countryCode: address.country ?? undefined,
  };
  return {
    orderId: order.id,
    createdTime: order.created_at,
    lastUpdatedTime: order.updated_at,
    salesChannel: { channelName: 'AMAZON' },
    recipient: deliveryAddress && !isPending ? { deliveryAddress } : undefined,
    fulfillment: {
      fulfillmentStatus: isBegun ? 'PARTIALLY_SHIPPED' : (STATUSES[order.status] ?? 'SHIPPED'),
      fulfilledBy: isFba ? 'AMAZON' : 'MERCHANT',
      fulfillmentServiceLevel: order.shipping_method ?? undefined,
      shipByWindow: { latestDateTime: order.ship_by ?? undefined },
    },
    orderItems,
    packages: tracking.map(({ number, carrier }, place) => ({
      packageReferenceId: String(place + 1),
      trackingNumber: number,
      carrier: carrier ?? undefined,
      shipTime: shipped_at ?? undefined,
    })),
  };
}
