import { readFileSync } from 'node:fs';
import { describe, expect } from 'vitest';
import { SUMMARIES } from '../../src/workers/catalogue/summaries.ts';
import { sell, shown, test } from '../support/api-test.ts';
import { eventually } from '../support/eventually.ts';
import { PNG_FILE } from '../support/images.ts';

const addTag = async (seller, name, parent) =>
  (await seller.post('/api/tags', { name, parent_id: parent?.id })).tag;

async function expectRefusal(call, field) {
  const { status, body } = await call;
  expect([status, Object.keys(body.errors ?? {})]).toEqual([422, [field]]);
}

describe('tags', () => {
  test('are added and removed one by one, or replaced whole', async ({ seller }) => {
    const [a, b, c] = [
      await addTag(seller, 'A'),
      await addTag(seller, 'B'),
      await addTag(seller, 'C'),
    ];
    const mug = await seller.addProduct('MUG', 0, { tags: [a.id] });
    const added = await seller.post(`/api/product-tags/${mug.id}`, { tags: `${b.id}, ${c.id}` });
    expect(added.tagIds).toEqual([a.id, b.id, c.id]);
    expect((await seller.ok('DELETE', `/api/product-tags/${mug.id}/${b.id}`)).tagIds).toEqual([
      a.id,
      c.id,
    ]);
    expect((await seller.put(`/api/products/${mug.id}`, { tags: [b.id] })).product.tags).toEqual([
      b.id,
    ]);
  });

  test('two devices that tag one product keep each other’s tags, and the later word on a tag wins', async ({
    seller,
  }) => {
    const [sale, gift] = [await addTag(seller, 'Sale'), await addTag(seller, 'Gift')];
    const mug = await seller.addProduct('MUG');
    const anHourAgo = { at: new Date(Date.now() - 3_600_000).toISOString() };
    await seller.post(`/api/product-tags/${mug.id}`, { tags: String(sale.id) });
    const changes = { tagged: { [sale.id]: false, [gift.id]: true } };
    await seller.command('product.update', { productId: mug.id, changes }, anHourAgo);
    expect((await seller.product(mug)).tags).toEqual([sale.id, gift.id]);
  });

  test('a deleted tag leaves its products, on devices too', async ({ seller }) => {
    const clothing = await addTag(seller, 'Clothing');
    const tops = await addTag(seller, 'Tops', clothing);
    const tee = await seller.addProduct('TEE', 0, { tags: [clothing.id, tops.id] });
    const { cursor, tags } = await seller.pull();
    expect(tags.map(({ name }) => name)).toEqual(['Clothing', 'Tops']);

    await seller.ok('DELETE', `/api/tags/${clothing.id}?mode=moveChildren`);
    expect(await seller.pull(cursor)).toMatchObject({
      products: [{ id: tee.id, tags: [tops.id] }],
      tags: [{ id: tops.id, parent_id: null }],
      deletions: [{ table: 'tags', id: clothing.id }],
    });
  });

  test("another account's tag or group cannot be used", async ({ seller, server }) => {
    const stranger = await server.seller();
    const theirs = await stranger.addProduct('THEIRS');
    const tag = await addTag(stranger, 'Theirs');
    const names = { title: 'Theirs', base_sku: 'T' };
    const { group } = await stranger.post('/api/product-groups', {
      ...names,
      product_ids: [theirs.id],
    });
    const path = `/api/products/${(await seller.addProduct('MUG')).id}`;
    await expectRefusal(seller.send('PUT', path, { tags: [tag.id] }), 'tags');
    await expectRefusal(seller.send('PUT', path, { group_id: group.id }), 'group_id');
    await expectRefusal(
      seller.send('POST', '/api/product-groups', { ...names, product_ids: [theirs.id] }),
      'product_ids',
    );
  });
});

