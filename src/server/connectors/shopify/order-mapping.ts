import { z } from 'zod';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { lineQuantity, MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import { count, instant, money } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { totalAfter } from '../discounts.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';

const shopMoney = z
  .object({ shopMoney: z.object({ amount: money(3) }) })
  .transform((bag) => bag.shopMoney.amount);
const attributes = z.array(z.object({ key: prose(200), value: prose(1000) }));

const line = z.object({
  id: identifier,
  sku: prose(200),
  name: prose(500),
  quantity: lineQuantity,
  currentQuantity: count,
  unfulfilledQuantity: count,
  nonFulfillableQuantity: count,
  requiresShipping: z.boolean(),
  variant: optional(z.object({ id: identifier })),
  customAttributes: attributes,
  originalUnitPriceSet: shopMoney,
  /** Unlike `discountedTotalSet`, these take in codes and discounts on the whole order. */
  discountAllocations: z.array(z.object({ allocatedAmountSet: shopMoney })),
});

export const order = z.object({
  id: identifier,
  name: prose(200),
  test: z.boolean(),
  sourceName: prose(100),
  createdAt: instant,
  updatedAt: instant,
  cancelledAt: optional(instant),
  email: prose(254),
  currencyCode,
  requiresShipping: z.boolean(),
  displayFinancialStatus: prose(50),
  displayFulfillmentStatus: z.string(),
  customAttributes: attributes,
  shippingAddress: optional(
    z.object({
      name: prose(200),
      company: prose(200),
      address1: prose(300),
      address2: prose(300),
      city: prose(200),
      provinceCode: prose(100),
      zip: prose(40),
      countryCodeV2: prose(100),
      phone: prose(60),
    }),
  ),
  shippingLine: optional(z.object({ title: prose(200) })),
  totalShippingPriceSet: shopMoney,
  fulfillments: z.array(
    z.object({
      status: z.string(),
      createdAt: instant,
      trackingInfo: z.array(z.object({ company: prose(100), number: prose(100) })),
    }),
  ),
  fulfillmentOrders: z.object({
    nodes: z.array(
      z.object({
        fulfillBy: optional(instant),
        deliveryMethod: optional(z.object({ methodType: z.string() })),
      }),
    ),
  }),
  lineItems: z.object({ nodes: z.array(line).min(1).max(MAX_ORDER_LINES) }),
});
type Order = z.output<typeof order>;

function statusOf(each: Order): OrderStatus {
  const { displayFinancialStatus: payment = '', displayFulfillmentStatus: fulfilment } = each;
  if (each.cancelledAt) return OrderStatus.Cancelled;
  if (fulfilment === 'FULFILLED') {
    if (payment === 'REFUNDED') return OrderStatus.Returned;
    if (payment === 'PARTIALLY_REFUNDED') return OrderStatus.PartiallyReturned;
    return each.sourceName === 'pos' ? OrderStatus.Fulfilled : OrderStatus.Shipped;
  }
  if (!each.requiresShipping || fulfilment === 'FULFILLMENT_NOT_REQUIRED')
    return OrderStatus.Virtual;
  if (
    ['ON_HOLD', 'SCHEDULED'].includes(fulfilment) ||
    ['PENDING', 'PARTIALLY_PAID'].includes(payment)
  )
    return OrderStatus.Waiting;
  // Nobody has paid for a test order, whatever it says.
  return ['PAID', 'AUTHORIZED', 'PARTIALLY_REFUNDED'].includes(payment) && !each.test
    ? OrderStatus.Ready
    : OrderStatus.Check;
}

function toLine(each: z.output<typeof line>, status: OrderStatus): ChannelOrderLine {
  const { quantity, originalUnitPriceSet: price } = each;
  const discounts = each.discountAllocations.map(({ allocatedAmountSet }) => allocatedAmountSet);
  // A unit that was refunded after it had shipped is a return, and not a cancellation.
  const cancelled = Math.max(
    0,
    Math.min(quantity - each.currentQuantity, each.nonFulfillableQuantity),
  );
  // Apps keep their own data under keys that begin with an underscore.
  const typed = each.customAttributes.filter(
    ({ key = '_', value }) => value && !key.startsWith('_'),
  );
  return {
    externalId: each.id,
    locator: each.variant?.id,
    sku: each.sku,
    title: each.name ?? '',
    personalisation:
      typed.map(({ key = '', value = '' }) => `${key}: ${value}`).join('\n') || undefined,
    virtual: !each.requiresShipping,
    price,
    total: totalAfter(discounts, { price, quantity }),
    quantity,
    cancelled: status === OrderStatus.Cancelled ? 0 : cancelled,
    shippedInPart: isOpen(status)
      ? Math.max(0, quantity - cancelled - each.unfulfilledQuantity)
      : 0,
  };
}

export function toOrder(each: Order): ChannelOrder {
  const status = statusOf(each);
  const { address1, provinceCode, zip, countryCodeV2, ...sameNames } = each.shippingAddress ?? {};
  const sent = each.fulfillments.filter((fulfilment) => fulfilment.status === 'SUCCESS');
  const [plan] = each.fulfillmentOrders.nodes;
  return {
    externalId: each.id,
    number: each.name,
    portal: 'shopify',
    status,
    cancelRequested: false,
    fulfilledBy: 'seller',
    currency: each.currencyCode,
    placedAt: each.createdAt,
    updatedAt: each.updatedAt,
    shippedAt:
      each.displayFulfillmentStatus === 'FULFILLED'
        ? (sent.at(-1)?.createdAt ?? each.updatedAt)
        : undefined,
    shipBy: plan?.fulfillBy,
    pickUp: ['PICK_UP', 'RETAIL'].includes(plan?.deliveryMethod?.methodType ?? ''),
    address: address1
      ? {
          ...sameNames,
          address: address1,
          state: provinceCode,
          postalCode: zip,
          country: countryCodeV2,
        }
      : undefined,
    email: each.email,
    giftMessage: each.customAttributes.find(({ key = '' }) =>
      /^gift[ _-]?(message|note)$/i.test(key),
    )?.value,
    shippingMethod: each.shippingLine?.title,
    shippingPaid: each.totalShippingPriceSet,
    tracking: sent.flatMap(({ trackingInfo }) =>
      trackingInfo.flatMap(({ number, company }) => (number ? { number, carrier: company } : [])),
    ),
    lines: each.lineItems.nodes.map((one) => toLine(one, status)),
  };
}
