import { sumOf } from '../../domain/collections.ts';
import { parseMoney } from '../../domain/money.ts';
import { escapeHtml } from '../../domain/text.ts';
import { discountOn } from '../order-parts.ts';
import type { Shop, ShopOrder } from '../shop.ts';
import { etsyMoney, type EtsyListings } from './listings.ts';

const STATUSES: Partial<Record<string, string>> = {
  pending: 'payment processing',
  shipped: 'completed',
  cancelled: 'canceled',
  returned: 'fully refunded',
  partially_returned: 'partially refunded',
};

const epochOf = (instant: string): number => Math.floor(Date.parse(instant) / 1000);

export function receiptOf(
  order: ShopOrder,
  shop: Shop,
  listings: EtsyListings,
  hasProductData = true,
): object {
  const { address, tracking = [] } = order;
  const transactions = order.lines.map((line, index) => {
    const listing = shop.listings.get(line.listing_id ?? '');
    const properties = listing ? listings.propertiesOf(listing) : [];
    const variations = properties.map(({ property_id, property_name, values }) => ({
      property_id,
      formatted_name: property_name,
      formatted_value: `${values.join()} (as pictured)`,
    }));
    if (line.personalisation)
      variations.push({
        property_id: 54,
        formatted_name: 'Personalization',
        formatted_value: escapeHtml(line.personalisation),
      });
    return {
      transaction_id: Number(order.id) * 1000 + index,
      listing_id: listing ? listings.idOf(listing) : null,
      title: escapeHtml(listing?.variation?.of ?? line.title ?? ''),
      sku: line.sku ?? null,
      quantity: line.quantity,
      price: etsyMoney(line.price),
      is_digital: line.digital ?? false,
      shipping_method: order.shipping_method ?? null,
      shipped_timestamp: order.shipped_at ? epochOf(order.shipped_at) : null,
      expected_ship_date: order.ship_by ? epochOf(order.ship_by) : null,
      variations,
      product_data: hasProductData ? properties : [],
    };
  });
  const totalMills = order.lines.reduce(
    (sum, { price, quantity }) => sum + (parseMoney(price) ?? 0) * quantity,
    0,
  );

  return {
    receipt_id: Number(order.id),
    status: STATUSES[order.status] ?? 'paid',
    is_paid: order.status !== 'pending',
    is_shipped: Boolean(order.shipped_at),
    created_timestamp: epochOf(order.created_at),
    updated_timestamp: epochOf(order.updated_at),
    name: escapeHtml(address?.name ?? ''),
    first_line: address?.line1 ?? null,
    second_line: address?.line2 ?? null,
    city: address?.city ?? null,
    state: address?.region ?? null,
    zip: address?.postal_code ?? null,
    country_iso: address?.country ?? null,
    buyer_email: null,
    gift_message: escapeHtml(order.gift_message ?? ''),
    grandtotal: etsyMoney(totalMills / 1000),
    discount_amt: etsyMoney(sumOf(order.lines, discountOn) / 1000),
    total_shipping_cost: etsyMoney(order.shipping_paid ?? 0),
    shipments: tracking.map(({ number, carrier }) => ({
      tracking_code: number,
      carrier_name: carrier ?? 'other',
    })),
    transactions,
  };
}
