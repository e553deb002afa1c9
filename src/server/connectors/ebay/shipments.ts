import { z } from 'zod';
import type { Shipment } from '../connector.ts';
import type { EbayApi } from './api.ts';
import { ORDERS } from './orders.ts';

/** Each call makes another fulfilment, so eBay is first asked which it has. */
export async function confirmShipment(
  api: EbayApi,
  { externalId, shippedAt, tracking, lines }: Shipment,
): Promise<void> {
  const path = `${ORDERS}/${encodeURIComponent(externalId)}/shipping_fulfillment`;
  const { fulfillments } = await api.rest(
    path,
    z.object({
      fulfillments: z
        .array(
          z.object({
            shipmentTrackingNumber: z.string().optional(),
            lineItems: z.array(z.object({ lineItemId: z.string() })).optional(),
          }),
        )
        .default([]),
    }),
  );
  const missing = tracking
    .map(({ number, carrier }) => ({
      trackingNumber: number.replace(/[^A-Za-z0-9]/g, ''),
      shippingCarrierCode: carrier?.length ? carrier : 'Other',
    }))
    .filter(
      ({ trackingNumber }) =>
        !fulfillments.some((each) => each.shipmentTrackingNumber === trackingNumber),
    );

  // A fulfilment that names no lines is taken to be for all of them.
  const open = lines.filter((each) =>
    fulfillments.every((one) =>
      one.lineItems?.every(({ lineItemId }) => lineItemId !== each.externalId),
    ),
  );
  // A number that comes after everything has shipped is for the whole order.
  const lineItems = (open.length > 0 ? open : lines).map(
    ({ externalId: lineItemId, quantity }) => ({ lineItemId, quantity }),
  );
  for (const parcel of open.length > 0 && missing.length === 0 ? [{}] : missing)
    await api.rest(path, z.unknown(), { lineItems, shippedDate: shippedAt, ...parcel });
}
