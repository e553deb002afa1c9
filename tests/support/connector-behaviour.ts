import { randomUUID } from 'node:crypto';
import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../src/domain/time.ts';
import { BUYER } from '../../src/simulators/shop.ts';
import { gate } from './eventually.ts';

/** What a connector must do if it compares a quantity before it writes. */
export function describeCheckingFirst(test) {
  test('a sale that has not been heard of yet is not overwritten', async ({ rig }) => {
    const listing = rig.list('MUG', 10);
    const [mug] = await rig.goLive(listing);
    rig.platform.sendsWebhooks = false;
    const seen = [];
    rig.platform.intercept = () => void seen.push(listing.quantity);
    rig.sell(listing, 4);
    await rig.adjust(mug, -1);
    await rig.until(() => expect(listing.quantity).toBe(5));
    expect(Math.max(...seen)).toBe(6);
  });
}

export function describeDiscounts(test) {
  test("a discount comes off its line's total", async ({ rig }) => {
    const listing = rig.list('MUG', 10, { price: '15.00' });
    await rig.goLive(listing);
    const { id, lines } = rig.sell(listing, 2);
    await rig.onlyOrder({ subtotal: '30.00' });
    rig.server.clockOffsetMs += MINUTE_MS;
    rig.shop.change(id, { lines: [{ ...lines[0], total: '24.00' }] });
    await rig.onlyOrder({ subtotal: '24.00', lines: [{ price: '15.00', total: '24.00' }] });
  });
}