test('a group takes its SKU from the pattern, reaches devices when renamed, and goes with its last variant', async ({
  seller,
}) => {
  const [small, large] = [await seller.addProduct('TEE-S'), await seller.addProduct('TEE-L')];
  const names = { title: 'Tee', base_sku: 'TEE' };
  const { group } = await seller.post('/api/product-groups', { ...names, product_ids: [small.id] });
  const again = await seller.post('/api/product-groups', { ...names, product_ids: [large.id] });
  expect(again.group).toEqual({ ...group, sku: 'TEE-$P', product_ids: [small.id, large.id] });

  const path = `/api/product-groups/${group.id}`;
  await seller.post('/api/configurations/batch', { group_sku_pattern: 'P-{base_sku}' });
  const { cursor } = await seller.pull();
  expect((await seller.put(path, { base_sku: 'TS', product_ids: [small.id] })).group.sku).toBe(
    'P-TS',
  );
  expect((await seller.pull(cursor)).products.map((each) => each.group?.base_sku)).toEqual([
    'TS',
    undefined,
  ]);
  expect((await seller.product(large)).group_id).toBe(0);

  await seller.ok('DELETE', `/api/products/${small.id}`);
  expect((await seller.send('GET', path)).status).toBe(404);
});

test('a bulk change reaches every product and its channel, or none of them', async ({
  seller,
  server,
}) => {
  const products = [await seller.addProduct('A', 5), await seller.addProduct('B', 5)];
  const storefront = await server.storefront(products);
  await seller.connect(storefront);
  const product_ids = products.map(({ id }) => id);
  const changes = { status: 'unlisted', location: 'C4' };

  const refused = await seller.send('POST', '/api/products/bulk', {
    product_ids: [...product_ids, 999_999],
    changes,
  });
  expect([refused.status, (await seller.product(products[0])).status]).toEqual([404, 1]);

  await seller.post('/api/products/bulk', { product_ids, changes });
  expect(await seller.product(products[1])).toMatchObject({
    status: 3,
    detail: { location: 'C4' },
  });
  await eventually(() => products.every((product) => shown(storefront, product).quantity === 0));
});

test("the server's product metrics are those that a device works out", async ({
  seller,
  server,
}) => {
  const listed = await seller.addProduct('FINE', 9, { threshold: 2 });
  await seller.addProduct('LOW', 2, { threshold: 2 });
  await seller.addProduct('HELD-BACK', 3, { zero_qty: 3 });
  const unlisted = await seller.addProduct('UNLISTED', 0, { status: 3, threshold: 1 });
  const channel = await seller.connect(await server.storefront([listed, unlisted]));

  const { metrics } = await seller.get('/api/metrics/products');
  expect(metrics).toEqual({
    active: 3,
    unlisted: 1,
    zeroQty: 1,
    lowQty: 2,
    channels: [{ id: channel.id, count: 1 }],
  });
  expect(SUMMARIES.overview((await seller.pull()).products)).toMatchObject({
    ...metrics,
    units: 14,
    atPrice: '140.00',
  });
});

test('details, attributes, properties and packs are served in parts, without costs for those who may not see them', async ({
  seller,
  server,
}) => {
  const mug = await seller.addProduct('MUG', 4, { weight: 2, attributes: { Size: 'L' } });
  const pair = await seller.addPack('PAIR', [[mug, 2]]);
  const payload = { cost: '1.255', brand: 'Kiln', weight: null };
  await seller.put(`/api/product-details/${mug.id}`, { description: 'Holds tea', payload });
  await seller.post(`/api/product-properties/${mug.id}`, { properties: { Glaze: 'Matt' } });

  const detail = {
    product_id: mug.id,
    description: 'Holds tea',
    brand: 'Kiln',
    packageQuantity: 1,
    weightUnit: 'lb',
  };
  const viewer = await server.colleague(seller, ['ProductView']);
  expect((await seller.get('/api/product-details')).details.data[0]).toEqual({
    ...detail,
    cost: '1.255',
  });
  expect((await viewer.get('/api/product-details?cursor=')).details.data[0]).toEqual(detail);
  expect({ product_id: mug.id, ...(await viewer.product(mug)).detail }).toEqual(detail);
  expect(await seller.product(mug)).toMatchObject({ detail: { cost: '1.255' }, costCalcId: null });
  expect((await viewer.get('/api/product-attributes')).attributes.data[0]).toEqual({
    product_id: mug.id,
    attributes: { Size: 'L' },
    properties: { Glaze: 'Matt' },
  });
  expect((await seller.product(mug)).componentOf).toEqual([{ product_id: pair.id, quantity: 2 }]);
});

