import { z } from 'zod';
import { sumOf } from '../../../domain/collections.ts';
import { sumMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { addMs, DAY_MS, HOUR_MS, later, type Instant } from '../../../domain/time.ts';
import { money, parseInput } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine, OrderPage } from '../connector.ts';
import { optional } from '../fields.ts';
import { withQuery } from '../http.ts';
import { readEach } from '../read-each.ts';
import { unlessNothingFound, type WalmartApi } from './api.ts';
import type { OwnSku } from './listings.ts';
import { GONE, OPEN, order, parcelsOf, unitsIn, type Line, type Order } from './records.ts';

/** One search reaches back 180 days at most, and shows no more orders than this. */
const [OLDEST_MS, MOST_ORDERS] = [179 * DAY_MS, 20_000];

const search = z.object({
  shipNodeType: z.enum(['SellerFulfilled', 'WFSFulfilled']),
  from: z.string(),
  to: z.string().optional(),
  /** Walmart's cursor, which is the whole query of the next page. */
  query: z.string().optional(),
});
type Search = z.output<typeof search>;

const page = z.object({
  list: z.object({
    meta: z.object({
      totalCount: z.int().default(0),
      nextCursor: optional(z.string().startsWith('?')),
    }),
    elements: z.object({ order: z.array(z.unknown()).default([]) }).prefault({}),
  }),
});

/** Our cursor is the list of searches that are left to make. */
export async function listOrders(
  api: WalmartApi,
  ownSku: OwnSku,
  since: Instant,
  cursor: string | undefined,
): Promise<OrderPage> {
  const now = api.tools.clock().toISOString();
  // Left to itself, Walmart shows only the seller-fulfilled orders that were placed in the last week.
  const everything = search.shape.shipNodeType.options.map((shipNodeType): Search => ({
    shipNodeType,
    from: addMs(now, -OLDEST_MS),
  }));
  const [current, ...rest] = cursor ? z.array(search).parse(JSON.parse(cursor)) : everything;
  if (!current) return { items: [], unreadable: [], next: undefined };

  const { shipNodeType, from, to, query } = current;
  const filters = {
    lastModifiedStartDate: later(since, addMs(now, -OLDEST_MS)),
    createdStartDate: from,
    createdEndDate: to,
    shipNodeType,
    limit: 200,
  };
  const path = query ? `/v3/orders${query}` : withQuery('/v3/orders', filters);
  const { meta, elements } =
    (await api.call('orders', { path }, page).catch(unlessNothingFound))?.list ?? {};

  const halves = !query && (meta?.totalCount ?? 0) >= MOST_ORDERS && halvesOf(current, now);
  const nextPage = meta?.nextCursor ? [{ ...current, query: meta.nextCursor }] : [];
  const left = [...(halves === false ? nextPage : halves), ...rest];
  return {
    ...readOrders(elements?.order ?? [], shipNodeType === 'WFSFulfilled', ownSku),
    next: left.length > 0 ? JSON.stringify(left) : undefined,
  };
}

function halvesOf(whole: Search, now: Instant): Search[] | false {
  const spanMs = Date.parse(whole.to ?? now) - Date.parse(whole.from);
  const middle = addMs(whole.from, spanMs / 2);
  return (
    spanMs > HOUR_MS && [
      { ...whole, to: middle },
      { ...whole, from: middle },
    ]
  );
}

export function readOrders(
  records: unknown[],
  isWfs: boolean,
  ownSku: OwnSku,
): Omit<OrderPage, 'next'> {
  return readEach(records, order, (each) => toOrder(each, isWfs, ownSku), 'purchaseOrderId');
}

function isRefunded(line: Line): boolean {
  const refunds = line.refund?.refundCharges.refundCharge ?? [];
  return (
    unitsIn(line, ['Refund']) > 0 || refunds.some(({ charge }) => charge.chargeType === 'PRODUCT')
  );
}

