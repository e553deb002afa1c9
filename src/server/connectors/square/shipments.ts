import { z } from 'zod';
import { unique } from '../../../domain/collections.ts';
import { storableText } from '../../../domain/text.ts';
import type { Tracking } from '../../../domain/wire/order.ts';
import { ChannelError, isFault } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { withIdempotencyKey, type SquareApi } from './api.ts';
import { order, trackingNumbersOf, type Fulfillment, type Order } from './order-record.ts';

const MAX_TRACKING_LENGTH = 100;
const MAX_CARRIER_LENGTH = 50;

export async function confirmShipment(
  api: SquareApi,
  { externalId, tracking }: Shipment,
): Promise<void> {
  const path = `/orders/${encodeURIComponent(externalId)}`;
  const current = async (): Promise<Order> =>
    (await api.call('GET', path, z.object({ order }))).order;
  const { location_id, version, state, fulfillments } = await current();
  const live = fulfillments.filter((each) => each.state !== 'CANCELED' && each.state !== 'FAILED');
  const changes = changesTo(live, tracking);

  if (state === 'CANCELED') throw refusal('The order has been cancelled on Square.');
  if (live.length === 0 && state === 'OPEN')
    throw refusal('The order has no shipment or pick-up on Square. Complete it there.');
  if (changes.length === 0) return;
  if (state !== 'OPEN')
    throw refusal('Square takes no tracking for an order that it has completed.');
  if (version === undefined)
    throw refusal('Square does not let an app change this order. Mark it shipped there.');

  try {
    const payload = withIdempotencyKey({ order: { location_id, version, fulfillments: changes } });
    await api.call('PUT', path, z.object({}), payload);
  } catch (error) {
    if (isFault(error, 'refused') && (await current()).version !== version)
      throw new ChannelError(
        'unavailable',
        'An order changed on Square while it was being updated.',
      );
    throw error;
  }
}

function refusal(message: string): ChannelError {
  return new ChannelError('refused', message);
}

/** Completes each fulfilment. The tracking goes on a shipment that is still open, or else on the last. */
function changesTo(live: readonly Fulfillment[], tracking: readonly Tracking[]): object[] {
  const shipments = live.filter(({ type }) => type === 'SHIPMENT');
  const carrying = shipments.find(({ state }) => state !== 'COMPLETED') ?? shipments.at(-1);
  const known = shipments.flatMap(trackingNumbersOf);
  const added = tracking.filter(({ number }) => !known.includes(number));

  return live.flatMap((each) => {
    const shipment_details = each === carrying ? detailsWith(each, added) : undefined;
    const isDue = each.state !== 'COMPLETED' || shipment_details !== undefined;
    return isDue ? [{ uid: each.uid, state: 'COMPLETED', shipment_details }] : [];
  });
}

/** Undefined if there is nothing to add, or no room for it. */
function detailsWith(shipment: Fulfillment, added: readonly Tracking[]): object | undefined {
  const before = trackingNumbersOf(shipment);
  const numbers = unique([...before, ...added.map(({ number }) => number)]);
  while (numbers.join(', ').length > MAX_TRACKING_LENGTH) numbers.pop();
  if (numbers.length <= before.length) return undefined;
  const carrier = added[0]?.carrier;
  return {
    tracking_number: numbers.join(', '),
    carrier: carrier && storableText(carrier, MAX_CARRIER_LENGTH),
  };
}
