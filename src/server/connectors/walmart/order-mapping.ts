import { sumOf } from '../../../domain/collections.ts';
import { sumMoney, type Mills } from '../../../domain/money.ts';
import { isOpen, OrderStatus } from '../../../domain/orders/status.ts';
import { later } from '../../../domain/time.ts';
import { money, parseInput } from '../../../domain/wire/scalars.ts';
import type { ChannelOrder, ChannelOrderLine } from '../connector.ts';
import type { OwnSku } from './listings.ts';
import { GONE, OPEN, parcelsOf, unitsIn, type Line, type Order } from './order-record.ts';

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

export function toOrder(each: Order, isWfs: boolean, ownSku: OwnSku): ChannelOrder {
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