/** What every connector must do, over real HTTP. One that declares `noOrders` is spared whatever needs a sale. */
export function describeBehaviour(test, { noOrders = '', showsUnpaidOrders = true } = {}) {
  const sellingTest = noOrders ? () => undefined : test;

  describe('connecting', () => {
    test('names the store, keeps its secrets, and refuses it a second time', async ({ rig }) => {
      await rig.connect();
      const { seller, platform, channel } = rig;
      expect((await seller.get(`/api/channels/${channel.id}/test`)).data.name).toBe(
        channel.externalName,
      );

      const { types } = await seller.get('/api/channel-types');
      const secrets = types
        .find(({ type }) => type === platform.type)
        .settings.filter(({ kind }) => kind === 'secret');
      const stored = await rig.server.db.selectFrom('channels').selectAll().execute();
      const everything = JSON.stringify([await rig.detail(), stored, rig.server.logs]);
      for (const secret of secrets.flatMap(({ name }) => platform.settings[name] ?? []))
        expect(everything).not.toContain(secret);
      await expect(rig.connect()).rejects.toThrow('That store is already connected, as Store.');
    });

    sellingTest(
      'moving in with open and shipped orders leaves every quantity as the shop had it',
      async ({ rig }) => {
        const listings = [rig.list('MUG', 10), ...rig.listColours()];
        const lastWeek = new Date(rig.server.clock() - 7 * DAY_MS).toISOString();
        rig.sell(listings[0], 2, { created_at: lastWeek, status: 'shipped', shipped_at: lastWeek });
        rig.sell(listings[0], 1, { created_at: lastWeek });
        rig.sell(listings[1], 1, { created_at: lastWeek });
        await rig.connect({ enablePush: true });
        await rig.importListings();

        for (const { id } of (await rig.seller.get('/api/remote-listings')).listings.data)
          await rig.seller.post(`/api/remote-listings/create-product/${id}`, {});
        await rig.settled();
        const products = (await rig.seller.get('/api/products')).products.data;
        expect(
          Object.fromEntries(
            products.map(({ sku, quantity, reserved, price }) => [
              sku,
              [quantity, reserved, price],
            ]),
          ),
        ).toEqual({
          MUG: [7, 1, '10.00'],
          'TEE-BEIGE': [2, 1, '20.00'],
          'TEE-BLACK': [2, 0, '22.00'],
        });
        expect(listings.map(({ quantity }) => quantity)).toEqual([7, 2, 2]);
      },
    );
  });

  if (!noOrders) describeOrders(test, showsUnpaidOrders);

  describe('pushes', () => {
    test('C3, C4: one variation changes, its sibling stays, and a second import finds both linked', async ({
      rig,
    }) => {
      const [beige, black] = rig.listColours();
      const [product] = await rig.goLive(beige, black);
      await rig.adjust(product, -1);
      await rig.until(() => expect(beige.quantity).toBe(2));
      await rig.seller.put(`/api/products/${product.id}`, { price: '21.95' });
      await rig.until(() => expect(beige.price).toBe('21.95'));
      expect(black).toMatchObject({
        quantity: 2,
        price: '22.00',
        variation: { options: { Colour: 'Black' } },
      });
      expect((await rig.importListings()).counts).toMatchObject({
        existing: 2,
        linked: 0,
        unlinked: 0,
      });
    });

    test('a listing that sells out can no longer be bought, and comes back with its stock', async ({
      rig,
    }) => {
      const listing = rig.list('MUG', 4);
      const [mug] = await rig.goLive(listing);
      await rig.adjust(mug, -4);
      await rig.until(() => expect(rig.shop.onSale(listing)).toBe(0));
      await rig.adjust(mug, 9);
      await rig.until(() => expect(rig.shop.onSale(listing)).toBe(9));
    });

    test('a listing that is gone shows why, and delays no other', async ({ rig }) => {
      const [gone, listing] = [rig.list('GONE', 1), rig.list('MUG', 10)];
      const products = await rig.goLive(gone, listing);
      rig.shop.listings.delete(gone.id);
      await rig.seller.push(
        ...products.map(({ id }) => ({ name: 'stock.adjust', args: { productId: id, delta: 2 } })),
      );
      await rig.settled();
      expect(listing.quantity).toBe(12);
      expect((await rig.seller.product(products[0])).listings[0].error).toMatch(/\w/);
    });

    sellingTest(
      'the daily check takes an unseen sale for a sale, and repairs only what has drifted',
      async ({ rig }) => {
        const [sold, edited] = [rig.list('MUG', 10), rig.list('CAP', 5)];
        await rig.goLive(sold, edited);
        rig.platform.sendsWebhooks = false;
        await rig.seller.put(`/api/channels/${rig.channel.id}`, { repairsDrift: true });
        rig.sell(sold, 4);
        edited.quantity = 50;
        const highest = [];
        rig.platform.intercept = () => void highest.push(sold.quantity);

        await rig.act('check');
        await rig.until(() => expect(edited.quantity).toBe(5));
        await rig.settled();
        expect(Math.max(...highest, sold.quantity)).toBe(6);
      },
    );
  });

  describe('under faults', () => {
    test.for([429, 503])('a spell of %i loses no order and no push', async (status, { rig }) => {
      const [sold, counted] = [rig.list('MUG', 10), rig.list('CAP', 5)];
      const [, cap] = await rig.goLive(sold, counted);
      rig.platform.outage = status;
      if (!noOrders) rig.sell(sold);
      await rig.adjust(cap, 2);
      await rig.until(async () => expect((await rig.detail()).error).not.toBeNull());

      rig.platform.outage = undefined;
      if (!noOrders) await rig.onlyOrder({ status: OrderStatus.Ready });
      await rig.settled();
      expect([sold.quantity, counted.quantity]).toEqual([noOrders ? 10 : 9, 7]);
    });

    test('a push whose answer is lost ends right', async ({ rig }) => {
      const listing = rig.list('MUG', 10);
      const [mug] = await rig.goLive(listing);
      rig.loseAnswer(() => listing.quantity === 6);
      await rig.adjust(mug, -4);
      await rig.settled();
      expect([listing.quantity, (await rig.detail()).listings.failed]).toEqual([6, 0]);
    });

    test('an import outlives tokens that expire between pages, and a restart', async ({ rig }) => {
      for (let number = 1; number <= 10; number++) rig.list(`P${number}`, number);
      await rig.connect();
      // A poll would shift the count, and a token could then expire before its first use.
      await rig.server.db.updateTable('channels').set({ next_poll_at: null }).execute();
      const stalled = gate();
      let calls = 0;
      rig.platform.intercept = async () => {
        calls += 1;
        if (calls === 2 || calls === 9) rig.platform.expireTokens?.();
        if (calls !== 3) return;
        stalled.open();
        await gate().opened;
      };
      const { task } = await rig.seller.post(`/api/remote-listings/init-job/${rig.channel.id}`);
      await stalled.opened;
      await rig.server.restart();

      await rig.until(async () =>
        expect((await rig.seller.get(`/api/tasks/${task.id}`)).task.status).toBe('done'),
      );
      expect((await rig.detail()).listings.unlinked).toBe(10);
    });
  });
}

