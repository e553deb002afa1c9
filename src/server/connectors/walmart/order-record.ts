import { z } from 'zod';
import { sumOf } from '../../../domain/collections.ts';
import { MAX_ORDER_LINES } from '../../../domain/wire/order.ts';
import { count, instant } from '../../../domain/wire/scalars.ts';
import { currencyCode, identifier, optional, prose } from '../fields.ts';

/** Milliseconds since 1970, although one of Walmart's schemas says text. */
const moment = z.union([
  z
    .int()
    .min(0)
    .max(1e13)
    .transform((epochMs) => new Date(epochMs).toISOString()),
  instant,
]);

const quantity = z
  .object({ amount: z.coerce.number().pipe(count) })
  .transform(({ amount }) => amount);

const part = z.object({
  status: z.string(),
  statusQuantity: quantity,
  trackingInfo: optional(
    z.object({
      shipDateTime: optional(moment),
      carrierName: optional(z.object({ carrier: prose(100), otherCarrier: prose(100) })),
      trackingNumber: prose(100),
    }),
  ),
});

const line = z.object({
  lineNumber: identifier,
  item: z.object({ productName: prose(500), sku: identifier }),
  charges: z.object({
    charge: z
      .array(
        z.object({
          chargeType: z.string(),
          // Only goods and shipping are read. Other charges can be negative.
          chargeAmount: z.object({ currency: currencyCode, amount: z.number() }),
        }),
      )
      .default([]),
  }),
  orderLineQuantity: quantity,
  statusDate: optional(moment),
  orderLineStatuses: z.object({ orderLineStatus: z.array(part).default([]) }),
  intentToCancel: optional(z.union([z.string(), z.boolean()])).transform(
    (said = false) => String(said).toLowerCase() !== 'false',
  ),
  refund: optional(
    z.object({
      refundCharges: z.object({
        refundCharge: z
          .array(z.object({ charge: z.object({ chargeType: z.string() }) }))
          .default([]),
      }),
    }),
  ),
});
export type Line = z.output<typeof line>;

export const order = z.object({
  purchaseOrderId: identifier,
  customerEmailId: prose(254),
  orderDate: moment,
  shippingInfo: z.object({
    phone: prose(60),
    estimatedShipDate: optional(moment),
    methodCode: prose(200),
    postalAddress: optional(
      z.object({
        name: prose(200),
        address1: prose(300),
        address2: prose(300),
        city: prose(200),
        state: prose(100),
        postalCode: prose(40),
        country: prose(100),
      }),
    ),
  }),
  orderLines: z.object({ orderLine: z.array(line).min(1).max(MAX_ORDER_LINES) }),
  orderSummary: optional(
    z.object({
      orderSubTotals: z
        .array(
          z.object({
            subTotalType: z.string(),
            totalAmount: z.object({ currencyAmount: z.number() }),
          }),
        )
        .default([]),
    }),
  ),
});
export type Order = z.output<typeof order>;

export const OPEN = ['Created', 'Acknowledged'];
export const GONE = ['Shipped', 'Delivered', 'Refund'];

/** A line's units can each have their own status. */
export function unitsIn({ orderLineStatuses }: Line, statuses: readonly string[]): number {
  return sumOf(orderLineStatuses.orderLineStatus, ({ status, statusQuantity }) =>
    statuses.includes(status) ? statusQuantity : 0,
  );
}

export function parcelsOf(
  lines: readonly Line[],
): NonNullable<z.output<typeof part>['trackingInfo']>[] {
  return lines.flatMap(({ orderLineStatuses }) =>
    orderLineStatuses.orderLineStatus.flatMap(({ trackingInfo }) => trackingInfo ?? []),
  );
}
