import { z } from 'zod';
import type { Tracking } from '../../../domain/wire/order.ts';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { withQuery } from '../http.ts';
import { requireKnownTracking } from '../tracking.ts';
import type { WalmartApi } from './api.ts';
import { GONE, OPEN, order, parcelsOf, unitsIn, type Line, type Order } from './order-record.ts';

const CARRIERS = [
  'UPS',
  'USPS',
  'FedEx',
  'DHL',
  'OnTrac',
  'GLS',
  'Sendle',
  'Canada Post',
  'Royal Mail',
];
const METHODS = ['Standard', 'Express', 'OneDay', 'Freight', 'WhiteGlove', 'Value'];

/** Walmart's examples wrap an order, and its schema does not. */
const oneOrder = z.union([z.object({ order }).transform((wrapped) => wrapped.order), order]);

const pathOf = (externalId: string): string => `/v3/orders/${encodeURIComponent(externalId)}`;

/** Gives the order as it was before. */
export async function acknowledge(api: WalmartApi, externalId: string): Promise<Order> {
  const path = pathOf(externalId);
  const found = await api.call('orders', { path }, oneOrder);
  if (found.orderLines.orderLine.some((line) => unitsIn(line, ['Created']) > 0))
    await api.call('acknowledge', { method: 'POST', path: `${path}/acknowledge` }, z.unknown());
  return found;
}

/** Shipping charges the buyer, so only units that are still open are shipped. One number stands for them all. */
export async function confirmShipment(api: WalmartApi, shipment: Shipment): Promise<void> {
  const { externalId, shippedAt, tracking } = shipment;
  const { orderLines, shippingInfo } = await acknowledge(api, externalId);
  const lines = orderLines.orderLine;
  const open = lines
    .map((line) => ({ line, amount: unitsToShip(line, shipment) }))
    .filter(({ amount }) => amount > 0);
  const known = parcelsOf(lines).map(({ trackingNumber }) => trackingNumber);
  if (open.length === 0) {
    if (!lines.some((line) => unitsIn(line, GONE) > 0))
      throw new ChannelError('refused', 'Nothing of this order is open on Walmart.');
    requireKnownTracking(shipment, known, 'Seller Center');
    return;
  }

  const parcel = tracking.find(({ number }) => !known.includes(number));
  if (!parcel)
    throw new ChannelError('refused', 'Walmart needs a tracking number. Add one, and it is sent.');
  const trackingInfo = {
    shipDateTime: Date.parse(shippedAt),
    methodCode: METHODS.find((code) => code === shippingInfo.methodCode) ?? 'Standard',
    ...carriageOf(parcel),
  };
  const orderLine = open.map(({ line, amount }) => {
    const statusQuantity = { unitOfMeasurement: 'EACH', amount: String(amount) };
    return {
      lineNumber: line.lineNumber,
      sellerOrderId: externalId.slice(0, 30),
      // The buyer's request put the order in Check, so a person has decided to ship it.
      intentToCancelOverride: line.intentToCancel || undefined,
      orderLineStatuses: { orderLineStatus: [{ status: 'Shipped', statusQuantity, trackingInfo }] },
    };
  });
  const path = `${pathOf(externalId)}/shipping`;
  const payload = { orderShipment: { orderLines: { orderLine } } };
  await api.call('ship', { method: 'POST', path, payload }, z.unknown());
}

function unitsToShip(line: Line, { lines }: Shipment): number {
  const went = lines.find(({ externalId }) => externalId === line.lineNumber)?.quantity ?? 0;
  return Math.min(unitsIn(line, OPEN), went - unitsIn(line, GONE));
}

/** A carrier that Walmart does not know needs an address, and Packhouse has only Walmart's own tracking page. */
function carriageOf({ number: trackingNumber, carrier: name }: Tracking): object {
  const carrier = CARRIERS.find((each) => each.toLowerCase() === name?.toLowerCase());
  if (carrier) return { trackingNumber, carrierName: { carrier } };
  return {
    trackingNumber,
    carrierName: { otherCarrier: name?.length ? name : 'Other' },
    trackingURL: withQuery('https://www.walmart.com/tracking', { tracking_id: trackingNumber }),
  };
}