function describeOrders(test, showsUnpaidOrders) {
  describe('orders', () => {
    test('S6: a sale, however often it is reported, is one Ready order with its buyer and money', async ({
      rig,
    }) => {
      const listing = rig.list('MUG', 10, { price: '12.35' });
      const [mug] = await rig.goLive(listing);
      const sale = rig.sell(listing, 2, { shipping_paid: '4.50' });
      if (rig.platform.webhookUrl)
        await Promise.all([1, 2, 3].map(() => rig.platform.deliver(sale)));
      await rig.onlyOrder({
        status: OrderStatus.Ready,
        subtotal: '24.70',
        lines: [{ product_id: mug.id, quantity: 2, price: '12.35' }],
        detail: {
          shippingPaid: '4.50',
          shippingAddress: {
            name: 'Avery Sample',
            city: 'Portland',
            state: 'OR',
            postalCode: '97201',
          },
        },
      });
      await rig.act('sync');
      await rig.settled();
      expect([
        (await rig.seller.orders()).length,
        await rig.seller.quantity(mug),
        listing.quantity,
      ]).toEqual([1, 8, 8]);
    });

    test('S7: many orders come through pages, and an unknown listing holds up none', async ({
      rig,
    }) => {
      const listing = rig.list('MUG', 20);
      const [mug] = await rig.goLive(listing);
      rig.platform.sendsWebhooks = false;
      rig.sell(rig.list('UNKNOWN', 5));
      for (let sale = 0; sale < 7; sale++) rig.sell(listing);
      await rig.until(async () => expect(await rig.seller.orders()).toHaveLength(8));
      expect(await rig.seller.quantity(mug)).toBe(13);
    });

    test('an order that changes between two pages makes no other be skipped', async ({ rig }) => {
      const listing = rig.list('MUG', 10);
      rig.platform.sendsWebhooks = false;
      const [first] = [90, 80, 70, 60, 50].map((minutes) =>
        rig.sell(listing, 1, {
          created_at: new Date(rig.server.clock() - minutes * MINUTE_MS).toISOString(),
          address: { ...BUYER, city: minutes === 90 ? 'Firstborough' : 'Salem' },
        }),
      );
      const { onExchange } = rig.platform;
      rig.platform.onExchange = (exchange) => {
        if (exchange.response.body.includes('Firstborough')) {
          rig.platform.onExchange = onExchange;
          rig.shop.change(first.id, {});
        }
        return onExchange(exchange);
      };
      await rig.connect();
      expect(rig.platform.onExchange).toBe(onExchange);
      expect(await rig.seller.orders()).toHaveLength(5);
    });

    test('a later payment, address and cancellation each reach the order', async ({ rig }) => {
      const listing = rig.list('MUG', 10);
      const [mug] = await rig.goLive(listing);
      const sale = rig.sell(listing, 3, { status: 'pending' });
      if (showsUnpaidOrders) await rig.onlyOrder({ status: OrderStatus.Waiting });
      rig.shop.change(sale.id, { status: 'paid', address: { ...sale.address, city: 'Salem' } });
      await rig.onlyOrder({
        status: OrderStatus.Ready,
        detail: { shippingAddress: { city: 'Salem' } },
      });
      rig.shop.change(sale.id, { status: 'cancelled' });
      await rig.onlyOrder({ status: OrderStatus.Cancelled });
      await rig.settled();
      expect([await rig.seller.quantity(mug), listing.quantity]).toEqual([10, 10]);
    });

    test('C1: an order that first shows hours after its own time is found by the daily sweep', async ({
      rig,
    }) => {
      const listing = rig.list('MUG', 10);
      await rig.goLive(listing);
      rig.platform.sendsWebhooks = false;
      rig.sell(listing, 1, {
        created_at: new Date(rig.server.clock() - 3 * HOUR_MS).toISOString(),
      });
      await rig.makeSweepDue();
      await rig.onlyOrder({ status: OrderStatus.Ready });
    });

    test('a shipment is confirmed exactly once, even if the answer is lost', async ({ rig }) => {
      const listing = rig.list('MUG', 10);
      await rig.goLive(listing);
      const sale = rig.sell(listing, 2);
      const order = await rig.onlyOrder({ status: OrderStatus.Ready });
      const tracking = { number: '9400111899223197428490', carrier: 'USPS' };
      await rig.seller.command('order.addTracking', {
        orderId: order.id,
        client_id: randomUUID(),
        ...tracking,
      });

      rig.loseAnswer(() => rig.shop.orders.get(sale.id).status === 'shipped');
      await rig.seller.mark(order, OrderStatus.Shipped);
      await rig.onlyOrder({ status: OrderStatus.Shipped, confirmation: 'sent' });
      expect(rig.shop.orders.get(sale.id).tracking).toMatchObject([{ number: tracking.number }]);
    });
  });
}
