import { createHash } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { DAY_MS } from '../../../src/domain/time.ts';
import { EbaySimulator } from '../../../src/simulators/ebay/simulator.ts';
import { describeBehaviour } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(EbaySimulator);
describeBehaviour(test);

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];

describe('eBay', () => {
  test('a listing is not ended by a 0 unless the seller has chosen that', async ({ rig }) => {
    const [mug, cap] = await rig.goLive(rig.list('MUG', 2), rig.list('CAP', 2));
    rig.platform.items.keepsSoldOut = false;
    for (const product of [mug, cap]) {
      await rig.adjust(product, -2);
      await rig.settled();
    }
    const { messages } = await rig.seller.get('/api/notifications');
    expect(messages.map(({ payload }) => payload.data.title)).toEqual([
      'A sold-out listing may still be on sale on Store',
    ]);
    expect([rig.shop.listings.size, (await listingOf(rig, mug)).error]).toEqual([
      2,
      expect.stringContaining('would end it'),
    ]);

    await rig.seller.put(`/api/channels/${rig.channel.id}`, { settings: { endsSoldOut: '1' } });
    await rig.act('sync');
    await rig.until(() => expect(rig.shop.listings.size).toBe(0));
  });

  test('both listing models are changed, an auction is left alone, and a refused price keeps no quantity back', async ({
    rig,
  }) => {
    const listings = ['0017', 'A&B <1>', 'AUCTION', 'HAGGLE', 'BOTH'].map((sku) =>
      rig.list(sku, 5),
    );
    const { items } = rig.platform;
    items.offers.add(listings[1]).add(listings[4]);
    items.auctions.add(listings[2]);
    items.autoAccept.set(listings[3], 9).set(listings[4], 9);
    const products = await rig.goLive(...listings);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: false });
    for (const { id } of products)
      await rig.seller.put(`/api/products/${id}`, { price: '8.00', quantity: 7 });
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: true });
    await rig.settled();

    expect(listings.map(({ quantity, price }) => `${quantity} at ${price}`)).toEqual([
      '7 at 8.00',
      '7 at 8.00',
      '5 at 10.00',
      '7 at 10.00',
      '7 at 10.00',
    ]);
    expect((await listingOf(rig, products[3])).error).toContain('Best Offer');
    items.offers.clear();
    await rig.adjust(products[1], 1);
    await rig.settled();
    expect((await listingOf(rig, products[1])).error).toBe('This Offer is not available.');
  });

  test('of an order that was shipped in part, only the rest is confirmed', async ({ rig }) => {
    const listings = [rig.list('MUG', 5), rig.list('CAP', 5)];
    await rig.goLive(...listings);
    const { id, lines } = rig.shop.sell({
      items: listings.map((each) => ({ listingId: each.id, quantity: 1 })),
    });
    rig.shop.change(id, {
      lines: [{ ...lines[0], shipped_quantity: 1 }, lines[1]],
      tracking: [{ number: 'FIRST' }],
    });
    const order = await rig.onlyOrder({ status: OrderStatus.Ready });
    const sent = [];
    rig.platform.intercept = ({ url, body }) => {
      if (body && url.pathname.endsWith('/shipping_fulfillment')) sent.push(JSON.parse(body));
    };
    await rig.seller.mark(order, OrderStatus.Shipped);
    await rig.onlyOrder({ confirmation: 'sent' });
    expect(sent).toMatchObject([{ lineItems: [{ lineItemId: `${id}0002` }] }]);
  });

  test('past 25,000 listings the import goes by date, and takes off what was sold', async ({
    rig,
  }) => {
    for (const quantity of [1, 2, 3, 4]) rig.list(`P${quantity}`, quantity);
    rig.platform.isHuge = true;
    await rig.connect();
    await rig.importListings();
    expect(
      (await rig.seller.get('/api/remote-listings')).listings.data.map(({ quantity }) => quantity),
    ).toEqual([1, 2, 3, 4]);
  });

  test('C2: two unpaid purchases that are merged into a paid order reserve each unit once', async ({
    rig,
  }) => {
    const listings = [rig.list('MUG', 10), rig.list('CAP', 10)];
    const products = await rig.goLive(...listings);
    const purchases = listings.map((listing) => rig.sell(listing, 1, { status: 'pending' }));
    await rig.until(async () => expect(await rig.seller.orders()).toHaveLength(2));

    const lines = purchases.map(({ id, lines: [line] }) => ({ ...line, id: `${id}0001` }));
    rig.shop.orders.clear();
    rig.shop.orders.set('9000', { ...purchases[0], id: '9000', lines });
    rig.shop.change('9000', { status: 'paid' });
    await rig.until(async () => expect(await rig.seller.orders('status=1')).toHaveLength(1));
    expect(await rig.seller.orders('status=50')).toHaveLength(2);
    await rig.settled();
    expect([
      await rig.seller.quantity(products[0]),
      await rig.seller.quantity(products[1]),
      listings[0].quantity,
    ]).toEqual([9, 9, 9]);
  });

  test('S8: a request to cancel holds the order, and buyer data that eBay drops is kept', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    const { id } = rig.sell(listing, 1, { email: 'avery@example.com' });
    await rig.onlyOrder({ status: OrderStatus.Ready });
    rig.shop.change(id, {
      cancel_requested: true,
      created_at: new Date(rig.server.clock() - 100 * DAY_MS).toISOString(),
    });
    await rig.onlyOrder({
      hold: 'cancel_requested',
      detail: { email: 'avery@example.com', shippingAddress: { name: 'Avery Sample' } },
    });
  });

  test("the account-deletion address answers eBay's challenge, and erases that buyer alone", async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 10);
    await rig.goLive(listing);
    rig.sell(listing, 1, { status: 'shipped', shipped_at: rig.server.clock().toISOString() });
    await rig.onlyOrder({ status: OrderStatus.Shipped });
    const address = (await rig.detail()).account_deletion_url;
    const expected = createHash('sha256')
      .update(`abc${rig.platform.settings.verificationToken}${address}`)
      .digest('hex');
    expect(await (await fetch(`${address}?challenge_code=abc`)).json()).toEqual({
      challengeResponse: expected,
    });

    for (const [username, erased] of [
      ['someone_else', false],
      ['avery_sample', true],
    ]) {
      const body = JSON.stringify({ notification: { data: { username, userId: 'x' } } });
      expect(
        (
          await fetch(address, {
            method: 'POST',
            headers: { 'content-type': 'application/json' },
            body,
          })
        ).status,
      ).toBe(200);
      expect((await rig.seller.orders())[0].detail.shippingAddress === null).toBe(erased);
    }
  });
});
