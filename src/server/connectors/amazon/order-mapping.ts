import { z } from 'zod';
import { NO_MONEY, sumMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { MAX_ORDER_LINES, type Address } from '../../../domain/wire/order.ts';
import { count, instant, money } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { totalAfter } from '../discounts.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';

const STATUSES: Partial<Record<string, OrderStatus>> = {
  PENDING: OrderStatus.Waiting,
  PENDING_AVAILABILITY: OrderStatus.Waiting,
  UNSHIPPED: OrderStatus.Ready,
  PARTIALLY_SHIPPED: OrderStatus.Ready,
  SHIPPED: OrderStatus.Shipped,
  CANCELLED: OrderStatus.Cancelled,
  UNFULFILLABLE: OrderStatus.Check,
};

const amount = z.object({ amount: money(3), currencyCode });
const anyAmount = z.object({ amount: z.unknown() });
const breakdown = z.object({
  type: z.string(),
  subtotal: anyAmount,
  detailedBreakdowns: z
    .array(z.object({ subtype: prose(50), value: optional(anyAmount) }))
    .default([]),
});

export const item = z.object({
  orderItemId: identifier,
  quantityOrdered: count,
  product: z.object({
    sellerSku: prose(200),
    title: prose(500),
    price: optional(z.object({ unitPrice: optional(amount) })),
    customization: optional(z.object({ customizedUrl: prose(1900) })),
  }),
  proceeds: optional(z.object({ breakdowns: z.array(breakdown).default([]) })),
  cancellation: optional(
    z.object({
      cancellationRequest: z.unknown().optional(),
      cancellationExecution: z.unknown().optional(),
    }),
  ),
  fulfillment: optional(
    z.object({
      quantityFulfilled: count.default(0),
      packing: optional(z.object({ giftOption: optional(z.object({ giftMessage: prose(2000) })) })),
    }),
  ),
});
type Item = z.output<typeof item>;

const deliveryAddress = z.object({
  name: prose(200),
  companyName: prose(200),
  addressLine1: prose(300),
  addressLine2: prose(140),
  addressLine3: prose(140),
  city: prose(200),
  stateOrRegion: prose(100),
  postalCode: prose(40),
  countryCode: prose(100),
  phone: prose(60),
});

export const packages = z
  .array(z.object({ trackingNumber: prose(100), carrier: prose(100), shipTime: optional(instant) }))
  .default([]);

export const order = z.object({
  orderId: identifier,
  createdTime: instant,
  lastUpdatedTime: instant,
  buyer: optional(z.object({ buyerEmail: prose(254) })),
  recipient: optional(z.object({ deliveryAddress: optional(deliveryAddress) })),
  fulfillment: optional(
    z.object({
      fulfillmentStatus: z.string(),
      fulfilledBy: prose(50),
      fulfillmentServiceLevel: prose(200),
      shipByWindow: optional(z.object({ latestDateTime: optional(instant) })),
    }),
  ),
  orderItems: z.array(item).min(1).max(MAX_ORDER_LINES),
  packages,
});
type Order = z.output<typeof order>;

function statusOf({ fulfillment }: Order): OrderStatus {
  const status = STATUSES[fulfillment?.fulfillmentStatus ?? ''] ?? OrderStatus.Unknown;
  if (fulfillment?.fulfilledBy !== 'AMAZON' || status === OrderStatus.Cancelled) return status;
  return status === OrderStatus.Shipped ? OrderStatus.Fulfilled : OrderStatus.Waiting;
}

/** Those on the item, and not on its shipping. The description does not say which sign they have. */
function discountsOn({ proceeds }: Item): Mills[] {
  return (proceeds?.breakdowns ?? [])
    .flatMap(({ type, detailedBreakdowns }) => (type === 'DISCOUNT' ? detailedBreakdowns : []))
    .filter(({ subtype }) => subtype === 'ITEM')
    .flatMap(({ value }) => money(3).safeParse(String(value?.amount).replace(/^-/, '')).data ?? []);
}

function toLine(each: Item, status: OrderStatus): ChannelOrderLine {
  const { orderItemId, quantityOrdered, product, cancellation, fulfillment } = each;
  const price = product.price?.unitPrice?.amount ?? NO_MONEY;
  // A cancelled item may be shown with a quantity of 0. A pending one has no price yet.
  const quantity = Math.max(1, quantityOrdered);
  const shipped = Math.min(quantity, fulfillment?.quantityFulfilled ?? 0);
  const isCancelled = quantityOrdered === 0 || Boolean(cancellation?.cancellationExecution);
  return {
    externalId: orderItemId,
    locator: product.sellerSku,
    sku: product.sellerSku,
    title: product.title ?? '',
    personalisation:
      product.customization?.customizedUrl && `Customised: ${product.customization.customizedUrl}`,
    virtual: false,
    price,
    total: totalAfter(discountsOn(each), { price, quantity }),
    quantity,
    cancelled: isCancelled && status !== OrderStatus.Cancelled ? quantity - shipped : 0,
    shippedInPart: isOpen(status) ? shipped : 0,
  };
}

function addressOf(place: z.output<typeof deliveryAddress> | undefined): Address | undefined {
  if (!place?.addressLine1) return undefined;
  const {
    name,
    companyName,
    addressLine1,
    addressLine2,
    addressLine3,
    city,
    stateOrRegion,
    postalCode,
    countryCode,
    phone,
  } = place;
  const address2 = [addressLine2, addressLine3].filter(Boolean).join(', ') || undefined;
  return {
    name,
    company: companyName,
    address: addressLine1,
    address2,
    city,
    state: stateOrRegion,
    postalCode,
    country: countryCode,
    phone,
  };
}

export function toOrder(each: Order, homeCurrency: string): ChannelOrder {
  const { orderItems, fulfillment } = each;
  const status = statusOf(each);
  const shipping = orderItems
    .flatMap(({ proceeds }) => proceeds?.breakdowns ?? [])
    .flatMap(({ type, subtotal }) =>
      type === 'SHIPPING' ? (money(3).safeParse(subtotal.amount).data ?? []) : [],
    );
  return {
    externalId: each.orderId,
    portal: 'amazon',
    status,
    cancelRequested: orderItems.some(
      ({ cancellation }) =>
        cancellation?.cancellationRequest && !cancellation.cancellationExecution,
    ),
    fulfilledBy: fulfillment?.fulfilledBy === 'AMAZON' ? 'marketplace' : 'seller',
    currency:
      orderItems.map(({ product }) => product.price?.unitPrice?.currencyCode).find(Boolean) ??
      homeCurrency,
    placedAt: each.createdTime,
    updatedAt: each.lastUpdatedTime,
    shippedAt:
      fulfillment?.fulfillmentStatus === 'SHIPPED'
        ? (each.packages.at(-1)?.shipTime ?? each.lastUpdatedTime)
        : undefined,
    shipBy: fulfillment?.shipByWindow?.latestDateTime,
    pickUp: false,
    address: addressOf(each.recipient?.deliveryAddress),
    email: each.buyer?.buyerEmail,
    giftMessage: orderItems
      .map((one) => one.fulfillment?.packing?.giftOption?.giftMessage)
      .find(Boolean),
    shippingMethod: fulfillment?.fulfillmentServiceLevel,
    shippingPaid: shipping.length > 0 ? sumMoney(shipping) : undefined,
    tracking: each.packages.flatMap(({ trackingNumber, carrier }) =>
      trackingNumber ? { number: trackingNumber, carrier } : [],
    ),
    lines: orderItems.map((one) => toLine(one, status)),
  };
}
