import { z } from 'zod';
import { groupBy } from '../../../domain/collections.ts';
import type { Tracking } from '../../../domain/wire/order.ts';
import { count, id } from '../../../domain/wire/scalars.ts';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { optional } from '../fields.ts';
import type { BigCommerceApi } from './api.ts';
import { Status } from './order-mapping.ts';

/** BigCommerce refuses a carrier that it does not know. It has some built in, and tracks others through AfterShip. */
const PROVIDERS = new Map([
  ['usps', 'usps'],
  ['ups', 'ups'],
  ['fedex', 'fedex'],
  ['canadapost', 'canadapost'],
  ['australiapost', 'auspost'],
  ['royalmail', 'royalmail'],
]);
const TRACKED_CARRIERS = new Map([
  ['dhl', 'dhl'],
  ['dhlexpress', 'dhl'],
  ['ontrac', 'ontrac'],
  ['purolator', 'purolator'],
]);

const CLOSED: readonly number[] = [Status.Cancelled, Status.Declined, Status.Refunded];
const DONE: readonly number[] = [Status.Shipped, Status.Completed];
/** A shipment has one tracking number, so each further one is a line of its comments. */
const FURTHER = 'Tracking number: ';

const line = z.object({
  id,
  type: z.string(),
  /** 0 for a line that is picked up. */
  order_address_id: count,
  quantity: count,
  quantity_shipped: count,
  quantity_refunded: count.default(0),
});
const parcel = z.object({
  id,
  tracking_number: optional(z.string()),
  comments: optional(z.string()),
});
type Parcel = Partial<z.output<typeof parcel>>;

/** Each new shipment is mailed to the buyer, so BigCommerce is first asked what it has. */
export async function confirmShipment(api: BigCommerceApi, shipment: Shipment): Promise<void> {
  const path = `/v2/orders/${shipment.externalId}`;
  const { status_id } = await api.call('GET', path, z.object({ status_id: z.number() }));
  if (CLOSED.includes(status_id))
    throw new ChannelError(
      'refused',
      'In BigCommerce this order is cancelled, declined or refunded.',
    );

  const sent = await api.allOfV2(`${path}/shipments`, parcel);
  const missing = shipment.tracking.filter(
    ({ number }) => !sent.some((each) => holds(each, number)),
  );
  const open = unshipped(await api.allOfV2(`${path}/products`, line), shipment);
  for (const [order_address_id, own] of groupBy(open, (each) => each.order_address_id)) {
    const items = own.map(({ id, quantity }) => ({ order_product_id: id, quantity }));
    await api.call('POST', `${path}/shipments`, z.object({}), {
      order_address_id,
      items,
      ...withTracking({}, missing),
    });
  }
  if (open.length > 0) return;

  const last = sent.at(-1);
  if (last && missing.length > 0)
    await api.call(
      'PUT',
      `${path}/shipments/${last.id}`,
      z.object({}),
      withTracking(last, missing),
    );
  // An order that is picked up has no address to ship to.
  if (!last && !DONE.includes(status_id))
    await api.call('PUT', path, z.object({}), { status_id: Status.Completed });
}

function unshipped(lines: z.output<typeof line>[], shipment: Shipment): z.output<typeof line>[] {
  const shippedHere = new Map(
    shipment.lines.map(({ externalId, quantity }) => [Number(externalId), quantity]),
  );
  return lines.flatMap((each) => {
    const due = Math.min(shippedHere.get(each.id) ?? 0, each.quantity - each.quantity_refunded);
    const quantity = due - each.quantity_shipped;
    return quantity > 0 && each.type === 'physical' && each.order_address_id > 0
      ? { ...each, quantity }
      : [];
  });
}

function holds({ tracking_number, comments = '' }: Parcel, number: string): boolean {
  return tracking_number === number || comments.split(/\r?\n/).includes(FURTHER + number);
}

function withTracking({ tracking_number, comments }: Parcel, missing: Tracking[]): object {
  const main = tracking_number === undefined ? missing[0] : undefined;
  const further = missing.filter((each) => each !== main).map(({ number }) => FURTHER + number);
  return {
    ...(main && { tracking_number: main.number, ...carrierOf(main) }),
    ...(further.length > 0 && { comments: [comments ?? [], ...further].flat().join('\n') }),
  };
}

function carrierOf({ carrier = '' }: Tracking): object {
  const key = carrier.toLowerCase().replace(/[^a-z]/g, '');
  return {
    shipping_provider: PROVIDERS.get(key) ?? '',
    tracking_carrier: TRACKED_CARRIERS.get(key),
    shipping_method: carrier || undefined,
  };
}
