import { z } from 'zod';
import { multiplyMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { lineQuantity, MAX_ORDER_LINES, type Address } from '../../../domain/wire/order.ts';
import { instant, money } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';
import { locatorOf } from './listings.ts';

const amount = z.object({ value: money(3), currency: currencyCode });

const line = z.object({
  lineItemId: identifier,
  legacyItemId: optional(identifier),
  legacyVariationId: optional(identifier),
  sku: prose(200),
  title: prose(500),
  quantity: lineQuantity,
  lineItemCost: amount,
  discountedLineItemCost: optional(amount),
  lineItemFulfillmentStatus: prose(50),
  lineItemFulfillmentInstructions: optional(z.object({ shipByDate: optional(instant) })),
  variationAspects: z.array(z.object({ value: z.string() })).default([]),
  giftDetails: optional(z.object({ message: prose(2000) })),
});

const shippingStep = z.object({
  shippingServiceCode: prose(200),
  shipToReferenceId: prose(100),
  shipTo: optional(
    z.object({
      fullName: prose(200),
      companyName: prose(200),
      email: prose(254),
      primaryPhone: optional(z.object({ phoneNumber: prose(60) })),
      contactAddress: optional(
        z.object({
          addressLine1: prose(300),
          addressLine2: prose(190),
          city: prose(200),
          stateOrProvince: prose(100),
          postalCode: prose(40),
          countryCode: prose(100),
        }),
      ),
    }),
  ),
});

export const order = z.object({
  orderId: identifier,
  creationDate: instant,
  lastModifiedDate: instant,
  orderPaymentStatus: z.string(),
  orderFulfillmentStatus: z.string(),
  cancelStatus: optional(z.object({ cancelState: prose(50) })),
  buyer: optional(z.object({ username: prose(200) })),
  pricingSummary: z.object({ total: amount, deliveryCost: optional(amount) }),
  fulfillmentStartInstructions: z
    .array(
      z.object({ fulfillmentInstructionsType: prose(50), shippingStep: optional(shippingStep) }),
    )
    .default([]),
  lineItems: z.array(line).min(1).max(MAX_ORDER_LINES),
});
type Order = z.output<typeof order>;

const instructionOf = (each: Order): string | undefined =>
  each.fulfillmentStartInstructions[0]?.fulfillmentInstructionsType;

function statusOf(each: Order): OrderStatus {
  const { orderPaymentStatus: payment, orderFulfillmentStatus: fulfilment } = each;
  const isShipped = fulfilment === 'FULFILLED';
  if (each.cancelStatus?.cancelState === 'CANCELED') return OrderStatus.Cancelled;
  if (payment === 'FULLY_REFUNDED') return isShipped ? OrderStatus.Returned : OrderStatus.Cancelled;
  if (payment === 'PARTIALLY_REFUNDED' && isShipped) return OrderStatus.PartiallyReturned;
  if (payment === 'FAILED') return OrderStatus.Check;
  if (payment === 'PENDING' && !isShipped) return OrderStatus.Waiting;
  if (instructionOf(each) === 'FULFILLED_BY_EBAY') return OrderStatus.Fulfilled;
  if (isShipped) return OrderStatus.Shipped;
  return ['NOT_STARTED', 'IN_PROGRESS'].includes(fulfilment)
    ? OrderStatus.Ready
    : OrderStatus.Unknown;
}

function toLine(each: z.output<typeof line>, status: OrderStatus): ChannelOrderLine {
  const { legacyItemId, sku, quantity } = each;
  // `lineItemCost` is for all the units.
  const price = Math.round(each.lineItemCost.value / quantity) as Mills;
  const total = (each.discountedLineItemCost ?? each.lineItemCost).value;
  const chosen = each.legacyVariationId
    ? { sku, values: each.variationAspects.map(({ value }) => value) }
    : undefined;
  return {
    externalId: each.lineItemId,
    locator: legacyItemId && locatorOf(legacyItemId, chosen),
    sku,
    title: each.title ?? '',
    virtual: false,
    price,
    total: total === multiplyMoney(price, quantity) ? undefined : total,
    quantity,
    cancelled: 0,
    shippedInPart: isOpen(status) && each.lineItemFulfillmentStatus === 'FULFILLED' ? quantity : 0,
  };
}

/** eBay's forwarding centre finds the buyer by the reference, so that has to be on the label. */
function addressOf({
  shipTo,
  shipToReferenceId,
}: z.output<typeof shippingStep>): Address | undefined {
  const place = shipTo?.contactAddress;
  if (!shipTo || !place?.addressLine1) return undefined;
  return {
    name: shipTo.fullName,
    company: shipTo.companyName,
    address: place.addressLine1,
    address2:
      [place.addressLine2, shipToReferenceId && `Ref. ${shipToReferenceId}`]
        .filter(Boolean)
        .join(', ') || undefined,
    city: place.city,
    state: place.stateOrProvince,
    postalCode: place.postalCode,
    country: place.countryCode,
    phone: shipTo.primaryPhone?.phoneNumber,
  };
}

export function toOrder(each: Order): ChannelOrder {
  const status = statusOf(each);
  const step = each.fulfillmentStartInstructions[0]?.shippingStep;
  return {
    externalId: each.orderId,
    portal: 'ebay',
    status,
    cancelRequested: each.cancelStatus?.cancelState === 'IN_PROGRESS',
    fulfilledBy: instructionOf(each) === 'FULFILLED_BY_EBAY' ? 'marketplace' : 'seller',
    currency: each.pricingSummary.total.currency,
    placedAt: each.creationDate,
    updatedAt: each.lastModifiedDate,
    shippedAt: each.orderFulfillmentStatus === 'FULFILLED' ? each.lastModifiedDate : undefined,
    shipBy: each.lineItems.map((one) => one.lineItemFulfillmentInstructions?.shipByDate).sort()[0],
    pickUp: instructionOf(each) === 'PREPARE_FOR_PICKUP',
    address: step && addressOf(step),
    email: step?.shipTo?.email,
    giftMessage: each.lineItems.map(({ giftDetails }) => giftDetails?.message).find(Boolean),
    shippingMethod: step?.shippingServiceCode,
    shippingPaid: each.pricingSummary.deliveryCost?.value,
    tracking: [],
    lines: each.lineItems.map((one) => toLine(one, status)),
  };
}
