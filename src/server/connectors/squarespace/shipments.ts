import { storableText } from '../../../domain/text.ts';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import type { SquarespaceApi } from './api.ts';
import { order } from './order-mapping.ts';

const state = order.pick({ fulfillmentStatus: true, fulfillments: true, shippingLines: true });

/** Squarespace would add the same parcel twice, so it is first asked what it has. */
export async function confirmShipment(
  api: SquarespaceApi,
  { externalId, shippedAt, tracking }: Shipment,
  shouldSendNotification: boolean,
): Promise<void> {
  const path = `/1.0/commerce/orders/${externalId}`;
  const { fulfillmentStatus, fulfillments, shippingLines } = await api.get(path, state);
  if (fulfillmentStatus === 'CANCELED')
    throw new ChannelError('refused', 'In Squarespace this order is cancelled.');
  const missing = tracking.filter(
    ({ number }) => !fulfillments.some((each) => each.trackingNumber === number),
  );
  if (fulfillmentStatus === 'FULFILLED' && missing.length === 0) return;

  // Each of these is required, and takes 100 characters.
  const shipments = missing.map(({ number, carrier }) => ({
    shipDate: shippedAt,
    carrierName: carrier?.length ? carrier : 'Other',
    service: storableText(shippingLines[0]?.method ?? 'Standard', 100),
    trackingNumber: number,
  }));
  await api.post(`${path}/fulfillments`, { shouldSendNotification, shipments });
}
