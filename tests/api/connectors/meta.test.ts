import { describe, expect } from 'vitest';
import { HOUR_MS, MINUTE_MS } from '../../../src/domain/time.ts';
import { meta } from '../../../src/server/connectors/meta/connector.ts';
import { MetaSimulator } from '../../../src/simulators/meta/simulator.ts';
import { describeBehaviour } from '../../support/connector-behaviour.ts';
import { connectorTest } from '../../support/connector-rig.ts';
import { ListingEditor } from '../../support/listing-editor.ts';

const test = connectorTest(MetaSimulator);
describeBehaviour(test, meta);

const listingOf = async (rig, product) => (await rig.seller.product(product)).listings[0];
const adjustAll = (rig, products, delta) =>
  rig.seller.push(
    ...products.map(({ id }) => ({ name: 'stock.adjust', args: { productId: id, delta } })),
  );

describe('Meta', () => {
  test("a wrong token or another shop's catalogue is refused, and the channel says where orders come from", async ({
    rig,
  }) => {
    const connect = (changes) =>
      rig.connect({ settings: { ...rig.platform.settings, ...changes } });
    await expect(connect({ accessToken: 'wrong' })).rejects.toThrow('did not accept the token');
    await expect(connect({ commerceId: '7' })).rejects.toThrow("is not commerce account 7's");
    await connect({ commerceId: rig.platform.commerceId });
    expect((await rig.detail()).noOrders).toContain('through your storefront');
  });

  test('figures that a feed has overwritten are found and repaired', async ({ rig }) => {
    const listing = rig.list('MUG', 5, { price: '1234.50' });
    await rig.goLive(listing);
    await rig.seller.put(`/api/channels/${rig.channel.id}`, { repairsDrift: true });
    Object.assign(listing, { quantity: 50, price: '9.00' });
    await rig.act('check');
    await rig.until(() => expect(listing).toMatchObject({ quantity: 5, price: '1234.50' }));
  });

  test('an update never creates an item, and a refusal that comes later is shown', async ({
    rig,
  }) => {
    const listings = ['A', 'B', 'C'].map((sku) => rig.list(sku, 5));
    const products = await rig.goLive(...listings);
    for (const id of ['A', 'B']) rig.shop.listings.delete(id);
    await adjustAll(rig, products, 1);
    await rig.settled();
    expect([...rig.shop.listings.values()]).toMatchObject([{ sku: 'C', quantity: 6 }]);
    expect((await rig.detail()).listings.failed).toBe(2);
    expect((await listingOf(rig, products[0])).error).toBe('No item has this retailer ID.');
  });

  test('changes are collected into a batch a minute, which is split if it is too large', async ({
    rig,
  }) => {
    const listings = ['A', 'B', 'C'].map((sku) => rig.list(sku, 5));
    const products = await rig.goLive(...listings);
    const { batchesAtMs } = rig.platform;
    await rig.adjust(products[0], 1);
    await expect.poll(() => batchesAtMs.length).toBe(1);
    rig.platform.largestBatch = 2;
    for (const product of products) await rig.adjust(product, 2);
    await rig.settled();
    expect(listings.map(({ quantity }) => quantity)).toEqual([8, 7, 7]);
    expect([batchesAtMs.length, batchesAtMs[1] - batchesAtMs[0] >= MINUTE_MS]).toEqual([3, true]);
  });

  test('a limit that comes as a 400 is waited out for as long as Meta says', async ({ rig }) => {
    const listing = rig.list('MUG', 5);
    const [mug] = await rig.goLive(listing);
    let tries = 0;
    rig.platform.intercept = ({ method }) => void (tries += Number(method === 'POST'));
    rig.platform.batchesPerHour = 1;
    rig.platform.batchesAtMs.push(rig.server.clock() - HOUR_MS + 5 * MINUTE_MS);
    await rig.adjust(mug, 1);
    await rig.until(() => expect(listing.quantity).toBe(6));
    expect(tries).toBe(2);
  });

  test('a batch that is never finished is not taken for sent', async ({ rig }) => {
    const [mug] = await rig.goLive(rig.list('MUG', 5));
    rig.platform.catalogue.isStalled = true;
    await rig.adjust(mug, 1);
    await rig.until(async () =>
      expect(await listingOf(rig, mug)).toMatchObject({ quantity: 6, is_push_queued: true }),
    );
    rig.server.clockOffsetMs += 7 * HOUR_MS;
    await rig.settled();
    expect((await listingOf(rig, mug)).error).toContain('never finished');
  });

  test('properties are read and written under their two names, through a batch', async ({
    rig,
  }) => {
    const listing = rig.list('MUG', 5);
    const editor = await ListingEditor.open(rig, (await rig.goLive(listing))[0]);
    const before = editor.report.properties;
    const edits = { title: 'Mug', link: 'https://shop.example/mug', mpn: '0017' };
    await editor.send({ ...edits, brand: null });
    expect(await editor.load('report')).toMatchObject({ issues: [{ severity: 'error' }] });
    expect((await editor.refresh()).properties).toEqual({ ...before, ...edits, brand: undefined });
    expect(listing).toMatchObject({ quantity: 5, price: '10.00' });

    const { issues } = await editor.send({ image_link: 'https://shop.example/a.gif' }, 'refused');
    expect(issues).toMatchObject([{ message: 'The image must be a JPEG or a PNG.' }]);
  });
});
