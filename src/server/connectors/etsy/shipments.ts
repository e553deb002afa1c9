import { z } from 'zod';
import { ChannelError } from '../channel-error.ts';
import type { Shipment } from '../connector.ts';
import { prose } from '../fields.ts';
import { withQuery } from '../http.ts';
import type { EtsyApi } from './api.ts';
import { shipped } from './order-mapping.ts';

/** Every call adds a shipment and mails the buyer, so the receipt is read first. */
export async function confirmShipment(
  api: EtsyApi,
  { externalId, tracking }: Shipment,
): Promise<void> {
  const path = `${await api.shopPath()}/receipts/${encodeURIComponent(externalId)}`;
  const { status, is_shipped, shipments } = await api.call('GET', path, shipped);
  if (status === 'canceled') throw new ChannelError('refused', 'The order is cancelled on Etsy.');
  if (tracking.length === 0 && !is_shipped)
    await api.call('POST', `${path}/tracking`, z.object({}), {});

  const missing = tracking.filter(
    ({ number }) => !shipments.some(({ tracking_code }) => tracking_code === number),
  );
  const carriers = missing.length > 0 ? await carrierNames(api) : [];
  for (const { number, carrier = '' } of missing) {
    const carrier_name =
      carriers.find((name) => name.toLowerCase() === carrier.toLowerCase()) ?? 'other';
    await api.call('POST', `${path}/tracking`, z.object({}), {
      tracking_code: number,
      carrier_name,
    });
  }
}

async function carrierNames(api: EtsyApi): Promise<string[]> {
  const known = await api.tools.memory.get('carriers');
  if (known !== undefined) return known.split('\n');
  const shop = await api.call(
    'GET',
    await api.shopPath(),
    z.object({ shipping_from_country_iso: prose(2) }),
  );
  const path = withQuery('/shipping-carriers', {
    origin_country_iso: shop.shipping_from_country_iso ?? 'US',
  });
  const names = (
    await api.call('GET', path, z.object({ results: z.array(z.object({ name: z.string() })) }))
  ).results.map(({ name }) => name);
  await api.tools.memory.set('carriers', names.join('\n'));
  return names;
}
