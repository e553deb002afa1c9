import { decodeHTML } from 'entities';
import { z } from 'zod';
import { OrderStatus } from '../../../domain/orders/status.ts';
import { SECOND_MS, type Instant } from '../../../domain/time.ts';
import { lineQuantity, MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import { ChannelError } from '../channel-error.ts';
import type { ChannelOrder, ChannelOrderLine, OrderPage, Shipment } from '../connector.ts';
import { optional, prose } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import type { EtsyApi } from './api.ts';
import { locatorOf, money, page, PAGE_SIZE, propertyValue } from './records.ts';

/** Etsy's property for what the buyer typed. */
const PERSONALISATION = 54;

const epoch = z
  .int()
  .min(0)
  .max(1e11)
  .transform((seconds) => new Date(seconds * SECOND_MS).toISOString());
const shown = (maxLength: number): ReturnType<typeof prose> => prose(maxLength, decodeHTML);

const chosen = z.object({
  property_id: z.int(),
  question_id: z.int().nullish(),
  formatted_name: shown(200),
  formatted_value: shown(1500),
});
const isTyped = ({ property_id, question_id }: z.output<typeof chosen>): boolean =>
  property_id === PERSONALISATION || Boolean(question_id);

const options = z.object({
  variations: z.array(chosen).default([]),
  product_data: z.array(propertyValue).default([]),
});

const transaction = options.extend({
  transaction_id: z.int(),
  listing_id: optional(z.int()),
  title: shown(500),
  sku: prose(200),
  quantity: lineQuantity,
  price: money,
  is_digital: z.boolean().default(false),
  shipping_method: shown(200),
  shipping_upgrade: shown(200),
  shipped_timestamp: optional(epoch),
  expected_ship_date: optional(epoch),
});

const shipped = z.object({
  status: z.string().transform((status) => status.toLowerCase()),
  is_shipped: z.boolean(),
  shipments: z.array(z.object({ tracking_code: prose(100), carrier_name: prose(100) })).default([]),
});

const receipt = shipped.extend({
  receipt_id: z.int(),
  created_timestamp: epoch,
  updated_timestamp: epoch,
  name: shown(200),
  first_line: shown(300),
  second_line: shown(300),
  city: shown(200),
  state: shown(100),
  zip: prose(40),
  country_iso: prose(100),
  buyer_email: prose(254),
  gift_message: shown(2000),
  grandtotal: money,
  total_shipping_cost: optional(money),
  transactions: z.array(transaction).min(1).max(MAX_ORDER_LINES),
});
type Receipt = z.output<typeof receipt>;

function statusOf({ status, is_shipped, transactions }: Receipt): OrderStatus {
  if (status === 'canceled') return OrderStatus.Cancelled;
  if (status === 'fully refunded') return is_shipped ? OrderStatus.Returned : OrderStatus.Cancelled;
  if (status === 'partially refunded')
    return is_shipped ? OrderStatus.PartiallyReturned : OrderStatus.Check;
  if (status === 'open' || status === 'payment processing') return OrderStatus.Waiting;
  if (status !== 'paid' && status !== 'completed' && !is_shipped) return OrderStatus.Unknown;
  if (transactions.every(({ is_digital }) => is_digital)) return OrderStatus.Virtual;
  return status === 'completed' || is_shipped ? OrderStatus.Shipped : OrderStatus.Ready;
}

function toLine(line: Receipt['transactions'][number]): ChannelOrderLine {
  const describe = (each: z.output<typeof chosen>): string =>
    `${each.formatted_name ?? ''}: ${each.formatted_value ?? ''}`;
  const picked = line.variations.filter((each) => !isTyped(each));
  return {
    externalId: String(line.transaction_id),
    // The words in `variations` differ from the listing's own, so only `product_data` can name one.
    locator:
      line.listing_id === undefined || lacksProductData(line)
        ? undefined
        : locatorOf(line.listing_id, line.product_data),
    sku: line.sku,
    title: [line.title, ...picked.map(describe)].filter(Boolean).join(', '),
    personalisation: line.variations.filter(isTyped).map(describe).join('\n') || undefined,
    virtual: line.is_digital,
    price: line.price.mills,
    quantity: line.quantity,
    cancelled: 0,
    shippedInPart: 0,
  };
}

function toOrder(order: Receipt): ChannelOrder {
  const { transactions, name, first_line, second_line, city, state, zip, country_iso } = order;
  const earliest = (field: 'shipped_timestamp' | 'expected_ship_date'): Instant | undefined =>
    transactions.map((line) => line[field]).sort()[0];
  return {
    externalId: String(order.receipt_id),
    portal: 'etsy',
    status: statusOf(order),
    cancelRequested: false,
    fulfilledBy: 'seller',
    currency: order.grandtotal.currency,
    placedAt: order.created_timestamp,
    updatedAt: order.updated_timestamp,
    shippedAt: order.is_shipped
      ? (earliest('shipped_timestamp') ?? order.updated_timestamp)
      : undefined,
    shipBy: earliest('expected_ship_date'),
    pickUp: false,
    address: first_line
      ? {
          name,
          address: first_line,
          address2: second_line,
          city,
          state,
          postalCode: zip,
          country: country_iso,
        }
      : undefined,
    email: order.buyer_email,
    giftMessage: order.gift_message,
    shippingMethod: transactions
      .map((line) => line.shipping_upgrade ?? line.shipping_method)
      .find(Boolean),
    shippingPaid: order.total_shipping_cost?.mills,
    tracking: order.shipments.flatMap(({ tracking_code, carrier_name }) =>
      tracking_code ? { number: tracking_code, carrier: carrier_name } : [],
    ),
    lines: transactions.map(toLine),
  };
}

function lacksProductData({ variations, product_data }: z.output<typeof options>): boolean {
  return product_data.length === 0 && !variations.every(isTyped);
}

/**
 * Each page starts at the time where the last one ended. Counting by offset would skip a receipt
 * whenever an earlier one changed between two pages.
 */
export async function listOrders(
  api: EtsyApi,
  since: Instant,
  cursor: string | undefined,
): Promise<OrderPage> {
  const [from = Math.floor(Date.parse(since) / SECOND_MS), offset = 0] =
    cursor?.split(':').map(Number) ?? [];
  const path = `${await api.shopPath()}/receipts`;
  const query = {
    min_last_modified: from,
    sort_on: 'updated',
    sort_order: 'asc',
    limit: PAGE_SIZE,
    offset,
  };
  const { count, results } = await api.call('GET', withQuery(path, query), page);

  const records: unknown[] = [];
  for (const record of results) {
    const { receipt_id, transactions = [] } =
      z.object({ receipt_id: z.int(), transactions: z.array(options) }).safeParse(record).data ??
      {};
    // The list has been seen to leave out what the single receipt has.
    records.push(
      transactions.some(lacksProductData)
        ? await api.call('GET', `${path}/${receipt_id}`, z.unknown())
        : record,
    );
  }

  const last =
    z.object({ updated_timestamp: z.int() }).safeParse(results.at(-1)).data?.updated_timestamp ??
    from;
  const next = last > from ? `${last}:0` : `${from}:${offset + results.length}`;
  const hasMore = results.length > 0 && offset + results.length < count;
  return { ...readEach(records, receipt, toOrder, 'receipt_id'), next: hasMore ? next : undefined };
}

/** Every call adds a shipment and mails the buyer, so the receipt is read first. */
export async function confirmShipment(
  api: EtsyApi,
  { externalId, tracking }: Shipment,
): Promise<void> {
  const path = `${await api.shopPath()}/receipts/${encodeURIComponent(externalId)}`;
  const { status, is_shipped, shipments } = await api.call('GET', path, shipped);
  if (status === 'canceled') throw new ChannelError('refused', 'The order is cancelled on Etsy.');
  if (tracking.length === 0 && !is_shipped)
    await api.call('POST', `${path}/tracking`, z.object({}), {});

  const missing = tracking.filter(
    ({ number }) => !shipments.some(({ tracking_code }) => tracking_code === number),
  );
  const carriers = missing.length > 0 ? await carrierNames(api) : [];
  for (const { number, carrier = '' } of missing) {
    const carrier_name =
      carriers.find((name) => name.toLowerCase() === carrier.toLowerCase()) ?? 'other';
    await api.call('POST', `${path}/tracking`, z.object({}), {
      tracking_code: number,
      carrier_name,
    });
  }
}

async function carrierNames(api: EtsyApi): Promise<string[]> {
  const known = await api.tools.memory.get('carriers');
  if (known !== undefined) return known.split('\n');
  const shop = await api.call(
    'GET',
    await api.shopPath(),
    z.object({ shipping_from_country_iso: prose(2) }),
  );
  const path = withQuery('/shipping-carriers', {
    origin_country_iso: shop.shipping_from_country_iso ?? 'US',
  });
  const names = (
    await api.call('GET', path, z.object({ results: z.array(z.object({ name: z.string() })) }))
  ).results.map(({ name }) => name);
  await api.tools.memory.set('carriers', names.join('\n'));
  return names;
}
