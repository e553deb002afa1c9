import { describe, expect } from 'vitest';
import { OrderStatus } from '../../../src/domain/orders/status.ts';
import { HOUR_MS } from '../../../src/domain/time.ts';
import { EtsySimulator } from '../../../src/simulators/etsy/simulator.ts';
import {
  describeBehaviour,
  describeCheckingFirst,
  describeDiscounts,
} from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';

const test = connectorTest(EtsySimulator);
describeBehaviour(test);
describeDiscounts(test);
describeCheckingFirst(test);

const onSale = (rig, listings) => listings.map((listing) => rig.shop.onSale(listing));
const errorOf = async (rig, product) => (await rig.seller.product(product)).listings[0].error;

describe('signing in', () => {
  async function begin({ seller, platform }) {
    const body = { type: 'etsy', internalName: 'Etsy', settings: platform.settings };
    const { channel } = await seller.post('/api/channels', body);
    return platform.consent((await seller.get(`/api/channels/${channel.id}/oauth-login-url`)).url);
  }
  const problemWith = async (user, url) =>
    JSON.stringify((await user.send('POST', '/api/channels/oauth', { url })).body);

  test('is completed only by whoever began it, unaltered and in time', async ({ rig, server }) => {
    const address = await begin(rig);
    const colleague = await server.colleague(rig.seller, ['ChannelConfig']);
    expect(await problemWith(colleague, address)).toContain('not begun by you');
    expect(await problemWith(rig.seller, address.replace('state=', 'state=AAAA'))).toContain(
      'not begun by you',
    );
    expect(await problemWith(rig.seller, 'the code')).toContain('Paste the whole address');
    expect(await problemWith(rig.seller, 'https://localhost/?error=access_denied')).toContain(
      'access_denied',
    );
    server.clockOffsetMs += HOUR_MS;
    expect(await problemWith(rig.seller, address)).toContain('has expired');
  });

  test('a wrong secret is refused before anyone signs in', async ({ rig }) => {
    const settings = { ...rig.platform.settings, sharedSecret: 'wrong' };
    await expect(rig.connect({ settings })).rejects.toThrow('Etsy did not accept the credentials');
  });

  test('a revoked sign-in is asked for again, and another shop cannot take its place', async ({
    rig,
  }) => {
    await rig.connect();
    rig.platform.refreshToken = undefined;
    rig.platform.expireTokens();
    await rig.until(async () => expect((await rig.detail()).awaitsSignIn).toBe(true));
    expect(JSON.stringify(await rig.seller.get('/api/notifications'))).toContain(
      'Etsy has ended this sign-in',
    );

    const signIn = async () =>
      rig.platform.consent(
        (await rig.seller.get(`/api/channels/${rig.channel.id}/oauth-login-url`)).url,
      );
    rig.platform.shopId += 1;
    expect(await problemWith(rig.seller, await signIn())).toContain('which is another store');
    rig.platform.shopId -= 1;
    const { channel } = await rig.seller.post('/api/channels/oauth', { url: await signIn() });
    expect(channel).toMatchObject({ awaitsSignIn: false, error: null });
  });
});

