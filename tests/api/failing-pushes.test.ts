import { describe, expect } from 'vitest';
import { OrderStatus } from '../../src/domain/orders/status.ts';
import { MINUTE_MS } from '../../src/domain/time.ts';
import { pushToChannel } from '../../src/server/features/channels/push.ts';
import { laneOf } from '../../src/server/jobs/queue.ts';
import { sell, shown, test as base } from '../support/api-test.ts';
import { gate } from '../support/eventually.ts';

// The clock stands still in these tests, so whatever arrives has waited for no backoff.

const test = base.extend({
  async shopOf({ server, seller }, use) {
    await use(async (count) => {
      const products = [];
      for (let n = 1; n <= count; n++) products.push(await seller.addProduct(`P${n}`, 5));
      const store = await server.storefront(products);
      const channel = await seller.connect(store);
      server.stoppedAtMs = Date.now();
      return shop(server, seller, { products, store, channel });
    });
    server.stoppedAtMs = undefined;
    await server.db.updateTable('channels').set({ paused: 1 }).execute();
  },
});

function shop(server, seller, { products, store, channel }) {
  const job = { name: 'channel.push', channelId: channel.id, accountId: seller.ids.accountId };
  const failed = [];
  const inItsLane = (work) => server.services.peers.exclusively(laneOf(job), work);
  return {
    products,
    store,
    /** The calls that `failWhen` has failed. */
    failed,
    quantities: () => products.map((product) => shown(store, product).quantity),
    health: () => seller.channel(channel),
    problems: async () =>
      (await seller.get('/api/notifications')).messages
        .filter(({ payload }) => payload.data.type === 'danger')
        .map(({ payload }) => payload.data.message),
    /** No push begins in between, so that these make one batch. */
    take: (some, units = 1) =>
      inItsLane(() =>
        seller.push(
          ...some.map(({ id }) => ({
            name: 'stock.adjust',
            args: { productId: id, delta: -units },
          })),
        ),
      ),
    inItsLane,

    failWhen(pattern, answer = () => 500) {
      store.intercept = ({ url, body }) => {
        if (!pattern.test(url.pathname + body)) return undefined;
        failed.push(body);
        return answer();
      };
    },
    mend: () => (store.intercept = () => undefined),

    /** Lets time go by, and ends once all that was due by then has been tried. */
    async pass(durationMs = 0, times = 1) {
      for (let turn = 0; turn < times; turn++) {
        server.clockOffsetMs += durationMs;
        await inItsLane((signal) =>
          pushToChannel(server.services, job, { signal, isLastTry: false }),
        );
      }
    },

    async sellUnits(count) {
      const sales = Array.from({ length: count }, () => sell(store, products.at(-1)));
      await expect.poll(() => seller.orders()).toHaveLength(count);
      const orders = [];
      for (const { id } of sales) orders.push((await seller.orders(`externalId=${id}`))[0]);
      return { sales, orders };
    },
  };
}

