import { z } from 'zod';
import { sumMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import type { Instant } from '../../../domain/time.ts';
import { MAX_ORDER_LINES, type Address } from '../../../domain/wire/order.ts';
import { count, instant, money } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelOrder, ChannelOrderLine, OrderPage, Shipment } from '../connector.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { AmazonApi } from './api.ts';

const ORDERS = '/orders/2026-01-01/orders';
const CARRIER_CODES = ['USPS', 'UPS', 'FedEx', 'DHL', 'Canada Post', 'Royal Mail'];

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
const breakdown = z.object({ type: z.string(), subtotal: z.object({ amount: z.unknown() }) });

const item = z.object({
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

const packages = z
  .array(z.object({ trackingNumber: prose(100), carrier: prose(100), shipTime: optional(instant) }))
  .default([]);

const order = z.object({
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

function toLine(
  { orderItemId, quantityOrdered, product, cancellation, fulfillment }: Item,
  status: OrderStatus,
): ChannelOrderLine {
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
    price: product.price?.unitPrice?.amount ?? (0 as Mills),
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

function toOrder(each: Order, homeCurrency: string): ChannelOrder {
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

export function readOrders(records: unknown[], homeCurrency: string): Omit<OrderPage, 'next'> {
  return readEach(records, order, (each) => toOrder(each, homeCurrency), 'orderId');
}

/** A later page is refused unless its filters are exactly the first one's. */
export async function listOrders(
  api: AmazonApi,
  since: Instant,
  paginationToken: string | undefined,
): Promise<OrderPage> {
  const query = {
    lastUpdatedAfter: since,
    marketplaceIds: api.marketplace.id,
    includedData: 'BUYER,RECIPIENT,FULFILLMENT,PROCEEDS,CANCELLATION,PACKAGES',
    maxResultsPerPage: 100,
    paginationToken,
  };
  const page = z.object({
    orders: z.array(z.unknown()),
    lastUpdatedBefore: optional(instant),
    pagination: optional(z.object({ nextToken: optional(z.string()) })),
  });
  const { orders, lastUpdatedBefore, pagination } = await api.call(
    'searchOrders',
    { path: withQuery(ORDERS, query) },
    page,
  );
  return {
    ...readOrders(orders, api.marketplace.currency),
    asOf: lastUpdatedBefore,
    next: pagination?.nextToken,
  };
}

const progress = z.object({
  packages,
  orderItems: z.array(item.pick({ orderItemId: true, fulfillment: true })),
});

/**
 * Amazon wants each unit in one package, and Packhouse does not know which is where. So the first
 * new number stands for all the units that Amazon does not have as shipped.
 */
export async function confirmShipment(
  api: AmazonApi,
  { externalId, shippedAt, tracking, lines }: Shipment,
): Promise<void> {
  const id = encodeURIComponent(externalId);
  const { order: known } = await api.call(
    'getOrder',
    { path: `${ORDERS}/${id}?includedData=FULFILLMENT,PACKAGES` },
    z.object({ order: progress }),
  );
  const orderItems = lines.flatMap(({ externalId: orderItemId, quantity }) => {
    const shipped =
      known.orderItems.find((each) => each.orderItemId === orderItemId)?.fulfillment
        ?.quantityFulfilled ?? 0;
    return quantity > shipped ? { orderItemId, quantity: quantity - shipped } : [];
  });
  if (orderItems.length === 0) return;
  const first = tracking.find(
    ({ number }) => !known.packages.some(({ trackingNumber }) => trackingNumber === number),
  );
  if (!first)
    throw new ChannelError('refused', 'Amazon needs a tracking number. Add one, and it is sent.');

  const carrierCode = CARRIER_CODES.find(
    (code) => code.toLowerCase() === first.carrier?.toLowerCase(),
  );
  const packageDetail = {
    packageReferenceId: String(known.packages.length + 1),
    ...(carrierCode
      ? { carrierCode }
      : { carrierCode: 'Other', carrierName: first.carrier?.length ? first.carrier : 'Other' }),
    trackingNumber: first.number,
    shipDate: shippedAt,
    orderItems,
  };
  const payload = { marketplaceId: api.marketplace.id, packageDetail };
  await api.call(
    'confirmShipment',
    { method: 'POST', path: `/orders/v0/orders/${id}/shipmentConfirmation`, payload },
    z.unknown(),
  );
}
