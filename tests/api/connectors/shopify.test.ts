import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { ShopifySimulator } from '../../../src/simulators/shopify/simulator.ts';
import {
  describeBehaviour,
  describeCheckingFirst,
  describeDiscounts,
} from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(ShopifySimulator);
describeBehaviour(test);
describeDiscounts(test);
describeCheckingFirst(test);

// With the common suite, these send every operation that the connector has.
describe('Shopify', () => {
  test('a pasted token connects, and a foreign address, missing scope or unclear location is explained', async ({
    rig,
  }) => {
    const { settings, operations, permanentToken } = rig.platform;
    const connect = (changes) => rig.connect({ settings: { ...settings, ...changes } });
    await expect(connect({ shopDomain: 'shop.example.com' })).rejects.toThrow(
      'ends in .myshopify.com',
    );
    await expect(connect({ clientSecret: 'wrong' })).rejects.toThrow('invalid_client');
    operations.locations.push('Shop floor');
    await expect(connect({})).rejects.toThrow('Packhouse keeps: Warehouse, Shop floor.');
    const scope = operations.scopes.shift();
    await expect(connect({})).rejects.toThrow('these scopes too: write_products.');
    operations.scopes.push(scope);

    await connect({
      shopDomain: `https://${settings.shopDomain}/admin`,
      clientId: '',
      clientSecret: '',
      accessToken: permanentToken,
      location: 'shop floor',
    });
    expect(await rig.detail()).toMatchObject({
      externalName: 'Fern & Ridge',
      webhook_active: false,
    });
  });

  test('throttling inside a 200 is waited out, and an item is stocked at the location when it has to be', async ({
    rig,
  }) => {
    const [listing, untracked] = [rig.list('MUG', 10), rig.list('CARD', 3)];
    rig.platform.operations.untracked.add(untracked);
    const [mug, card] = await rig.goLive(listing, untracked);
    rig.platform.operations.unstocked.add(listing);
    let calls = 0;
    rig.platform.intercept = () => void (calls++ === 0 && rig.platform.emptyBucket());
    await rig.adjust(mug, 2);
    await rig.until(() => expect(listing.quantity).toBe(12));
    expect((await rig.seller.get(`/api/channels/${rig.channel.id}/log`)).log).toEqual([]);
    expect((await rig.seller.product(card)).listings[0].unmanaged).toContain('does not track');
  });

  test('a long order comes whole, with its removed and already shipped units', async ({ rig }) => {
    const listings = [1, 2, 3, 4, 5].map((number) => rig.list(`P${number}`, 9));
    const products = await rig.goLive(...listings);
    const sale = rig.shop.sell({
      items: listings.map(({ id }) => ({ listingId: id, quantity: 3 })),
    });
    Object.assign(sale.lines[4], {
      cancelled_quantity: 1,
      shipped_quantity: 1,
      personalisation: 'Ada',
    });
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    expect(order.lines.map((line) => line.personalisation)).toEqual([
      null,
      null,
      null,
      null,
      'Engraving: Ada',
    ]);
    expect(await rig.seller.stock(products[4])).toEqual({ on_hand: 8, reserved: 1, quantity: 7 });
  });

  test('an order whose buyer the plan withholds still takes stock, and a forged webhook is refused', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    rig.platform.withholdsBuyers = true;
    rig.sell(listing);
    await rig.onlyOrder({ status: OrderStatus.Check, hold: 'missing_address' });
    expect(await rig.seller.quantity(mug)).toBe(9);
    const forged = { method: 'POST', body: '{}', headers: { 'x-shopify-hmac-sha256': 'guess' } };
    expect((await fetch(rig.platform.webhookUrl, forged)).status).toBe(401);
  });

  test('tracking that is added after shipping goes on the fulfilment that exists', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const { id } = rig.sell(listing);
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    await rig.seller.command('order.addTracking', {
      orderId: order.id,
      client_id: randomUUID(),
      number: '1Z999',
    });
    await rig.until(() =>
      expect(rig.shop.orders.get(id).tracking).toMatchObject([{ number: '1Z999' }]),
    );
  });
});