function statusOf(lines: Line[], isWfs: boolean): OrderStatus {
  const standing = lines.filter((line) => unitsIn(line, ['Cancelled']) < line.orderLineQuantity);
  if (standing.length === 0) return OrderStatus.Cancelled;
  if (standing.some((line) => unitsIn(line, OPEN) > 0))
    return isWfs ? OrderStatus.Waiting : OrderStatus.Ready;
  if (!standing.every((line) => unitsIn(line, GONE) > 0)) return OrderStatus.Unknown;
  if (standing.every(isRefunded)) return OrderStatus.Returned;
  if (standing.some(isRefunded)) return OrderStatus.PartiallyReturned;
  return isWfs ? OrderStatus.Fulfilled : OrderStatus.Shipped;
}

function chargeOf({ charges }: Line, type: 'PRODUCT' | 'SHIPPING'): Mills {
  return sumMoney(
    charges.charge
      .filter(({ chargeType }) => chargeType === type)
      .map(({ chargeAmount }) => parseInput(money(3), chargeAmount.amount, 'chargeAmount')),
  );
}

/** Walmart does not say whether a charge is for one unit. It is taken so, unless the order's own total shows otherwise. */
function chargesWholeLines({ orderLines: { orderLine }, orderSummary }: Order): boolean {
  const goods = orderSummary?.orderSubTotals.find(({ subTotalType }) => subTotalType === 'PRODUCT');
  const total = money(3).safeParse(goods?.totalAmount.currencyAmount).data;
  return total === sumOf(orderLine, (line) => chargeOf(line, 'PRODUCT'));
}

function toLine(
  line: Line,
  status: OrderStatus,
  isWhole: boolean,
  ownSku: OwnSku,
): ChannelOrderLine {
  const quantity = Math.max(1, line.orderLineQuantity);
  const charge = chargeOf(line, 'PRODUCT');
  const cancelled = Math.min(
    quantity,
    line.orderLineQuantity > 0 ? unitsIn(line, ['Cancelled']) : 1,
  );
  return {
    externalId: line.lineNumber,
    locator: line.item.sku,
    sku: ownSku(line.item.sku),
    title: line.item.productName ?? '',
    virtual: false,
    price: isWhole ? (Math.round(charge / quantity) as Mills) : charge,
    total: isWhole && charge % quantity !== 0 ? charge : undefined,
    quantity,
    cancelled: status === OrderStatus.Cancelled ? 0 : cancelled,
    shippedInPart: isOpen(status) ? Math.min(quantity - cancelled, unitsIn(line, GONE)) : 0,
  };
}

function toOrder(each: Order, isWfs: boolean, ownSku: OwnSku): ChannelOrder {
  const { orderDate, shippingInfo } = each;
  const lines = each.orderLines.orderLine;
  const status = statusOf(lines, isWfs);
  const parcels = parcelsOf(lines);
  const tracking = new Map(
    parcels.flatMap(({ trackingNumber: number, carrierName }) =>
      number
        ? [
            [
              number,
              { number, carrier: carrierName?.carrier ?? carrierName?.otherCarrier },
            ] as const,
          ]
        : [],
    ),
  );
  const { address1, ...place } = shippingInfo.postalAddress ?? {};
  const isWhole = chargesWholeLines(each);

  return {
    externalId: each.purchaseOrderId,
    portal: 'walmart',
    status,
    awaitsAcknowledgement: !isWfs && lines.some((line) => unitsIn(line, ['Created']) > 0),
    cancelRequested: lines.some((line) => line.intentToCancel && unitsIn(line, OPEN) > 0),
    fulfilledBy: isWfs ? 'marketplace' : 'seller',
    currency: lines[0]?.charges.charge[0]?.chargeAmount.currency ?? 'USD',
    placedAt: orderDate,
    updatedAt: lines.map(({ statusDate = orderDate }) => statusDate).reduce(later, orderDate),
    shippedAt: isOpen(status)
      ? undefined
      : parcels
          .flatMap((one) => one.shipDateTime ?? [])
          .sort()
          .at(-1),
    shipBy: shippingInfo.estimatedShipDate,
    pickUp: false,
    address: address1 ? { ...place, address: address1, phone: shippingInfo.phone } : undefined,
    email: each.customerEmailId,
    shippingMethod: shippingInfo.methodCode,
    shippingPaid: sumMoney(lines.map((line) => chargeOf(line, 'SHIPPING'))),
    tracking: [...tracking.values()],
    lines: lines.map((line) => toLine(line, status, isWhole, ownSku)),
  };
}
