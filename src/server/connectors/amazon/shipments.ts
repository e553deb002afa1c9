import { z } from 'zod';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { requireKnownTracking } from '../tracking.ts';
import type { AmazonApi } from './api.ts';
import { item, packages } from './order-mapping.ts';
import { ORDERS } from './orders.ts';

const CARRIER_CODES = ['USPS', 'UPS', 'FedEx', 'DHL', 'Canada Post', 'Royal Mail'];

const progress = z.object({
  packages,
  orderItems: z.array(item.pick({ orderItemId: true, fulfillment: true })),
});

/**
 * Amazon wants each unit in one package, and Packhouse does not know which is where. So the first
 * new number stands for all the units that Amazon does not have as shipped.
 */
export async function confirmShipment(
  api: AmazonApi,
  { externalId, shippedAt, tracking, lines }: Shipment,
): Promise<void> {
  const id = encodeURIComponent(externalId);
  const { order: known } = await api.call(
    'getOrder',
    { path: `${ORDERS}/${id}?includedData=FULFILLMENT,PACKAGES` },
    z.object({ order: progress }),
  );
  const orderItems = lines.flatMap(({ externalId: orderItemId, quantity }) => {
    const shipped =
      known.orderItems.find((each) => each.orderItemId === orderItemId)?.fulfillment
        ?.quantityFulfilled ?? 0;
    return quantity > shipped ? { orderItemId, quantity: quantity - shipped } : [];
  });
  const numbers = known.packages.map(({ trackingNumber }) => trackingNumber);
  if (orderItems.length === 0) {
    requireKnownTracking({ tracking }, numbers, 'Seller Central');
    return;
  }
  const first = tracking.find(({ number }) => !numbers.includes(number));
  if (!first)
    throw new ChannelError('refused', 'Amazon needs a tracking number. Add one, and it is sent.');

  const carrierCode = CARRIER_CODES.find(
    (code) => code.toLowerCase() === first.carrier?.toLowerCase(),
  );
  const packageDetail = {
    packageReferenceId: String(known.packages.length + 1),
    ...(carrierCode
      ? { carrierCode }
      : { carrierCode: 'Other', carrierName: first.carrier?.length ? first.carrier : 'Other' }),
    trackingNumber: first.number,
    shipDate: shippedAt,
    orderItems,
  };
  const payload = { marketplaceId: api.marketplace.id, packageDetail };
  await api.call(
    'confirmShipment',
    { method: 'POST', path: `/orders/v0/orders/${id}/shipmentConfirmation`, payload },
    z.unknown(),
  );
}