describe('a listing that fails', () => {
  test('in a batch holds up no other, shows its error, and is sent when that works', async ({
    shopOf,
    seller,
  }) => {
    const { products, quantities, health, take, failWhen, mend, pass } = await shopOf(12);
    failWhen(/"P(1|9)"/);
    await take(products);
    await expect.poll(quantities).toEqual([5, 4, 4, 4, 4, 4, 4, 4, 5, 4, 4, 4]);
    await pass();
    expect(await health()).toMatchObject({ error: null, listings: { failed: 2 } });
    expect((await seller.product(products[0])).listings[0].error).toContain('Down for maintenance');

    await take([products[0]], 2);
    mend();
    await pass(1000);
    expect(quantities()).toEqual([2, ...Array(11).fill(4)]);
    expect(await health()).toMatchObject({ listings: { failed: 0, queued: 0 } });
  });

  test('as forbidden holds up no other', async ({ shopOf }) => {
    const { products, quantities, health, take, failWhen, pass } = await shopOf(3);
    failWhen(/"P1"/, () => 403);
    await take(products);
    await pass();
    expect(quantities()).toEqual([5, 4, 4]);
    expect(await health()).toMatchObject({ error: null, listings: { failed: 1 } });
  });

  test('by timing out holds up no other', async ({ shopOf, server }) => {
    const { products, quantities, health, take, failWhen } = await shopOf(2);
    const { timing } = server.services;
    const usual = timing.channelTimeoutMs;
    timing.channelTimeoutMs = 100;
    failWhen(/"P1"/, () => gate().opened);
    await take([products[0]]);
    await expect.poll(health).toMatchObject({ error: 'The store did not answer.' });

    timing.channelTimeoutMs = usual;
    failWhen(/"P1"/);
    await take([products[1]]);
    await expect.poll(quantities).toEqual([5, 4]);
  });

  test.for([1, 12])(
    '%i times while nothing else is due keeps no later sale waiting',
    async (tries, { shopOf }) => {
      const { products, failed, quantities, health, take, failWhen, pass } = await shopOf(2);
      failWhen(/"P1"/);
      await take([products[0]]);
      await pass();
      await pass(MINUTE_MS, tries - 1);
      expect(failed).toHaveLength(tries);

      await take([products[1]], 5);
      await expect.poll(quantities).toEqual([5, 0]);
      await pass();
      expect(await health()).toMatchObject({ error: null, listings: { failed: 1 } });
    },
  );

  test('for long is tried at once when it sells out, and then each minute for about an hour', async ({
    shopOf,
  }) => {
    const { products, failed, take, failWhen, pass } = await shopOf(2);
    failWhen(/"P1"/);
    await take(products);
    await pass();
    await pass(10 * MINUTE_MS, 11);

    failed.length = 0;
    await take([products[0]], 4);
    await pass();
    expect(failed.map((body) => JSON.parse(body).updates)).toMatchObject([[{ quantity: 0 }]]);
    await pass(MINUTE_MS, 48);
    expect(failed).toHaveLength(49);
    await pass(MINUTE_MS, 5);
    expect(failed).toHaveLength(49);
  });

  test('is tried ever more rarely while the others sell, and announced once', async ({
    shopOf,
  }) => {
    const { products, failed, problems, take, failWhen, pass } = await shopOf(2);
    failWhen(/"P1"/);
    await take(products);
    await pass();
    await pass(MINUTE_MS, 7);
    expect(await problems()).toEqual([expect.stringContaining('Listing P1 keeps')]);

    await pass(10 * MINUTE_MS);
    failed.length = 0;
    for (let sale = 0; sale < 2; sale++) await take([products[1]]).then(() => pass(30_000));
    expect(failed).toEqual([]);
    await pass(10 * MINUTE_MS);
    expect([failed.length, (await problems()).length]).toEqual([1, 1]);
  });
});

describe('a shipment that fails', () => {
  test('holds up no other shipment and no quantity', async ({ shopOf, seller }) => {
    const { products, store, quantities, take, failWhen, mend, pass, sellUnits } = await shopOf(2);
    const { sales, orders } = await sellUnits(2);
    const shipped = () => sales.map(({ id }) => store.shop.orders.get(id).status === 'shipped');
    failWhen(new RegExp(`/${sales[0].id}/shipment`));
    for (const order of orders) await seller.mark(order, OrderStatus.Shipped).then(() => pass());
    await take([products[0]]);
    await expect.poll(quantities).toEqual([4, 3]);
    expect(shipped()).toEqual([false, true]);
    expect(await seller.orders(`externalId=${sales[0].id}`)).toMatchObject([
      { confirmation: 'due', confirmation_error: expect.stringContaining('Down for maintenance') },
    ]);

    mend();
    await pass(MINUTE_MS);
    expect(shipped()).toEqual([true, true]);
  });

  test('as forbidden keeps no quantity waiting, and is announced once for all', async ({
    shopOf,
    seller,
  }) => {
    const { products, quantities, problems, take, failWhen, pass, sellUnits } = await shopOf(2);
    const { orders } = await sellUnits(2);
    failWhen(/\/shipment/, () => 403);
    for (const [index, order] of orders.entries()) {
      await seller.mark(order, OrderStatus.Shipped);
      await pass();
      await take([products[0]]);
      await pass();
      expect(quantities()[0]).toBe(4 - index);
    }
    expect(await problems()).toEqual([expect.stringContaining('did not accept the credentials')]);
  });

  test('like all the others is not repeated for each, and still no quantity waits', async ({
    shopOf,
    seller,
  }) => {
    const {
      products,
      store,
      failed,
      quantities,
      take,
      inItsLane,
      failWhen,
      mend,
      pass,
      sellUnits,
    } = await shopOf(2);
    shown(store, products[1]).quantity = 7;
    const { orders } = await sellUnits(7);
    failWhen(/\/shipment/);
    const ids = orders.map(({ id }) => id);
    await inItsLane(() =>
      seller.post('/api/orders/status-update', {
        orders: ids.join(),
        markAs: OrderStatus.Shipped,
      }),
    );
    await pass(0, 2);
    expect(failed).toHaveLength(5);
    await take([products[0]]);
    await expect.poll(() => quantities()[0]).toBe(4);
    // That success has the shipments tried again, which must be over before the clock moves.
    await pass();

    mend();
    await pass(MINUTE_MS);
    expect((await seller.orders()).map((order) => order.confirmation)).toEqual(
      Array(7).fill('sent'),
    );
  });
});