describe('variations', () => {
  test('when the last one sells out and another comes back, only that one is on sale', async ({
    rig,
  }) => {
    const listings = rig.listColours();
    const [beige, black] = await rig.goLive(...listings);
    await rig.adjust(beige, -3);
    await rig.adjust(black, -2);
    await rig.until(() => expect(onSale(rig, listings)).toEqual([0, 0]));
    await rig.settled();
    await rig.adjust(beige, 5);
    await rig.until(() => expect(onSale(rig, listings)).toEqual([5, 0]));
  });

  test('a listing that sold out on Etsy is renewed with the right quantities', async ({ rig }) => {
    const listings = rig.listColours();
    const [beige] = await rig.goLive(...listings);
    for (const listing of listings) rig.sell(listing, listing.quantity);
    await rig.until(async () => expect(await rig.seller.orders()).toHaveLength(2));
    await rig.settled();
    await rig.adjust(beige, 2000);
    await rig.until(() => expect(onSale(rig, listings)).toEqual([999, 0]));
  });

  test('a listing that the seller deactivated stays so, and sold-out variations can be hidden', async ({
    rig,
  }) => {
    const [listing, ...colours] = [rig.list('MUG', 3), ...rig.listColours()];
    rig.platform.listings.setState(rig.platform.listings.idOf(listing), 'inactive');
    const [mug, beige] = await rig.goLive(listing, ...colours);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, {
      settings: { disableZeroVariations: '1' },
    });
    await rig.adjust(mug, 4);
    await rig.adjust(beige, -3);
    await rig.settled();
    expect([listing, ...colours].map(({ quantity, isHidden }) => [quantity, isHidden])).toEqual([
      [7, true],
      [0, true],
      [2, false],
    ]);
  });

  test('a price that is refused keeps no quantity back', async ({ rig }) => {
    const [beige, black] = rig.listColours();
    const [product] = await rig.goLive(beige, black);
    await rig.seller.put(`/api/products/${product.id}`, { price: '0.10', quantity: 1 });
    await rig.settled();
    await rig.adjust(product, -1);
    await rig.settled();
    expect([beige.quantity, beige.price, black.quantity]).toEqual([0, '20.00', 2]);
    expect(await errorOf(rig, product)).toContain('Etsy refused');
  });

  test('a shared price changes only for all at once', async ({ rig }) => {
    const listings = rig.listColours();
    listings[1].price = '20.00';
    rig.platform.listings.shared.price.add(rig.platform.listings.idOf(listings[0]));
    const [beige, black] = await rig.goLive(...listings);
    await rig.seller.put(`/api/products/${beige.id}`, { price: '25.00', quantity: 9 });
    await rig.settled();
    expect([listings[0].quantity, listings[0].price, await errorOf(rig, beige)]).toEqual([
      9,
      '20.00',
      expect.stringContaining('shares one price'),
    ]);

    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: false });
    await rig.seller.put(`/api/products/${black.id}`, { price: '25.00' });
    await rig.act('sync');
    // They stay together also when a batch that has failed is halved.
    rig.platform.outage = 503;
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { enablePush: true });
    await rig.until(async () => expect(await errorOf(rig, black)).toContain('had an error'));
    rig.platform.outage = undefined;
    await rig.until(() => expect(listings.map(({ price }) => price)).toEqual(['25.00', '25.00']));
  });

  test('variations with one quantity between them are sent nothing', async ({ rig }) => {
    const listings = rig.listColours();
    rig.platform.listings.shared.quantity.add(rig.platform.listings.idOf(listings[0]));
    const [beige] = await rig.goLive(...listings);
    await rig.adjust(beige, 10);
    expect((await rig.detail()).listings.queued).toBe(0);
    expect((await rig.seller.product(beige)).listings[0].unmanaged).toContain(
      'shares one quantity',
    );
  });
});

describe('receipts', () => {
  test('a line without a SKU finds its variation, even when the list leaves that out', async ({
    rig,
  }) => {
    const variation = { of: 'Tea & Cake', options: { Size: '10" x 12"' } };
    const listing = rig.list('TRAY', 5, { variation });
    const [tray] = await rig.goLive(listing);
    rig.platform.omitsProductData = true;
    const sale = rig.sell(listing, 1, { gift_message: "Mum's <3" });
    Object.assign(sale.lines[0], { sku: null, personalisation: 'A & B' });
    await rig.onlyOrder({
      lines: [
        {
          product_id: tray.id,
          personalisation: 'Personalization: A & B',
          title: 'Tea & Cake, Size: 10" x 12" (as pictured)',
        },
      ],
      detail: { giftMessage: "Mum's <3" },
    });
  });

  test('one whose address Etsy withholds waits in Check', async ({ rig }) => {
    const listing = rig.list('MUG', 5);
    await rig.goLive(listing);
    rig.sell(listing, 1, { address: null });
    await rig.onlyOrder({ status: OrderStatus.Check, hold: 'missing_address' });
  });
});
