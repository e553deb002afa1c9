import { z } from 'zod';
import { groupBy, unique } from '../../../domain/collections.ts';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { outcome, refuseOn, type ShopifyApi } from './api.ts';

const FULFILMENTS = `query Fulfilments($id: ID!) {
  order(id: $id) {
    fulfillments(first: 50) { id status trackingInfo { number } }
    fulfillmentOrders(first: 50) { nodes { id assignedLocation { name } supportedActions { action } } }
  }
}`;

const FULFIL = `mutation Fulfil($fulfillment: FulfillmentInput!) {
  result: fulfillmentCreate(fulfillment: $fulfillment) { userErrors { message } }
}`;

const SET_TRACKING = `mutation SetTracking($id: ID!, $tracking: FulfillmentTrackingInput!, $notify: Boolean) {
  result: fulfillmentTrackingInfoUpdate(fulfillmentId: $id, trackingInfoInput: $tracking, notifyCustomer: $notify) {
    userErrors { message }
  }
}`;

const state = z.object({
  fulfillments: z.array(
    z.object({
      id: z.string(),
      status: z.string(),
      trackingInfo: z.array(z.object({ number: z.string().nullable() })),
    }),
  ),
  fulfillmentOrders: z.object({
    nodes: z.array(
      z.object({
        id: z.string(),
        assignedLocation: z.object({ name: z.string() }),
        supportedActions: z.array(z.object({ action: z.string() })),
      }),
    ),
  }),
});

/** Shopify would fulfil twice if asked twice, so it is first asked what it has. */
export async function confirmShipment(
  api: ShopifyApi,
  { externalId, tracking }: Shipment,
  notify: boolean,
): Promise<void> {
  const { order } = await api.run(
    FULFILMENTS,
    { id: externalId },
    z.object({ order: state.nullable() }),
  );
  if (!order) throw new ChannelError('refused', 'Shopify no longer shows this order.');
  const sent = order.fulfillments.filter(({ status }) => status === 'SUCCESS');
  const numbersOf = ({ trackingInfo }: (typeof sent)[number]): string[] =>
    trackingInfo.flatMap(({ number }) => number ?? []);
  const missing = tracking.filter(({ number }) => !sent.flatMap(numbersOf).includes(number));
  const [company, numbers] = [missing[0]?.carrier, missing.map(({ number }) => number)];

  const open = order.fulfillmentOrders.nodes.filter(({ supportedActions }) =>
    supportedActions.some(({ action }) => action === 'CREATE_FULFILLMENT'),
  );
  for (const own of groupBy(open, ({ assignedLocation }) => assignedLocation.name).values()) {
    const fulfillment = {
      lineItemsByFulfillmentOrder: own.map(({ id }) => ({ fulfillmentOrderId: id })),
      trackingInfo: numbers.length > 0 ? { company, numbers } : undefined,
      notifyCustomer: notify,
    };
    refuseOn(await api.run(FULFIL, { fulfillment }, outcome));
  }
  if (open.length > 0) return;

  const last = sent.at(-1);
  if (!last)
    throw new ChannelError(
      'refused',
      'Shopify has nothing to fulfil: the order is cancelled or on hold there.',
    );
  if (numbers.length === 0) return;
  const all = { company, numbers: unique([...numbersOf(last), ...numbers]) };
  refuseOn(await api.run(SET_TRACKING, { id: last.id, tracking: all, notify }, outcome));
}