describe('a channel', () => {
  test('that is down gets few calls, ever more rarely, is announced once, and catches up at once', async ({
    shopOf,
  }) => {
    const { products, failed, quantities, health, problems, take, failWhen, mend, pass } =
      await shopOf(12);
    failWhen(/\/listings/, () => 503);
    await take(products);
    await pass(0, 2);
    expect(failed).toHaveLength(5);

    await pass(MINUTE_MS, 20);
    expect(await health()).toMatchObject({
      error: expect.stringContaining('Down for maintenance'),
      listings: { failed: 12 },
    });
    expect(await problems()).toHaveLength(1);
    failed.length = 0;
    await pass(10_000, 3);
    expect(failed).toHaveLength(0);
    await pass(MINUTE_MS);
    expect(failed).toHaveLength(1);

    mend();
    await pass(MINUTE_MS);
    expect(quantities()).toEqual(Array(12).fill(4));
    expect(await health()).toMatchObject({ error: null, listings: { failed: 0, queued: 0 } });
  });

  test('that is back is sent what failed in growing batches, the sold-out first', async ({
    shopOf,
  }) => {
    const { products, failed, take, failWhen, pass } = await shopOf(12);
    failWhen(/\/listings/);
    await take(products);
    await take([products[7]], 4);
    await pass(MINUTE_MS, 20);

    failWhen(/\/listings/, () => undefined);
    failed.length = 0;
    await pass(MINUTE_MS);
    const batches = failed.map((body) => JSON.parse(body).updates.map(({ quantity }) => quantity));
    expect(batches.map(({ length }) => length)).toEqual([1, 2, 4, 5]);
    expect(batches.slice(0, 2).flat()).toContain(0);
  });

  test('that is back is found so at once, however many listings are known to fail', async ({
    shopOf,
    server,
  }) => {
    const { products, quantities, take, failWhen, pass } = await shopOf(4);
    failWhen(/"P[12]"/);
    await take(products.slice(0, 3));
    await pass();
    await pass(10 * MINUTE_MS, 14);

    failWhen(/\/listings/);
    await take([products[3]], 5);
    await pass();
    // Both have waited longer than the one that has sold out.
    await server.db
      .updateTable('listings')
      .set({ retry_at: '2000' })
      .where('failures', '>', 6)
      .execute();
    failWhen(/"P[12]"/);
    await pass(MINUTE_MS);
    expect(quantities()).toEqual([5, 5, 4, 0]);
  });

  test('that asks us to slow down is sent nothing, and no listing is blamed', async ({
    shopOf,
  }) => {
    const { products, failed, quantities, health, take, failWhen, mend, pass } = await shopOf(2);
    failWhen(/"P1"/, () => 429);
    for (const product of products) await take([product]).then(() => pass());
    expect([failed.length, quantities(), (await health()).listings.failed]).toEqual([1, [5, 5], 0]);

    mend();
    await pass(1000);
    expect(quantities()).toEqual([4, 4]);
  });

  test('has a later fault announced too, and its error goes with what was owed', async ({
    shopOf,
    server,
  }) => {
    const { products, health, problems, take, failWhen, pass } = await shopOf(2);
    failWhen(/\/listings/);
    await take([products[0]]);
    await pass(MINUTE_MS, 8);

    failWhen(/\/listings/, () => 403);
    await take([products[1]]);
    await pass();
    expect((await problems())[0]).toContain('did not accept the credentials');
    await server.db.updateTable('listings').set({ push_version: null }).execute();
    await pass(MINUTE_MS);
    expect(await health()).toMatchObject({ error: null });
  });
});
