import { sumOf } from '../../domain/collections.ts';
import { formatMoney, parseMoney, type Mills } from '../../domain/money.ts';
import { DAY_MS } from '../../domain/time.ts';
import type { Shop, ShopOrder } from '../shop.ts';
import type { EbayItems } from './items.ts';

const PAYMENTS: Partial<Record<string, string>> = {
  pending: 'PENDING',
  cancelled: 'FULLY_REFUNDED',
  returned: 'FULLY_REFUNDED',
  partially_returned: 'PARTIALLY_REFUNDED',
};

const amount = (mills: number): object => ({ value: formatMoney(mills as Mills), currency: 'USD' });
const costOf = ({ price, quantity }: ShopOrder['lines'][number]): number =>
  (parseMoney(price) ?? 0) * quantity;

/** A line's id is its own across all orders. One that a merged order took over is given whole. */
export const lineIdOf = (order: ShopOrder, { id }: { id: string }): string =>
  id.length > 4 ? id : `${order.id}${id.padStart(4, '0')}`;

/** eBay drops a buyer's e-mail after 14 days, and their name and street after 90. */
function shipToOf({ address, email, created_at }: ShopOrder, now: Date): object | undefined {
  const ageDays = (now.getTime() - Date.parse(created_at)) / DAY_MS;
  const ifWithin = (days: number, value: string | null | undefined): string | undefined =>
    ageDays < days ? (value ?? undefined) : undefined;
  if (!address) return undefined;
  return {
    fullName: ifWithin(90, address.name),
    email: ifWithin(14, email),
    contactAddress: {
      addressLine1: ifWithin(90, address.line1),
      city: address.city ?? undefined,
      stateOrProvince: address.region ?? undefined,
      postalCode: address.postal_code ?? undefined,
      countryCode: address.country ?? undefined,
    },
  };
}

/** eBay ships a line whole or not at all. */
const shippedLines = ({ lines, shipped_at }: ShopOrder): ShopOrder['lines'] =>
  lines.filter((line) => shipped_at ?? line.shipped_quantity);

export function fulfillmentsOf(order: ShopOrder): object[] {
  const lineItems = shippedLines(order).map((line) => ({ lineItemId: lineIdOf(order, line) }));
  const parcels = (order.tracking ?? []).map(({ number }) => ({
    shipmentTrackingNumber: number,
    lineItems,
  }));
  return lineItems.length > 0 && parcels.length === 0 ? [{ lineItems }] : parcels;
}

export function orderOf(order: ShopOrder, shop: Shop, items: EbayItems, now: Date): object {
  const gone = shippedLines(order);
  const unfinished = gone.length > 0 ? 'IN_PROGRESS' : 'NOT_STARTED';
  const lineItems = order.lines.map((line) => {
    const listing = shop.listings.get(line.listing_id ?? '');
    return {
      lineItemId: lineIdOf(order, line),
      legacyItemId: listing && items.idOf(listing),
      legacyVariationId: listing?.variation && String(listing.serial),
      sku: line.sku ?? undefined,
      title: line.title ?? undefined,
      quantity: line.quantity,
      lineItemCost: amount(costOf(line)),
      lineItemFulfillmentStatus: gone.includes(line) ? 'FULFILLED' : 'NOT_STARTED',
      lineItemFulfillmentInstructions: { shipByDate: order.ship_by ?? undefined },
      variationAspects: Object.entries(listing?.variation?.options ?? {}).map(([name, value]) => ({
        name,
        value,
      })),
    };
  });
  const shippingStep = {
    shippingServiceCode: order.shipping_method ?? undefined,
    shipTo: shipToOf(order, now),
  };
  return {
    orderId: order.id,
    creationDate: order.created_at,
    lastModifiedDate: order.updated_at,
    orderPaymentStatus: PAYMENTS[order.status] ?? 'PAID',
    orderFulfillmentStatus: order.shipped_at ? 'FULFILLED' : unfinished,
    cancelStatus: {
      cancelState:
        order.status === 'cancelled'
          ? 'CANCELED'
          : order.cancel_requested
            ? 'IN_PROGRESS'
            : 'NONE_REQUESTED',
    },
    buyer: { username: order.address?.name?.toLowerCase().replaceAll(' ', '_') },
    pricingSummary: {
      total: amount(sumOf(order.lines, costOf)),
      deliveryCost: amount(parseMoney(order.shipping_paid ?? 0) ?? 0),
    },
    fulfillmentStartInstructions: [{ fulfillmentInstructionsType: 'SHIP_TO', shippingStep }],
    lineItems,
  };
}
