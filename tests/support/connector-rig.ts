import { TZDate } from '@date-fns/tz';
import { expect, inject, test as base, vi } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/domain/accounts/config.ts';
import { MINUTE_MS } from '../../src/domain/time.ts';
import { gate } from './eventually.ts';
import { TestServer } from './server.ts';

/** A seller with one simulated platform, and a clock that runs fast whenever the test waits. */
class Rig {
  server;
  seller;
  platform;
  channel;

  constructor(server, seller, platform) {
    Object.assign(this, { server, seller, platform });
  }

  get shop() {
    return this.platform.shop;
  }

  list(sku, quantity, more = {}) {
    return this.shop.list({
      id: sku,
      sku,
      title: `Title of ${sku}`,
      price: '10.00',
      quantity,
      ...more,
    });
  }

  /** Two variations of one listing. */
  listColours() {
    return [
      ['Beige', 3, '20.00'],
      ['Black', 2, '22.00'],
    ].map(([Colour, quantity, price]) =>
      this.list(`TEE-${Colour.toUpperCase()}`, quantity, {
        price,
        variation: { of: 'Tee', options: { Colour } },
      }),
    );
  }

  sell(listing, quantity = 1, details = {}) {
    return this.shop.sell({ items: [{ listingId: listing.id, quantity }], ...details });
  }

  /** Repeats `check` until it passes, while minutes go by for polls, backoff and rate limits. */
  until(check) {
    return vi.waitFor(
      async () => {
        this.server.clockOffsetMs += 10_000;
        return check();
      },
      { timeout: 40_000, interval: 40 },
    );
  }

  async connect(options = {}) {
    const { seller, platform } = this;
    const body = {
      type: platform.type,
      internalName: 'Store',
      settings: platform.settings,
      ...options,
    };
    this.channel = (await seller.post('/api/channels', body)).channel;
    if (this.channel.awaitsSignIn) {
      const { url } = await seller.get(`/api/channels/${this.channel.id}/oauth-login-url`);
      this.channel = (
        await seller.post('/api/channels/oauth', { url: platform.consent(url) })
      ).channel;
    }
    if (this.channel.noOrders) return;
    await this.until(async () => expect((await this.detail()).orders_fetched_at).not.toBeNull());
  }

  async importListings() {
    const { task } = await this.seller.post(`/api/remote-listings/init-job/${this.channel.id}`);
    return this.until(async () => {
      const current = (await this.seller.get(`/api/tasks/${task.id}`)).task;
      expect(current.status).not.toBe('running');
      return current;
    });
  }

  /** Gives each listing a product that matches it, connects, links them and starts sending. */
  async goLive(...listings) {
    const products = [];
    for (const { sku, quantity, price } of listings)
      products.push(await this.seller.addProduct(sku, quantity, { price }));
    await this.connect({ enablePush: true });
    expect(await this.importListings()).toMatchObject({
      status: 'done',
      counts: { linked: listings.length },
    });
    return products;
  }

  detail() {
    return this.seller.channel(this.channel);
  }

  act(name) {
    return this.seller.post(`/api/channels/${this.channel.id}/${name}`);
  }

  makeSweepDue() {
    return this.server.db
      .updateTable('channels')
      .set({ swept_at: '2000-01-01T00:00:00.000Z' })
      .where('id', '=', this.channel.id)
      .execute();
  }

  adjust(product, delta) {
    return this.seller.command('stock.adjust', { productId: product.id, delta });
  }

  settled() {
    return this.until(async () =>
      expect(await this.detail()).toMatchObject({ error: null, listings: { queued: 0 } }),
    );
  }

  onlyOrder(expected) {
    return this.until(async () => {
      const orders = await this.seller.orders();
      expect(orders).toMatchObject([expected]);
      return orders[0];
    });
  }

  /** Lets the call that `hook` first says yes to have no answer, so that it times out. */
  loseAnswer(isIt) {
    const { timing } = this.server.services;
    const [usual, watching] = [timing.channelTimeoutMs, this.platform.onExchange];
    timing.channelTimeoutMs = 1500;
    this.platform.onExchange = async (exchange) => {
      await watching(exchange);
      if (!isIt(exchange)) return;
      timing.channelTimeoutMs = usual;
      this.platform.onExchange = watching;
      await gate().opened;
    };
  }
}

/** Gives a `test` whose `rig` has a fresh account and a fresh simulator of this class. */
export function connectorTest(Platform) {
  return base.extend({
    server: [
      async ({}, use) => {
        const server = await TestServer.start({ timing: { pollEveryMs: MINUTE_MS } });
        await use(server);
        await server.stop();
      },
      { scope: 'file' },
    ],
    async rig({ server }, use) {
      const seller = await server.seller();
      await putOffDailyCheck(server, seller);
      const platform = await new Platform({
        name: 'Fern & Ridge',
        clock: server.clock,
        pageSize: 3,
      }).listen();
      const check = await contractOf(platform);
      const breaches = [];
      platform.onExchange = async (exchange) => void breaches.push(...(await check(exchange)));
      server.simulate(seller, platform);

      await use(new Rig(server, seller, platform));
      await server.db.updateTable('channels').set({ paused: 1, next_poll_at: null }).execute();
      await platform.stop();
      expect([...new Set(breaches), ...(await server.faults())]).toEqual([]);
    },
  });
}

/** Hours go by in a test, so at some times of day the daily check would fall in the midst of it. */
function putOffDailyCheck(server, seller) {
  const payload = new TZDate(server.clock(), DEFAULT_CONFIG.timezone).getHours();
  return seller.post('/api/configurations', { name: 'get_missing_orders_hour', payload });
}

/** Among the external tests, this finds what is wrong with an exchange by the vendor's own description. */
async function contractOf({ type }) {
  if (!inject('checksContracts')) return () => [];
  return (await import(`../external/contracts/${type}.ts`)).check;
}
