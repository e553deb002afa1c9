import { formatMoney } from '../../domain/money.ts';
import { discountOn } from '../order-parts.ts';
import type { Shop, ShopListing, ShopOrder } from '../shop.ts';

export const gid = (kind: string, id: string | number): string => `gid://shopify/${kind}/${id}`;
export const idIn = (global: string): string => global.slice(global.lastIndexOf('/') + 1);

const bag = (amount: string | number): object => ({ shopMoney: { amount: String(amount) } });

const PAYMENTS: Partial<Record<string, string>> = {
  pending: 'PENDING',
  cancelled: 'REFUNDED',
  returned: 'REFUNDED',
  partially_returned: 'PARTIALLY_REFUNDED',
};

/** The cursor is a position among all records, so one that changes between pages shifts no other. */
export function connectionOf<Item>(
  all: Item[],
  { after, size }: { after?: string | null; size: number },
  show: (item: Item) => object | undefined,
): object {
  const nodes: object[] = [];
  let position = Number(after ?? 0);
  for (const item of all.slice(position)) {
    if (nodes.length === size) break;
    const shown = show(item);
    if (shown) nodes.push(shown);
    position += 1;
  }
  return { nodes, pageInfo: { hasNextPage: position < all.length, endCursor: String(position) } };
}

export function productIdOf({ variation, serial }: ShopListing): string {
  return gid('Product', variation ? Buffer.from(variation.of).toString('hex') : serial);
}

export function levelOf({ quantity }: ShopListing, isStocked: boolean): object {
  return { inventoryLevel: isStocked ? { quantities: [{ quantity }] } : null };
}

export function variantOf(listing: ShopListing, isTracked: boolean, isStocked: boolean): object {
  const { serial, sku, price, barcode = null, title, variation } = listing;
  const options = variation?.options ?? { Title: 'Default Title' };
  return {
    id: gid('ProductVariant', serial),
    sku,
    price,
    barcode,
    displayName: `${variation?.of ?? title} - ${Object.values(options).join(' / ')}`,
    requiresComponents: false,
    selectedOptions: Object.entries(options).map(([name, value]) => ({ name, value })),
    product: {
      id: productIdOf(listing),
      title: variation?.of ?? title,
      status: 'ACTIVE',
      hasOnlyDefaultVariant: !variation,
    },
    inventoryItem: {
      id: gid('InventoryItem', serial),
      tracked: isTracked,
      ...levelOf(listing, isStocked),
    },
  };
}

export function linesOf(
  order: ShopOrder,
  shop: Shop,
  page: { after?: string | null; size: number },
): object {
  return connectionOf(order.lines, page, (line) => {
    const { quantity, cancelled_quantity: removed = 0, shipped_quantity: sent = 0 } = line;
    const listing = shop.listings.get(line.listing_id ?? '');
    return {
      id: gid('LineItem', `${order.id}${line.id.padStart(4, '0')}`),
      sku: line.sku ?? null,
      name: line.title ?? '',
      quantity,
      currentQuantity: PAYMENTS[order.status] === 'REFUNDED' ? 0 : quantity - removed,
      unfulfilledQuantity: order.shipped_at ? 0 : quantity - removed - sent,
      nonFulfillableQuantity: removed,
      requiresShipping: !line.digital,
      variant: listing ? { id: gid('ProductVariant', listing.serial) } : null,
      customAttributes: line.personalisation
        ? [
            { key: 'Engraving', value: line.personalisation },
            { key: '_app', value: '1' },
          ]
        : [],
      originalUnitPriceSet: bag(line.price),
      discountAllocations: line.total
        ? [{ allocatedAmountSet: bag(formatMoney(discountOn(line))) }]
        : [],
    };
  });
}

export function orderOf(order: ShopOrder, shop: Shop, pageSize: number): object {
  const { address, shipped_at, tracking = [] } = order;
  const trackingInfo = tracking.map(({ number, carrier }) => ({
    company: carrier ?? null,
    number,
  }));
  return {
    id: gid('Order', order.id),
    name: order.number ?? order.id,
    test: false,
    sourceName: order.status === 'handed_over' ? 'pos' : 'web',
    createdAt: order.created_at,
    updatedAt: order.updated_at,
    cancelledAt: order.status === 'cancelled' ? order.updated_at : null,
    email: order.email ?? null,
    currencyCode: order.currency,
    requiresShipping: order.lines.some(({ digital }) => !digital),
    displayFinancialStatus: PAYMENTS[order.status] ?? 'PAID',
    displayFulfillmentStatus: shipped_at
      ? 'FULFILLED'
      : order.status === 'on_hold'
        ? 'ON_HOLD'
        : 'UNFULFILLED',
    customAttributes: order.gift_message
      ? [{ key: 'Gift message', value: order.gift_message }]
      : [],
    shippingAddress: address
      ? {
          name: address.name ?? null,
          company: address.company ?? null,
          address1: address.line1 ?? null,
          address2: address.line2 ?? null,
          city: address.city ?? null,
          provinceCode: address.region ?? null,
          zip: address.postal_code ?? null,
          countryCodeV2: address.country ?? null,
          phone: address.phone ?? null,
        }
      : null,
    shippingLine: order.shipping_method ? { title: order.shipping_method } : null,
    totalShippingPriceSet: bag(order.shipping_paid ?? '0.0'),
    fulfillments: shipped_at ? [{ status: 'SUCCESS', createdAt: shipped_at, trackingInfo }] : [],
    fulfillmentOrders: {
      nodes: [
        {
          fulfillBy: order.ship_by ?? null,
          deliveryMethod: { methodType: order.pick_up ? 'PICK_UP' : 'SHIPPING' },
        },
      ],
    },
    lineItems: linesOf(order, shop, { size: Math.min(8, pageSize) }),
  };
}