test('a listing linked by hand is sent its figures, and an unlinked one nothing more', async ({
  seller,
  server,
}) => {
  const storefront = await server.storefront();
  const channel = await seller.connect(storefront);
  const remote = storefront.shop.list({
    id: 'L-77',
    sku: 'OTHER',
    title: 'Mug',
    price: '9.00',
    quantity: 1,
  });
  const [mug, cup] = [await seller.addProduct('MUG', 6), await seller.addProduct('CUP', 2)];
  const link = (product) =>
    seller.send('POST', `/api/product/${product.id}/listings`, {
      channel: channel.id,
      locator: 'L-77',
    });

  const { listing } = (await link(mug)).body;
  await eventually(() => remote.quantity === 6);
  expect((await link(cup)).body.message).toBe('That listing is already linked to MUG.');
  const linked = [{ id: listing.id, push: 6, linked: true, fulfillment: 'seller' }];
  expect((await seller.get(`/api/product-listings?product=${mug.id}`)).listings.data).toMatchObject(
    linked,
  );
  expect((await seller.product(mug)).listings).toMatchObject(linked);

  await seller.ok('DELETE', `/api/product-listings/${listing.id}`);
  await seller.put(`/api/products/${mug.id}`, { quantity: 50 });
  expect((await seller.channel(channel)).listings).toMatchObject({ unlinked: 1, queued: 0 });
  await link(cup);
  await eventually(() => remote.quantity === 2);
  await sell(storefront, { sku: 'L-77' });
  await eventually(async () => (await seller.quantity(cup)) === 1);
});

test('a picture is known by its content, and seen only inside the account', async ({
  seller,
  server,
}) => {
  const path = `/api/products/${(await seller.addProduct('MUG')).id}/picture`;
  const upload = (content) => {
    const form = new FormData();
    form.set('file', new Blob([content]), 'mug.png');
    return seller.send('POST', path, form);
  };
  await upload(readFileSync(PNG_FILE));
  await expectRefusal(upload('<svg onload="alert(1)"/>'), 'file');
  await expectRefusal(upload(Buffer.alloc(3 * 1024 * 1024)), 'file');

  const answer = await seller.fetch(path);
  expect(answer.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await answer.arrayBuffer())).toEqual(readFileSync(PNG_FILE));
  expect((await (await server.seller()).fetch(path)).status).toBe(404);
  await seller.ok('DELETE', path);
  expect((await seller.fetch(path)).status).toBe(404);
});

test('a wrong link is mended: an unlinked listing stays so, and its open order follows it', async ({
  server,
  seller,
}) => {
  const [red, blue] = [await seller.addProduct('RED', 10), await seller.addProduct('BLUE', 10)];
  const store = await server.storefront([red]);
  const channel = await seller.connect(store);
  sell(store, red, 3);
  await expect.poll(() => seller.quantity(red)).toBe(7);

  await seller.ok('DELETE', `/api/product-listings/${(await seller.product(red)).listings[0].id}`);
  await seller.importListings(channel);
  sell(store, red, 1);
  await expect.poll(() => seller.orders()).toHaveLength(2);
  expect(await seller.product(red)).toMatchObject({ quantity: 7, listings: [] });

  await seller.post(`/api/product/${blue.id}/listings`, { channel: channel.id, locator: 'RED' });
  expect([await seller.quantity(red), await seller.quantity(blue)]).toEqual([10, 6]);
});

test('a listing whose sending is switched on again gets its price back', async ({
  server,
  seller,
}) => {
  const mug = await seller.addProduct('MUG', 10);
  const store = await server.storefront([mug]);
  const channel = await seller.connect(store);
  const path = `/api/product-listings/${(await seller.product(mug)).listings[0].id}`;
  await seller.put(path, { disable_push: true });
  store.shop.listings.get('MUG').price = '7.00';
  await seller.importListings(channel);
  await seller.put(path, { disable_push: false });
  await expect.poll(() => store.shop.listings.get('MUG').price).toBe('10.00');
});
