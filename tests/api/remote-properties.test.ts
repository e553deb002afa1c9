import { describe, expect } from 'vitest';
import { DAY_MS, HOUR_MS } from '../../src/domain/time.ts';
import { AmazonSimulator } from '../../src/simulators/amazon/simulator.ts';
import { connectorTest } from '../support/connector-rig.ts';
import { entries, ListingEditor } from '../support/listing-editor.ts';

const test = connectorTest(AmazonSimulator);

async function openMug(rig, sku = 'MUG') {
  const listing = rig.list(sku, 5);
  const [mug] = await rig.goLive(listing);
  const held = rig.platform.listings.attributes.of(listing);
  return { listing, mug, held, editor: await ListingEditor.open(rig, mug) };
}

describe('reports', () => {
  test('one is kept for each change, with its issues, and without the price', async ({ rig }) => {
    const { mug, held, editor } = await openMug(rig, `A/B ${'ü?#%'.repeat(14)}`);
    const first = editor.report;
    expect(first).toMatchObject({
      properties: { brand: entries('Fern & Ridge') },
      issues: [{ severity: 'error', field: 'country_of_origin' }],
    });
    expect(first.properties).not.toHaveProperty('purchasable_offer');
    expect((await rig.seller.product(mug)).listings[0].has_remote_issues).toBe(true);
    expect((await editor.refresh()).available).toHaveLength(1);

    held.country_of_origin = entries('PT');
    expect(await editor.refresh()).toMatchObject({ issues: [], available: [{}, {}] });
    expect((await editor.load('report')).pairing).toBe(editor.report.pairing);
    expect((await rig.seller.get(`${editor.reportPath}/${first.pairing}`)).issues).toHaveLength(1);
    expect((await rig.seller.get('/api/product-listings')).listings.data).toMatchObject([
      { has_remote_reports: true, has_remote_issues: false },
    ]);
  });

  test('while the channel is down, the last report and its schema still show', async ({ rig }) => {
    const { editor } = await openMug(rig);
    rig.platform.outage = 503;
    rig.server.clockOffsetMs += 2 * DAY_MS;
    await expect(editor.refresh()).rejects.toThrow('Amazon had an error');
    const { productType } = await rig.seller.get(editor.reportPath);
    const schema = await rig.seller.get(
      `/api/remote-properties/update/schema?channel_type=amazon&listing_type=${productType}`,
    );
    expect(schema).toMatchObject({ properties: { brand: {} }, definitions: { language_tag: {} } });
  });

  test('a platform without properties says so', async ({ rig, server }) => {
    const product = await rig.seller.addProduct('MUG', 1);
    const channel = await rig.seller.connect(await server.storefront([product]));
    expect(channel.hasProperties).toBe(false);
    await expect(ListingEditor.open(rig, product)).rejects.toThrow(
      'Packhouse cannot read or edit listing properties on Oblivia.',
    );
  });
});

describe('updates', () => {
  test('a draft holds only what differs, may be faulty, and reaches no channel', async ({
    rig,
  }) => {
    const { listing, editor } = await openMug(rig);
    const draft = { ...editor.report.properties, number_of_items: entries('many') };
    await editor.save(draft);
    const saved = await editor.load();
    expect(saved).toMatchObject({ id: editor.listing.id, status: 'draft', sentAt: null });
    expect(Object.keys(saved.attributes)).toEqual(['number_of_items']);
    expect(await editor.validate(draft)).toMatchObject({
      valid: false,
      field: 'number_of_items.0.value',
      message: 'Give a number.',
    });
    await expect(editor.start(draft)).rejects.toThrow('Give a number.');

    const find = async (search) =>
      (await rig.seller.get(`/api/remote-properties/listings/${rig.channel.id}?search=${search}`))
        .listings;
    expect([await find('of+mu'), await find('%25')]).toMatchObject([[{ status: 'draft' }], []]);
    await rig.seller.ok('DELETE', editor.updatePath);
    expect([(await editor.load()).status, listing.title]).toEqual([null, 'Title of MUG']);
  });

  test('the quantity and the price cannot be edited here, nor anything of another type', async ({
    rig,
  }) => {
    const { editor } = await openMug(rig);
    await expect(editor.start({ fulfillment_availability: [{ quantity: 9 }] })).rejects.toThrow(
      'no such property',
    );
    await expect(
      rig.seller.post(editor.updatePath, { productType: 'SHOES', attributes: {} }),
    ).rejects.toThrow("This listing's type is OUTDOOR_RECREATION_PRODUCT.");
  });

  test('a property that changed on the channel since it was edited is not overwritten unseen', async ({
    rig,
  }) => {
    const { held, editor } = await openMug(rig);
    const edit = { bullet_point: entries('Ours') };
    await editor.save(edit);
    held.bullet_point = entries('Theirs');
    await editor.refresh();

    expect((await editor.send(edit, 'refused')).issues).toMatchObject([{ field: 'bullet_point' }]);
    expect(held.bullet_point).toEqual(entries('Theirs'));
    expect(JSON.stringify(await rig.seller.get('/api/notifications'))).toContain('was not updated');
    await editor.send(edit);
    expect(held.bullet_point).toMatchObject(entries('Ours'));
  });

  test('an update outlives an outage, a restart and a lost answer, and delays no quantity', async ({
    rig,
  }) => {
    const { listing, mug, editor } = await openMug(rig);
    rig.platform.intercept = ({ body }) => (body.includes('item_name') ? 503 : undefined);
    await editor.start({ item_name: entries('Enamel Mug') });
    await rig.until(async () => expect((await editor.load()).issues).toHaveLength(1));
    await rig.adjust(mug, 2);
    await rig.settled();
    expect([listing.quantity, (await editor.load()).status]).toEqual([7, 'sending']);

    await rig.server.restart();
    rig.loseAnswer(() => listing.title === 'Enamel Mug');
    rig.platform.intercept = () => undefined;
    expect((await editor.reaches('applied')).sentAt).not.toBeNull();
  });

  test('an accepted change counts only once the channel shows it', async ({ rig }) => {
    const { editor } = await openMug(rig);
    const { attributes } = rig.platform.listings;
    attributes.lags = true;
    await editor.send({ item_name: entries('Late') }, 'waiting');
    attributes.catchUp();
    await editor.reaches('applied');

    await editor.start({ item_name: entries('Never') });
    await rig.until(async () => {
      rig.server.clockOffsetMs += HOUR_MS / 4;
      expect(await editor.load()).toMatchObject({
        status: 'unconfirmed',
        issues: [{ field: 'item_name' }],
      });
    });
  });
});
