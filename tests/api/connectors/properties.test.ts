import { describe, expect } from 'vitest';
import { AmazonSimulator } from '../../../src/simulators/amazon/simulator.ts';
import { EbaySimulator } from '../../../src/simulators/ebay/simulator.ts';
import { EtsySimulator } from '../../../src/simulators/etsy/simulator.ts';
import { connectorTest } from '../../support/connector-rig.ts';
import { entries, ListingEditor } from '../../support/listing-editor.ts';

const amazonTest = connectorTest(AmazonSimulator);
const ebayTest = connectorTest(EbaySimulator);
const etsyTest = connectorTest(EtsySimulator);

const figuresOf = (rig) =>
  Array.from(rig.shop.listings.values(), ({ sku, quantity, price }) => [sku, quantity, price]);

describe('Amazon', () => {
  const test = amazonTest;

  test('attributes are replaced, added and deleted, and the rest stays', async ({ rig }) => {
    const listing = rig.list('MUG', 5);
    const editor = await ListingEditor.open(rig, (await rig.goLive(listing))[0]);
    const [before, figures] = [editor.report.properties, figuresOf(rig)];
    await editor.send({
      bullet_point: [before.bullet_point[0], { value: '' }, { value: 'Holds 12 oz' }],
      country_of_origin: entries('PT'),
      item_package_weight: null,
    });

    const marketplace_id = 'ATVPDKIKX0DER';
    const added = { value: 'Holds 12 oz', language_tag: 'en_US', marketplace_id };
    expect((await editor.load('report')).properties).toEqual({
      ...before,
      bullet_point: [before.bullet_point[0], added],
      country_of_origin: [{ value: 'PT', marketplace_id }],
      item_package_weight: undefined,
    });
    expect(figuresOf(rig)).toEqual(figures);

    // An offer on somebody else's product has none of the required attributes, and that is no issue.
    delete rig.platform.listings.attributes.of(listing).brand;
    expect((await editor.refresh()).issues).toEqual([]);
  });

  test("Amazon's own rules are tried without a change, and a refusal inside a 200 is one", async ({
    rig,
  }) => {
    const listing = rig.list('LAMP', 5);
    const editor = await ListingEditor.open(rig, (await rig.goLive(listing))[0]);
    expect(await editor.validate({ item_name: entries('Lamp') })).toMatchObject({ valid: true });
    expect(listing.title).toBe('Title of LAMP');

    const edit = { batteries_required: entries('true') };
    expect(await editor.validate(edit)).toMatchObject({ valid: false, field: 'battery_type' });
    expect((await editor.send(edit, 'refused')).issues).toMatchObject([{ field: 'battery_type' }]);
  });
});

describe('eBay', () => {
  const test = ebayTest;

  test('every kind of listing takes an edit, and keeps its other specifics, variations and figures', async ({
    rig,
  }) => {
    const plain = ['TRADING', 'AUCTION', 'IN/VENTORY'].map((sku) => rig.list(sku, 5));
    const tees = rig.listColours();
    const caps = ['S', 'M'].map((Size) =>
      rig.list(`CAP-${Size}`, 4, { variation: { of: 'Cap', options: { Size } } }),
    );
    const { items, specifics } = rig.platform;
    items.auctions.add(plain[1]);
    for (const listing of [plain[2], ...caps]) items.offers.add(listing);
    const listings = [...plain, ...tees, ...caps];
    const products = await rig.goLive(...listings);
    const figures = figuresOf(rig);

    for (const index of [0, 1, 2, 3, 5]) {
      const editor = await ListingEditor.open(rig, products[index]);
      specifics.of(listings[index]).Season = ['Winter'];
      const title = `R&D <${index}>`;
      await editor.send({ title, 'aspect:Features': null, 'aspect:No. of Pieces': ['02'] });
      expect((await editor.load('report')).properties).toEqual({
        title,
        'aspect:Brand': ['Fern & Ridge'],
        'aspect:Care': ['Wash by hand'],
        'aspect:Season': ['Winter'],
        'aspect:No. of Pieces': ['02'],
      });
    }
    expect(figuresOf(rig)).toEqual(figures);
  });

  test("the category's rules and eBay's own refusals are told", async ({ rig }) => {
    const tees = rig.listColours();
    const editor = await ListingEditor.open(rig, (await rig.goLive(...tees))[0]);
    const { issues } = await editor.validate({
      'aspect:Brand': [''],
      'aspect:Season': ['Monsoon'],
      'aspect:Colour': ['Green'],
    });
    expect(issues.map(({ message }) => message)).toEqual([
      'This field is required.',
      'Choose one of the options.',
      expect.stringContaining('sets the variations apart'),
    ]);
    expect((await editor.send({ title: 'See www.example.com' }, 'refused')).issues).toMatchObject([
      { message: 'A title may not hold a web address.' },
    ]);

    delete rig.platform.specifics.of(tees[0]).Brand;
    expect((await editor.refresh()).issues).toMatchObject([{ field: 'aspect:Brand' }]);
  });
});

describe('Etsy', () => {
  const test = etsyTest;

  test('text, tags and attributes change unescaped, and the inventory is never written', async ({
    rig,
  }) => {
    const editor = await ListingEditor.open(rig, (await rig.goLive(...rig.listColours()))[0]);
    const before = editor.report.properties;
    expect(before.tags).toEqual(['camping', "hiker's gift"]);
    const writes = [];
    rig.platform.intercept = ({ method, url }) => void (method !== 'GET' && writes.push(url.href));

    const edits = {
      title: 'Tee & "more"',
      tags: [...before.tags, 'cotton'],
      'property:300': { values: ["Father's Day", 'Birthday'] },
      'property:400': { values: ['12'], scale_id: 5 },
    };
    await editor.send(edits);
    expect((await editor.load('report')).properties).toEqual({ ...before, ...edits });
    await editor.send({ tags: null, 'property:300': null });
    expect(writes.filter((url) => url.includes('inventory'))).toEqual([]);
  });

  test('one refused attribute keeps no other back', async ({ rig }) => {
    const listing = rig.list('MUG', 5);
    const editor = await ListingEditor.open(rig, (await rig.goLive(listing))[0]);
    expect(await editor.validate({ title: 'A & B & C' })).toMatchObject({ field: 'title' });
    const edits = { title: 'Mug', 'property:400': { values: ['plenty'], scale_id: '6' } };
    expect((await editor.send(edits, 'refused')).issues).toMatchObject([{ field: 'property:400' }]);
    expect(listing.title).toBe('Mug');
  });
});
