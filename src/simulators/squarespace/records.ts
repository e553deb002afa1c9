import { groupBy, sumOf } from '../../domain/collections.ts';
import { sha256 } from '../../server/secrets.ts';
import { amountsOf, lineIdOf, namesOf } from '../order-parts.ts';
import type { Shop, ShopListing, ShopOrder } from '../shop.ts';

const LISTED_ON = '2026-01-01T00:00:00Z';
const NO_MEASUREMENTS = {
  weight: { unit: 'POUND', value: 0 },
  dimensions: { unit: 'INCH', length: 0, width: 0, height: 0 },
};

/** A status of the shop's in capitals is a payment state of Squarespace's own. */
const PAYMENT_STATES: Partial<Record<string, string>> = {
  paid: 'PAID',
  shipped: 'PAID',
  pending: 'PENDING',
  cancelled: 'REFUNDED',
  returned: 'REFUNDED',
  partially_returned: 'REFUNDED',
};
const REFUNDED_SHARES: Partial<Record<string, number>> = {
  cancelled: 1,
  returned: 1,
  partially_returned: 0.5,
};

const dollars = (value: string | number): object => ({
  currency: 'USD',
  value: Number(value).toFixed(2),
});

export function productIdOf({ id, variation }: ShopListing): string {
  return sha256(variation ? `title ${variation.of}` : id).slice(0, 24);
}

export function variantIdOf({ serial }: ShopListing): string {
  return `00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`;
}

export function paymentStateOf({ status }: ShopOrder): string {
  return PAYMENT_STATES[status] ?? status;
}

export function variantOf(listing: ShopListing, unlimited: boolean): object {
  return {
    id: variantIdOf(listing),
    sku: listing.sku ?? `SQ${listing.serial}`,
    attributes: listing.variation?.options ?? {},
    pricing: { basePrice: dollars(listing.price), salePrice: dollars(0), onSale: false },
    stock: { quantity: unlimited ? 0 : listing.quantity, unlimited },
    shippingMeasurements: NO_MEASUREMENTS,
    image: null,
  };
}

export function productsOf(shop: Shop, unlimited: ReadonlySet<ShopListing>): object[] {
  return Array.from(groupBy(shop.listings.values(), productIdOf), ([id, variants]) => ({
    id,
    type: 'PHYSICAL',
    storePageId: 'shop',
    name: variants[0]?.variation?.of ?? variants[0]?.title,
    description: '',
    url: `https://squarespace.example/shop/p/${id}`,
    urlSlug: `p/${id}`,
    tags: [],
    isVisible: variants.some(({ isHidden }) => !isHidden),
    variantAttributes: Object.keys(variants[0]?.variation?.options ?? {}),
    variants: variants.map((listing) => variantOf(listing, unlimited.has(listing))),
    images: [],
    seoOptions: {},
    createdOn: LISTED_ON,
    modifiedOn: LISTED_ON,
    pricing: null,
    digitalGood: null,
  }));
}

export function inventoryItemOf(listing: ShopListing, isUnlimited: boolean): object {
  const { sku, title, quantity } = listing;
  return {
    variantId: variantIdOf(listing),
    sku: sku ?? '',
    descriptor: title,
    quantity: isUnlimited ? 0 : quantity,
    isUnlimited,
  };
}

export function orderOf(order: ShopOrder, shop: Shop, testmode: boolean): object {
  const { address, shipped_at, tracking = [] } = order;
  const [firstName, lastName] = namesOf(order);
  const shipping = Number(order.shipping_paid ?? 0);
  const total = sumOf(order.lines, (line) => amountsOf(line).total) / 1000 + shipping;
  const progress = shipped_at ? 'FULFILLED' : 'PENDING';
  return {
    id: order.id,
    orderNumber: order.id,
    createdOn: order.created_at,
    modifiedOn: order.updated_at,
    fulfilledOn: shipped_at ?? null,
    channel: 'web',
    testmode,
    customerEmail: order.email ?? 'buyer@example.com',
    fulfillmentStatus: order.status === 'cancelled' ? 'CANCELED' : progress,
    paymentState: paymentStateOf(order),
    shippingAddress: address
      ? {
          firstName,
          lastName,
          address1: address.line1,
          address2: address.line2 ?? null,
          city: address.city,
          state: address.region,
          postalCode: address.postal_code,
          countryCode: address.country,
        }
      : null,
    shippingLines: [{ method: order.shipping_method, amount: dollars(shipping) }],
    shippingTotal: dollars(shipping),
    refundedTotal: dollars(total * (REFUNDED_SHARES[order.status] ?? 0)),
    grandTotal: dollars(total),
    fulfillments: tracking.map(({ number, carrier }) => ({
      trackingNumber: number,
      carrierName: carrier,
    })),
    lineItems: order.lines.map((line, index) => lineOf(line, lineIdOf(order, index), shop)),
  };
}

function lineOf(line: ShopOrder['lines'][number], id: number, shop: Shop): object {
  const listing = line.digital ? undefined : shop.listings.get(line.listing_id ?? '');
  const options = Object.entries(listing?.variation?.options ?? {});
  return {
    id: String(id),
    productId: listing && productIdOf(listing),
    variantId: listing ? variantIdOf(listing) : null,
    sku: line.digital ? null : (line.sku ?? null),
    productName: listing?.variation?.of ?? line.title,
    quantity: line.quantity,
    unitPricePaid: dollars(line.price),
    lineItemType: line.digital ? 'DIGITAL' : 'PHYSICAL_PRODUCT',
    variantOptions: options.map(([optionName, value]) => ({ optionName, value })),
    customizations: line.personalisation
      ? [{ label: 'Engraving', value: line.personalisation }]
      : null,
  };
}
