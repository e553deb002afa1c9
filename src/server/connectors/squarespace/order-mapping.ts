import { z } from 'zod';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { storableText } from '../../../domain/text.ts';
import {
  hasStorableTotal,
  lineQuantity,
  MAX_ORDER_LINES,
  TOTAL_TOO_LARGE,
  type Address,
} from '../../../domain/wire/order.ts';
import { instant } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { fullName, identifier, optional, prose } from '../fields.ts';
import { amount, listOf } from './api.ts';
import { locatorOf, plainId } from './listings.ts';

/** What each makes of an order that has not left. All are asked for, since by default five are left out. */
export const PAYMENT_STATES = new Map<string, OrderStatus>([
  ['PAID', OrderStatus.Ready],
  ['AUTHORIZED', OrderStatus.Ready],
  ['NOT_CHARGED', OrderStatus.Ready],
  ['PENDING', OrderStatus.Waiting],
  ['PARTIALLY_PAID', OrderStatus.Waiting],
  ['FAILED', OrderStatus.Check],
  ['REFUNDED', OrderStatus.Check],
  ['REFUND_PENDING', OrderStatus.Check],
  ['REFUND_FAILED', OrderStatus.Check],
]);

const address = z.object({
  firstName: prose(100),
  lastName: prose(100),
  address1: prose(300),
  address2: prose(300),
  city: prose(200),
  state: prose(100),
  postalCode: prose(40),
  countryCode: prose(100),
  phone: prose(60),
});

const line = z
  .object({
    id: identifier,
    productId: optional(plainId),
    variantId: optional(plainId),
    sku: prose(200),
    productName: prose(300),
    quantity: lineQuantity,
    unitPricePaid: amount,
    lineItemType: prose(50),
    variantOptions: listOf(z.object({ value: prose(200) })),
    customizations: listOf(z.object({ label: prose(200), value: prose(1000) })),
  })
  .refine(
    ({ unitPricePaid, quantity }) => hasStorableTotal({ price: unitPricePaid.value, quantity }),
    TOTAL_TOO_LARGE,
  );
type Line = z.output<typeof line>;

export const order = z.object({
  id: plainId,
  orderNumber: prose(200),
  createdOn: instant,
  modifiedOn: instant,
  fulfilledOn: optional(instant),
  channel: prose(50),
  testmode: z.boolean(),
  fulfillmentStatus: z.string(),
  paymentState: prose(50),
  customerEmail: prose(254),
  shippingAddress: optional(address),
  shippingLines: listOf(z.object({ method: prose(200) })),
  shippingTotal: amount,
  refundedTotal: amount,
  grandTotal: amount,
  fulfillments: listOf(z.object({ carrierName: prose(100), trackingNumber: prose(100) })),
  lineItems: listOf(line).refine(
    (lines) => lines.length <= MAX_ORDER_LINES,
    'It has too many lines.',
  ),
});
type Order = z.output<typeof order>;

function isVirtual({ lineItemType = 'PHYSICAL' }: Line): boolean {
  return !lineItemType.startsWith('PHYSICAL');
}

function statusOf(each: Order): OrderStatus {
  if (each.fulfillmentStatus === 'CANCELED') return OrderStatus.Cancelled;
  const shipsNothing = each.lineItems.every(isVirtual);
  if (each.fulfillmentStatus === 'FULFILLED') {
    const refunded = each.refundedTotal.value;
    if (refunded > 0)
      return refunded < each.grandTotal.value
        ? OrderStatus.PartiallyReturned
        : OrderStatus.Returned;
    if (shipsNothing) return OrderStatus.Virtual;
    return each.channel === 'pos' ? OrderStatus.Fulfilled : OrderStatus.Shipped;
  }
  const byPayment =
    each.fulfillmentStatus === 'PENDING' ? PAYMENT_STATES.get(each.paymentState ?? '') : undefined;
  return byPayment === OrderStatus.Ready && shipsNothing
    ? OrderStatus.Virtual
    : (byPayment ?? OrderStatus.Check);
}

export function toOrder(each: Order): ChannelOrder {
  const shippingMethod = each.shippingLines[0]?.method;
  return {
    externalId: each.id,
    number: each.orderNumber,
    portal: 'squarespace',
    status: statusOf(each),
    cancelRequested: false,
    fulfilledBy: 'seller',
    currency: each.grandTotal.currency,
    placedAt: each.createdOn,
    updatedAt: each.modifiedOn,
    // An order that is opened again may keep its date.
    shippedAt: each.fulfillmentStatus === 'PENDING' ? undefined : each.fulfilledOn,
    // Nothing but the name of its method marks a pick-up.
    pickUp: each.channel === 'pos' || /\bpick[ -]?up\b/i.test(shippingMethod ?? ''),
    address: each.shippingAddress && toAddress(each.shippingAddress),
    email: each.customerEmail,
    shippingMethod,
    shippingPaid: each.shippingTotal.value,
    tracking: each.fulfillments.flatMap(({ trackingNumber: number, carrierName: carrier }) =>
      number === undefined ? [] : { number, carrier },
    ),
    lines: each.lineItems.map(toLine),
  };
}

function toAddress({
  firstName,
  lastName,
  address1,
  countryCode,
  ...sameNames
}: z.output<typeof address>): Address {
  return {
    ...sameNames,
    name: fullName(firstName, lastName),
    address: address1,
    country: countryCode,
  };
}

function toLine(each: Line): ChannelOrderLine {
  const { productId, variantId } = each;
  const title = [each.productName, ...each.variantOptions.map(({ value }) => value)]
    .filter(Boolean)
    .join(', ');
  const typed = each.customizations.flatMap(({ label = '', value }) =>
    value === undefined ? [] : `${label}: ${value}`,
  );
  return {
    externalId: each.id,
    locator: productId && variantId ? locatorOf(productId, variantId) : undefined,
    sku: each.sku,
    title: storableText(title, 500),
    personalisation: storableText(typed.join('\n'), 2000) || undefined,
    virtual: isVirtual(each),
    price: each.unitPricePaid.value,
    quantity: each.quantity,
    cancelled: 0,
    shippedInPart: 0,
  };
}
